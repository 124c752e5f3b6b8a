/* Spreads cameras evenly over a sphere around the subject, for data sets. */
#ifndef VX_SCENE_SPHERE_VIEWS_H
#define VX_SCENE_SPHERE_VIEWS_H

#include "render/scene/camera_keys.h"

typedef struct vx_sphere_view {
    uint32_t index, count;
    bool upper_half;
} vx_sphere_view;

/* Resolves one of the cameras. They have the lens of `camera`, and look at its target or else the
 * subject's centre. They are as far from that as its position, or else just far enough to show all
 * of the subject from every side. */
vx_status vx_camera_on_sphere(vx_context *context, const vx_camera *camera,
                              const vx_framing *framing, vx_sphere_view which, vx_shot *shot);

#endif
