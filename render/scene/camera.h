/* A camera as its user describes it, and the view that it comes to. Plain values.
 * Every range and contradiction is checked here: a reader need only give finite numbers. */
#ifndef VX_SCENE_CAMERA_H
#define VX_SCENE_CAMERA_H

#include "render/base/context.h"
#include "render/math3d/bounds.h"
#include "render/math3d/matrix.h"
#include "render/scene/view.h"

typedef enum vx_camera_key {
    VX_CAMERA_POSITION,
    VX_CAMERA_PRESET,
    VX_CAMERA_YAW,
    VX_CAMERA_PITCH,
    VX_CAMERA_ROLL,
    VX_CAMERA_TARGET,
    VX_CAMERA_UP,
    VX_CAMERA_ROTATION,
    VX_CAMERA_VIEW,
    VX_CAMERA_MARGIN,
    VX_CAMERA_PROJECTION,
    VX_CAMERA_FOV,
    VX_CAMERA_INTRINSICS,
    VX_CAMERA_EXTENT,
    VX_CAMERA_PROJECTION_MATRIX,
    VX_CAMERA_CLIP_DEPTH,
    VX_CAMERA_NEAR,
    VX_CAMERA_FAR,
    VX_CAMERA_KEYS
} vx_camera_key;

typedef enum vx_preset {
    VX_PRESET_ISOMETRIC,
    VX_PRESET_TOP,
    VX_PRESET_BOTTOM,
    VX_PRESET_NORTH,
    VX_PRESET_SOUTH,
    VX_PRESET_EAST,
    VX_PRESET_WEST,
    VX_PRESETS
} vx_preset;

typedef enum vx_projection {
    VX_PERSPECTIVE,
    VX_ORTHOGRAPHIC,
    VX_STRETCHED,
    VX_PROJECTIONS
} vx_projection;

typedef enum vx_clip_depth { VX_MINUS_ONE_TO_ONE, VX_ZERO_TO_ONE, VX_CLIP_DEPTHS } vx_clip_depth;

/* As users spell them; each list ends with NULL. */
extern const char *const vx_camera_key_names[VX_CAMERA_KEYS + 1];
extern const char *const vx_preset_names[VX_PRESETS + 1];
extern const char *const vx_projection_names[VX_PROJECTIONS + 1];
extern const char *const vx_clip_depth_names[VX_CLIP_DEPTHS + 1];

/* OpenCV's: the image's centre is ((w - 1) / 2, (h - 1) / 2). */
typedef struct vx_intrinsics {
    double fx, fy, cx, cy;
} vx_intrinsics;

/* Only the members that are given count, so zeroed it is the default: fitted, in perspective. */
typedef struct vx_camera {
    bool given[VX_CAMERA_KEYS];
    vx_preset preset;
    vx_projection projection;
    vx_clip_depth clip_depth;
    vx_vec3 position;
    double yaw, pitch, roll;
    vx_vec3 target, up;
    vx_quat rotation;
    vx_mat4 view;
    double margin;
    double fov;
    vx_intrinsics intrinsics;
    double extent;
    vx_mat4 projection_matrix;
    double near, far;
} vx_camera;

/* What a camera is resolved for. */
typedef struct vx_framing {
    uint32_t width, height;
    vx_bounds subject; /* what a fitted camera frames (vx_scene_bounds); may be empty */
} vx_framing;

typedef struct vx_shot {
    /* With nothing left to fit. Its given members, to 17 digits, resolve to this very view. */
    vx_camera camera;
    vx_view view;
    double reach; /* a finite depth that lies past `near` and past the subject */
    vx_bounds subject;
} vx_shot;

/* Whether it finds its own position. */
bool vx_camera_is_fitted(const vx_camera *camera);

/* Finds what is wrong whatever the framing. An error's pointer starts with `pointer`: "/camera".
 * The functions below make this check themselves. */
vx_status vx_camera_check(vx_context *context, const vx_camera *camera, const char *pointer);

vx_status vx_camera_resolve(vx_context *context, const vx_camera *camera, const vx_framing *framing,
                            vx_shot *shot);

/* One frame of a turntable, `yaw` degrees on. A fitted camera circles the subject at a distance
 * that suits every yaw, one with a target circles that, and any other turns on the spot. */
vx_status vx_camera_turn(vx_context *context, const vx_camera *camera, const vx_framing *framing,
                         double yaw, vx_shot *shot);

/* Evenly spaced cameras. Each takes from `base` what it neither gives nor contradicts. */
typedef struct vx_camera_path {
    const vx_camera *base;
    const vx_camera *keys; /* borrowed; errors point below /animation/keys */
    size_t key_count;      /* at least 1 */
} vx_camera_path;

/* `progress` runs from 0 at the first key to 1 at the last. */
vx_status vx_camera_follow(vx_context *context, const vx_camera_path *path,
                           const vx_framing *framing, double progress, vx_shot *shot);

#endif
