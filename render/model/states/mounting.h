/* Turns a model as a block's state says that the block is turned. */
#ifndef VX_MODEL_STATES_MOUNTING_H
#define VX_MODEL_STATES_MOUNTING_H

#include "render/model/builder.h"

/* How a model was drawn up, and which properties turn it. */
typedef enum vx_mounting {
    VX_UNTURNED,
    VX_FACES_NORTH, /* by `facing` or `orientation`, in six directions */
    VX_POINTS_UP,   /* by `facing`, likewise */
    VX_ALONG_Y,     /* by `axis` */
    VX_ON_FLOOR,    /* it faces north, and is turned by `face` and `facing` */
    VX_ROTATED,     /* it faces north, and faces south at `rotation` 0, in 16 steps */
    VX_ROTATED_HEAD /* the same, but it faces north at 0 */
} vx_mounting;

/* Sets the placement's `turns` and `yaw`. */
void vx_mount(vx_model_placement *placement, vx_mounting mounting, const char *state);

#endif
