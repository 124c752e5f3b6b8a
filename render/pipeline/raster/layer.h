/* A layer is the G-buffer of one tile: rasterising stores the depth and the id of one surface for
 * each pixel, and shading reads them. Pixels are stored in stamps of 4 x 4, so that a vector of any
 * width covers a compact area. */
#ifndef VX_PIPELINE_RASTER_LAYER_H
#define VX_PIPELINE_RASTER_LAYER_H

#include <stdbool.h>
#include <stdint.h>

#include "render/pipeline/mesh/quad.h"

enum {
    VX_TILE_SIDE = 256, /* fits the CPU's cache, yet few chunks straddle two tiles */
    VX_STAMP_SIDE = 4,
    VX_STAMP_PIXELS = 16,
    VX_TILE_STAMPS = 64,  /* on a side */
    VX_STAMP_STRIDE = 65, /* odd, or a column's stamps would compete for one cache set */
    VX_LAYER_STAMPS = VX_TILE_STAMPS * VX_STAMP_STRIDE,
    VX_MASK_STAMPS = VX_LAYER_STAMPS + 128 /* reads may run a row and a vector past the end */
};

/* A pixel's id holds the surface and the face from its quad's attributes, and these fields. */
enum {
    VX_ID_ATTRIBUTES = VX_QUAD_TRANSLUCENT - 1,
    VX_ID_PATCH = 1 << 21,
    VX_ID_ACTOR = 1 << 22,
    VX_ID_TRIANGLE = 1 << 23,
    VX_ID_OCCLUSION_SHIFT = 24 /* the hidden share of the sky, in 256ths */
};

/* A pixel's patch is its number among its material's, above the two lowest bits of its cell's x, y
 * and z. */
enum { VX_PATCH_SHIFT = 6 };

/* A set of a tile's pixels. Pixel (x, y) of a stamp is bit 4 y + x. */
typedef struct vx_mask {
    uint16_t stamps[VX_MASK_STAMPS];
} vx_mask;

typedef struct vx_stamp {
    float keys[VX_STAMP_PIXELS]; /* see vx_rays_key */
    uint32_t ids[VX_STAMP_PIXELS];
} vx_stamp;

typedef struct vx_layer_extras {
    /* with VX_ID_TRIANGLE its number, and with VX_ID_PATCH the index of its texel in the atlas */
    uint32_t details[VX_LAYER_STAMPS][VX_STAMP_PIXELS];
    uint32_t patches[VX_LAYER_STAMPS][VX_STAMP_PIXELS]; /* valid with VX_ID_PATCH, if noted */
    uint32_t actors[VX_LAYER_STAMPS][VX_STAMP_PIXELS];  /* valid with VX_ID_ACTOR */
} vx_layer_extras;

/* Only `drawn` is ever cleared. A stamp's keys are all valid once any of its pixels is drawn.
 * Everything else is valid only for drawn pixels. */
typedef struct vx_layer {
    _Alignas(64) vx_stamp stamps[VX_LAYER_STAMPS];
    vx_mask drawn;
    vx_layer_extras *extras; /* NULL until a scene has patches or actors; the worker frees it */
} vx_layer;

/* A rectangle of a tile's pixels. Both corners are inclusive. */
typedef struct vx_rect {
    int left, top, right, bottom;
} vx_rect;

static inline int vx_stamp_at(int x, int y)
{
    return y / VX_STAMP_SIDE * VX_STAMP_STRIDE + x / VX_STAMP_SIDE;
}

static inline int vx_pixel_at(int x, int y)
{
    return y % VX_STAMP_SIDE * VX_STAMP_SIDE + x % VX_STAMP_SIDE;
}

static inline bool vx_mask_has(const vx_mask *pixels, int x, int y)
{
    return pixels->stamps[vx_stamp_at(x, y)] >> vx_pixel_at(x, y) & 1;
}

bool vx_mask_is_empty(const vx_mask *pixels);
uint32_t vx_mask_count_either(const vx_mask *a, const vx_mask *b);

/* These return the mask of a stamp's pixels from one of its columns or rows to another,
 * inclusive. */
static inline unsigned vx_stamp_columns(int first, int last)
{
    return ((2u << last) - (1u << first)) * 0x1111;
}

static inline unsigned vx_stamp_rows(int first, int last)
{
    return (16u << 4 * last) - (1u << 4 * first);
}

#endif
