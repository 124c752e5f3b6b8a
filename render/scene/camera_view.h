/* The one way from a camera's keys to a view. For render/scene/ alone. */
#ifndef VX_SCENE_CAMERA_VIEW_H
#define VX_SCENE_CAMERA_VIEW_H

#include "render/scene/camera.h"

/* Past this a double cannot tell an eighth of a voxel. */
#define VX_CAMERA_LIMIT 1e15

/* Gives a key its value: VX_CAMERA_SET(camera, YAW, yaw, 30). */
#define VX_CAMERA_SET(camera, key, member, value) \
    ((camera)->member = (value), (camera)->given[VX_CAMERA_##key] = true)

/* Of a camera without a projection matrix. */
vx_projection vx_camera_projection(const vx_camera *camera);

/* With its defaults given, and a preset spelled out. What depends on the framing stays open. */
vx_camera vx_camera_with_defaults(const vx_camera *camera);

/* Each gives NULL, or the reason why the camera makes no view. The first sets the view's position
 * and axes; the second sets the rest, for the size that the view has. */
const char *vx_camera_pose(const vx_camera *camera, vx_view *view);
const char *vx_camera_lens(const vx_camera *camera, vx_view *view);

/* A displacement in the view's terms: to the right, upward, and forward. */
vx_vec3 vx_view_local(const vx_view *view, vx_vec3 displacement);

#endif
