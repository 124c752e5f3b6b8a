/* Converts a resolved camera to the conventions of other programs (OpenGL and OpenCV), and projects
 * points into its image. frame.json, probes and labels use it. */
#ifndef VX_SCENE_EXPORT_H
#define VX_SCENE_EXPORT_H

#include "render/scene/camera_keys.h"

/* Returns the rotation of a camera that looks down -z, with w >= 0. */
vx_quat vx_view_quaternion(const vx_view *view);
/* Returns the view matrix as OpenGL defines it. */
vx_mat4 vx_view_matrix(const vx_view *view);
/* Returns the camera's pose with OpenCV's axes: x right, y down and z forward. */
vx_mat4 vx_view_camera_to_world(const vx_view *view);
/* Returns OpenCV's intrinsics. In an orthographic view, fx and fy are pixels for each world
 * unit. */
vx_intrinsics vx_view_intrinsics(const vx_view *view);
/* Returns the projection matrix. Without `far`, a perspective matrix is infinite, and an
 * orthographic one ends at the shot's reach. */
vx_mat4 vx_shot_projection(const vx_shot *shot, vx_clip_depth clip_depth);

typedef struct vx_image_point {
    double x, y; /* the image's centre is (width / 2, height / 2) */
    double depth;
    bool in_view; /* inside the image, and from `near` to `far` */
} vx_image_point;

/* Projects a point of the world into the image. Returns false if it is behind the camera. */
bool vx_view_project(const vx_view *view, vx_vec3 point, vx_image_point *seen);
/* Returns a projected point in OpenGL's normalised device coordinates. */
vx_vec3 vx_shot_ndc(const vx_shot *shot, const vx_image_point *seen);

#endif
