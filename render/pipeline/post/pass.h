/* A post-processing pass changes a window's finished colour, guided by its depth and normals. A
 * pass never draws geometry itself. It declares how far it looks around a pixel, and window.c draws
 * that margin for it, so that windows join without a seam. */
#ifndef VX_PIPELINE_POST_PASS_H
#define VX_PIPELINE_POST_PASS_H

#include "render/base/context.h"
#include "render/pipeline/raster/planes.h"

typedef struct vx_post_pass {
    bool (*applies)(const vx_frame *frame);
    uint32_t margin;    /* in pixels, on each side of the window */
    bool reads_normals; /* every pass may read depth */
    /* The planes start at the top left of `frame->window`. Depth and normals reach into the margin,
     * and are 0 outside the image. */
    vx_status (*run)(vx_context *context, const vx_frame *frame, const vx_planes *planes);
} vx_post_pass;

#endif
