/* The state of drawing into one layer: the rays, the pixels that are still open, and the kernels'
 * scratch. A worker owns it; it borrows its layers. */
#ifndef VX_PIPELINE_RASTER_CANVAS_H
#define VX_PIPELINE_RASTER_CANVAS_H

#include "render/pipeline/mesh/tree.h"
#include "render/pipeline/raster/layer.h"
#include "render/pipeline/raster/rays.h"

enum { VX_THE_WORLD = -1 };

/* A linear function of the pixel: columns[cell's x] + rows[cell's y] + within[pixel]. */
typedef struct vx_ramp {
    _Alignas(64) float within[VX_CELL_PIXELS];
    float columns[VX_TILE_CELLS + VX_WIDEST_VECTOR], rows[VX_TILE_CELLS + VX_WIDEST_VECTOR];
    float step_x, step_y;
    float largest; /* magnitude in the tile */
} vx_ramp;

/* A few roundings of a float, as a share of its size. */
#define VX_ROUNDING 0x1p-21f

/* The rays' way back from space to pixels, in floats. */
typedef struct vx_lens {
    float axes[3][3];           /* what a step along an axis adds to x, y and depth */
    float spread, depth_spread; /* the sums of their magnitudes */
    float margin;               /* pixels: covers the rounding of the rays themselves */
    float last_x, last_y, near, far;
} vx_lens;

/* A chunk that may be in view. */
typedef struct vx_sighting {
    const vx_twig *twig;
    const vx_mesh *mesh;
    const vx_material *materials; /* of its world */
    vx_rect pixels;               /* that it may cover */
    float nearest;                /* depth */
    int32_t actor;
} vx_sighting;

/* Translucent surfaces are peeled off one layer at a time, from the front. */
typedef struct vx_peel {
    const vx_layer *opaque;   /* NULL while that is being drawn itself */
    const vx_layer *previous; /* NULL for the first */
    vx_mask deeper;           /* pixels that met more than one surface, and so need another peel */
    bool met;                 /* the chunk being drawn has a surface that is still to be peeled */
} vx_peel;

typedef struct vx_canvas {
    /* For the faces of each axis, one that gives the key and two that tell u and v. In perspective
     * they are the ray's own parts along those three axes. */
    vx_ramp ramps[3][3];
    _Alignas(64) float blank_keys[VX_CELL_PIXELS]; /* of the far plane */
    vx_rays rays;
    vx_lens lens;
    vx_vec3 whole_origin; /* the nearest point of the grid, and the rest */
    float origin_fraction[3];
    bool edge_on[3]; /* to parallel rays; such faces have no ramps */
    float near_key;
    int32_t actor; /* whose space the rays are in: an index or VX_THE_WORLD */

    vx_layer *layer;
    /* Cells whose keys hold values. The layer's own mask would tell, but a visit would then have to
     * wait for the outcome of the last. */
    bool visited[VX_LAYER_CELLS];
    vx_mask open;   /* pixels that may still change */
    bool occlusion; /* is wanted in the layer's ids */
    uint32_t drift; /* of animated textures: see vx_texture_drift */
    vx_peel peel;

    bool notes_translucent;
    vx_sighting *translucent; /* the chunks to peel, as the walk met them */
    size_t translucent_count, translucent_capacity;
    vx_grower grower;

    /* Tables for the kernels, which vx_canvas_prepare fills once. */
    uint64_t packing[256];                    /* the set bits of a byte, as a byte each */
    uint64_t column_masks[32], row_masks[32]; /* of 2 x 2 cells, by first + 4 * last pixel */
    uint32_t cell_steps[16][4];               /* from the first of 2 x 2 cells to those of a set */
} vx_canvas;

/* For a zeroed canvas. */
void vx_canvas_prepare(vx_canvas *canvas);
void vx_canvas_release(vx_canvas *canvas);

/* Clears `layer` and draws into it from now on. */
void vx_canvas_begin(vx_canvas *canvas, vx_layer *layer);
void vx_canvas_open(vx_canvas *canvas, vx_rect pixels);
void vx_canvas_aim(vx_canvas *canvas, const vx_rays *rays, int32_t actor);

/* A peel takes only what lies this much behind the last, since quads overlap by a hair. Keys are
 * right to a few parts in 2^24; orthographic ones also carry the rounding of their offset. */
#define VX_PEEL_SHARE (1.0f / (1 << 18))
#define VX_PEEL_ORTHOGRAPHIC_GAP 0.002f

/* The keys that a surface must lie in front of to count in a cell. */
static inline const float *vx_canvas_floor(const vx_canvas *canvas, size_t cell)
{
    const vx_layer *opaque = canvas->peel.opaque;
    return opaque && opaque->drawn.cells[cell] ? opaque->cells[cell].keys : canvas->blank_keys;
}

#endif
