/* Finds where a pixel's surface lies, from its depth and normal. The passes of this folder share
 * it. Here (x, y) is a pixel of the whole image. */
#ifndef VX_PIPELINE_POST_SURFACE_POINT_H
#define VX_PIPELINE_POST_SURFACE_POINT_H

#include <assert.h>

#include "render/pipeline/raster/planes.h"

typedef struct vx_surface_point {
    double depth;
    vx_vec3 offset; /* from the camera */
    vx_vec3 normal;
} vx_surface_point;

static inline vx_surface_point vx_surface_point_at(const vx_frame *frame, const vx_planes *planes,
                                                   uint32_t x, uint32_t y)
{
    const vx_view *view = &frame->view;
    ptrdiff_t column = (ptrdiff_t)x - frame->window.x, row = (ptrdiff_t)y - frame->window.y;
    const float *normal = vx_plane_at(planes->normals, column, row);
    const float *depth = vx_plane_at(planes->depth, column, row);
    assert(normal && depth);
    vx_vec3 aside = vx_sub(vx_scale(view->right, (x + 0.5 - view->center_x) / view->scale_x),
                           vx_scale(view->up, (y + 0.5 - view->center_y) / view->scale_y));
    aside = vx_scale(aside, view->orthographic ? 1 : *depth);
    return (vx_surface_point){*depth, vx_add(vx_scale(view->forward, *depth), aside),
                              vx_vec(normal[0], normal[1], normal[2])};
}

#endif
