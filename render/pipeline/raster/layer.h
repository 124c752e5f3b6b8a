/* What rasterising leaves for shading: one surface for each pixel of a tile. Pixels are stored in
 * cells of 4 x 4, so that a vector of any width is a compact block of them. */
#ifndef VX_PIPELINE_RASTER_LAYER_H
#define VX_PIPELINE_RASTER_LAYER_H

#include <stdbool.h>
#include <stdint.h>

#include "render/pipeline/mesh/quad.h"

enum {
    VX_TILE_SIDE = 256, /* small enough for the cache, large enough that few chunks straddle two */
    VX_CELL_SIDE = 4,
    VX_CELL_PIXELS = 16,
    VX_TILE_CELLS = 64,  /* on a side */
    VX_CELL_STRIDE = 65, /* odd, or the cells of a column would compete for one set of the cache */
    VX_LAYER_CELLS = VX_TILE_CELLS * VX_CELL_STRIDE,
    VX_MASK_CELLS = VX_LAYER_CELLS + 128 /* reads may run a row and a vector past the end */
};

/* A pixel's id is the side, material and face of a quad's paint, and these. */
enum {
    VX_ID_PAINT = VX_PAINT_TRANSLUCENT - 1,
    VX_ID_ACTOR = 1 << 22,
    VX_ID_TRIANGLE = 1 << 23,
    VX_ID_OCCLUSION_SHIFT = 24 /* the hidden share of the sky, in 256ths */
};

/* A set of pixels: bit 4 y + x of each cell. */
typedef struct vx_mask {
    uint16_t cells[VX_MASK_CELLS];
} vx_mask;

typedef struct vx_cell {
    float keys[VX_CELL_PIXELS]; /* see vx_rays_key */
    uint32_t ids[VX_CELL_PIXELS];
} vx_cell;

/* Only `drawn` is ever cleared. The keys of a cell hold values once any of its pixels is drawn;
 * everything else, for the drawn pixels alone. */
typedef struct vx_layer {
    _Alignas(64) vx_cell cells[VX_LAYER_CELLS];
    uint32_t triangles[VX_LAYER_CELLS][VX_CELL_PIXELS]; /* the index, with VX_ID_TRIANGLE */
    uint32_t actors[VX_LAYER_CELLS][VX_CELL_PIXELS];    /* the index, with VX_ID_ACTOR */
    vx_mask drawn;
} vx_layer;

/* Pixels of a tile; both corners are inside it. */
typedef struct vx_rect {
    int left, top, right, bottom;
} vx_rect;

static inline int vx_cell_at(int x, int y)
{
    return y / VX_CELL_SIDE * VX_CELL_STRIDE + x / VX_CELL_SIDE;
}

static inline int vx_pixel_at(int x, int y)
{
    return y % VX_CELL_SIDE * VX_CELL_SIDE + x % VX_CELL_SIDE;
}

static inline bool vx_mask_has(const vx_mask *pixels, int x, int y)
{
    return pixels->cells[vx_cell_at(x, y)] >> vx_pixel_at(x, y) & 1;
}

bool vx_mask_is_empty(const vx_mask *pixels);
uint32_t vx_mask_count_either(const vx_mask *a, const vx_mask *b);

/* The pixels of a cell from one column or row to another, both counted within the cell. */
static inline unsigned vx_cell_columns(int first, int last)
{
    return ((2u << last) - (1u << first)) * 0x1111;
}

static inline unsigned vx_cell_rows(int first, int last)
{
    return (16u << 4 * last) - (1u << 4 * first);
}

#endif
