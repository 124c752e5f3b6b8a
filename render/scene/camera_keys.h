/* A camera as a request describes it, and the shot that camera.h resolves it into. All ranges and
 * contradictions are checked by vx_camera_check, so whoever fills in a camera need only supply
 * finite numbers. */
#ifndef VX_SCENE_CAMERA_KEYS_H
#define VX_SCENE_CAMERA_KEYS_H

#include "render/base/context.h"
#include "render/math3d/bounds.h"
#include "render/math3d/matrix.h"
#include "render/scene/silhouette.h"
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
    VX_CAMERA_SAVED,
    VX_CAMERA_FIT,
    VX_CAMERA_MARGIN,
    VX_CAMERA_PROJECTION,
    VX_CAMERA_FOV,
    VX_CAMERA_INTRINSICS,
    VX_CAMERA_EXTENT,
    VX_CAMERA_SCALE,
    VX_CAMERA_PROJECTION_MATRIX,
    VX_CAMERA_CLIP_DEPTH,
    VX_CAMERA_NEAR,
    VX_CAMERA_FAR,
    VX_CAMERA_APERTURE,
    VX_CAMERA_FOCUS,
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

/* The pitch at which a cube's three axes look equally long. */
#define VX_ISOMETRIC_PITCH 35.264

typedef enum vx_projection {
    VX_PERSPECTIVE,
    VX_ORTHOGRAPHIC,
    VX_STRETCHED,
    VX_PROJECTIONS
} vx_projection;

typedef enum vx_fit { VX_FIT_SILHOUETTE, VX_FIT_BOX, VX_FITS } vx_fit;

typedef enum vx_clip_depth { VX_MINUS_ONE_TO_ONE, VX_ZERO_TO_ONE, VX_CLIP_DEPTHS } vx_clip_depth;

/* The names in a request. Each list ends with NULL. */
extern const char *const vx_camera_key_names[VX_CAMERA_KEYS + 1];
extern const char *const vx_preset_names[VX_PRESETS + 1];
extern const char *const vx_fit_names[VX_FITS + 1];
extern const char *const vx_projection_names[VX_PROJECTIONS + 1];
extern const char *const vx_clip_depth_names[VX_CLIP_DEPTHS + 1];

/* These follow OpenCV, where the image's centre is ((w - 1) / 2, (h - 1) / 2). */
typedef struct vx_intrinsics {
    double fx, fy, cx, cy;
} vx_intrinsics;

/* Only the members marked in `given` count. A zeroed camera is the default one, which is fitted to
 * the scene, in perspective. */
typedef struct vx_camera {
    bool given[VX_CAMERA_KEYS];
    vx_preset preset;
    vx_fit fit;
    int32_t saved;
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
    double extent, scale;
    vx_mat4 projection_matrix;
    double near, far;
    double aperture, focus;
} vx_camera;

/* The image size and the subject for which a camera is resolved. */
typedef struct vx_framing {
    uint32_t width, height;
    vx_bounds subject;        /* what a fitted camera frames (vx_scene_bounds); may be empty */
    vx_silhouette silhouette; /* without a world, the subject's box stands for it */
} vx_framing;

typedef struct vx_shot {
    /* The camera with every fitted value filled in. Sent back with 17 digits, it resolves to
     * exactly this view. */
    vx_camera camera;
    vx_view view;
    double reach; /* a finite depth that lies past `near` and past the subject */
    vx_bounds subject;
} vx_shot;

/* Returns whether the camera is fitted, which means that its position is computed to frame the
 * scene. */
bool vx_camera_is_fitted(const vx_camera *camera);

/* Checks everything that does not depend on the framing. An error's JSON pointer starts with
 * `pointer`, such as "/camera". The functions that resolve a camera call this themselves. */
vx_status vx_camera_check(vx_context *context, const vx_camera *camera, const char *pointer);

#endif
