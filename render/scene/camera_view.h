/* Computes a view from a camera's keys. Every view is made here. For render/scene/ alone. */
#ifndef VX_SCENE_CAMERA_VIEW_H
#define VX_SCENE_CAMERA_VIEW_H

#include "render/scene/camera_keys.h"

/* Beyond this distance from the origin, a double cannot resolve an eighth of a voxel. */
#define VX_CAMERA_LIMIT 1e15

/* Sets a key and marks it as given: VX_CAMERA_SET(camera, YAW, yaw, 30). */
#define VX_CAMERA_SET(camera, key, member, value) \
    ((camera)->member = (value), (camera)->given[VX_CAMERA_##key] = true)

static inline bool vx_camera_fits_box(const vx_camera *camera)
{
    return camera->given[VX_CAMERA_FIT] && camera->fit == VX_FIT_BOX;
}

/* Returns the projection of a camera that has no projection matrix. */
vx_projection vx_camera_projection(const vx_camera *camera);

/* Returns the camera with its defaults filled in and its preset expanded. Keys that depend on the
 * framing stay unset. */
vx_camera vx_camera_with_defaults(const vx_camera *camera);

/* The first sets the view's position and axes. The second sets its projection, for the size that
 * the view already has. Each returns NULL, or the reason why the camera gives no view. */
const char *vx_camera_pose(const vx_camera *camera, vx_view *view);
const char *vx_camera_lens(const vx_camera *camera, vx_view *view);

/* Converts a displacement in the world to the view's axes: right, up and forward. */
vx_vec3 vx_view_local(const vx_view *view, vx_vec3 displacement);

#endif
