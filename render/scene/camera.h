/* Resolves a request's camera (camera_keys.h) into a view, for a still, a turntable or a path. */
#ifndef VX_SCENE_CAMERA_H
#define VX_SCENE_CAMERA_H

#include "render/scene/camera_keys.h"

/* Resolves the camera of a still picture. */
vx_status vx_camera_resolve(vx_context *context, const vx_camera *camera, const vx_framing *framing,
                            vx_shot *shot);

/* Computes the width and the height in which a fitted camera with a scale shows all of the subject,
 * within its margin. The camera must have passed its check. `spinning` is for a turntable. */
vx_status vx_camera_size_needed(vx_context *context, const vx_camera *camera,
                                const vx_framing *framing, bool spinning, double size[2]);

/* Resolves one frame of a turntable, turned by `yaw` degrees. A fitted camera circles the subject
 * at a distance that suits every yaw. A camera with a target circles that, and any other turns on
 * the spot. */
vx_status vx_camera_turn(vx_context *context, const vx_camera *camera, const vx_framing *framing,
                         double yaw, vx_shot *shot);

/* A path through evenly spaced key cameras. Each inherits from `base` the keys that it neither
 * gives nor contradicts. */
typedef struct vx_camera_path {
    const vx_camera *base;
    const vx_camera *keys; /* borrowed; errors point below /animation/keys */
    size_t key_count;      /* at least 1 */
} vx_camera_path;

/* Resolves the camera at a point of a path. `progress` runs from 0 at the first key to 1 at the
 * last. */
vx_status vx_camera_follow(vx_context *context, const vx_camera_path *path,
                           const vx_framing *framing, double progress, vx_shot *shot);

/* These return whether any of the cameras is fitted, and whether any view depends on the subject's
 * bounds. Here a path may have no keys, and then stands for its base. */
bool vx_camera_path_is_fitted(const vx_camera_path *path);
bool vx_camera_path_needs_subject(const vx_camera_path *path);
/* Returns whether all of them fit a silhouette from above, at a slant and with no fixed scale. Such
 * a picture of a game's world is of its land. */
bool vx_camera_path_shows_land(const vx_camera_path *path);

#endif
