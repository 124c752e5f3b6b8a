/* Validates a camera: which of its keys may be combined, and which values each may have. For
 * render/scene/ alone. */
#ifndef VX_SCENE_CAMERA_RULES_H
#define VX_SCENE_CAMERA_RULES_H

#include "render/scene/camera_keys.h"

/* Sets the recorded error's JSON pointer to a key of the camera at `pointer`. */
void vx_camera_blame(vx_context *context, const char *pointer, vx_camera_key key);

/* Records why a key is wrong, and evaluates to VX_INVALID. */
#define vx_camera_refuse(context, pointer, key, ...)                                            \
    (vx_record_error(context, VX_INVALID, __VA_ARGS__), vx_camera_blame(context, pointer, key), \
     VX_INVALID)

/* Returns `camera` with every key of `base` added that it neither gives nor contradicts. */
vx_camera vx_camera_inherit(const vx_camera *camera, const vx_camera *base);

#endif
