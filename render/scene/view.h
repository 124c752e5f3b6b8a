/* A view is a camera reduced to what drawing needs: where each pixel's ray starts, and where it
 * goes. camera.h computes it from a request's camera. */
#ifndef VX_SCENE_VIEW_H
#define VX_SCENE_VIEW_H

#include <stdbool.h>
#include <stdint.h>

#include "render/math3d/vector.h"

/* The image point (x, y), where pixel (i, j) has its centre at (i + 0.5, j + 0.5), lies at
 *     offset = right * (x - center_x) / scale_x - up * (y - center_y) / scale_y.
 * In perspective its ray is position + depth * (forward + offset); in an orthographic view it is
 * position + offset + depth * forward. */
typedef struct vx_view {
    vx_vec3 position;
    vx_vec3 right, up, forward; /* orthonormal */
    bool orthographic;
    double scale_x, scale_y; /* pixels for each unit of offset; positive */
    double center_x, center_y;
    double near, far;       /* near > 0 in perspective; far may be INFINITY */
    double aperture, focus; /* the diameter of the lens, or 0, and the depth that is sharp */
    uint32_t width, height;
} vx_view;

#endif
