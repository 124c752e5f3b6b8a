/* A resolved camera in the forms that other programs take, and where it sees a point. */
#ifndef VX_SCENE_EXPORT_H
#define VX_SCENE_EXPORT_H

#include "render/scene/camera.h"

/* Of a camera that looks down -z; w >= 0. */
vx_quat vx_view_quaternion(const vx_view *view);
/* OpenGL's. */
vx_mat4 vx_view_matrix(const vx_view *view);
/* OpenCV's axes: x right, y down, z forward. */
vx_mat4 vx_view_camera_to_world(const vx_view *view);
/* Of an orthographic view, fx and fy are pixels a world unit. */
vx_intrinsics vx_view_intrinsics(const vx_view *view);
/* With no `far`, a perspective matrix is the infinite one, and an orthographic one ends at the
 * shot's reach. */
vx_mat4 vx_shot_projection(const vx_shot *shot, vx_clip_depth clip_depth);

typedef struct vx_image_point {
    double x, y; /* the image's centre is (width / 2, height / 2) */
    double depth;
    bool in_view; /* inside the image, and from `near` to `far` */
} vx_image_point;

/* False for a point behind the camera. */
bool vx_view_project(const vx_view *view, vx_vec3 point, vx_image_point *seen);
/* OpenGL's normalised device coordinates. */
vx_vec3 vx_shot_ndc(const vx_shot *shot, const vx_image_point *seen);

#endif
