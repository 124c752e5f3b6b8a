/* A short cut for eight distant chunks of the world's opaque cubes, in perspective. */
#ifndef VX_PIPELINE_KERNELS_DUST_H
#define VX_PIPELINE_KERNELS_DUST_H

#include "render/pipeline/kernels/distant.h"
#include "render/pipeline/kernels/kernels.h"

typedef struct vx_dust_view {
    double offset[3]; /* of the low corner, from the canvas's whole origin */
    vx_rect cells;    /* the window that holds all of it */
    far_lens far;     /* into the window */
    float last_x, last_y;
    float key; /* of some point of it */
} vx_dust_view;

/* False if the chunks at `corner`, which lie within `pixels`, appear too large. */
bool VX_KERNEL(vx_view_dust)(const vx_canvas *canvas, const int32_t corner[3], vx_rect pixels,
                             float nearest, vx_dust_view *view);

/* Draws and closes the open pixels that the dust covers. False, and nothing is drawn, if two
 * materials tie for a pixel on the edge between them: their chunk's own order must decide. */
bool VX_KERNEL(vx_draw_dust)(vx_canvas *canvas, const vx_dust_view *view, const vx_dust *dust);

#endif
