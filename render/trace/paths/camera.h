/* Starts paths at the camera. */
#ifndef VX_TRACE_PATHS_CAMERA_H
#define VX_TRACE_PATHS_CAMERA_H

#include "render/trace/paths/path.h"

/* A pixel of the frame's image, with what all of its paths share. */
typedef struct vx_traced_pixel {
    vx_vec3 corner;          /* its top left corner, as the `offset` of a vx_view */
    const vx_medium *medium; /* in which all its rays start, or NULL if that may differ */
    uint32_t seed;
} vx_traced_pixel;

/* Returns false if every path of the pixel is sure to show only the background. */
bool vx_pixel_prepare(const vx_traced_scene *scene, uint32_t x, uint32_t y, vx_traced_pixel *pixel);

void vx_path_start(const vx_traced_scene *scene, const vx_traced_pixel *pixel, uint32_t sample,
                   const vx_sample_points *points, vx_path *path);

/* Returns the direction of the ray through a pixel's centre. */
vx_float3 vx_pixel_direction(const vx_view *view, uint32_t x, uint32_t y);

#endif
