/* Standing a world up, moving it and cutting it. */
#ifndef VX_WORLD_TRANSFORM_H
#define VX_WORLD_TRANSFORM_H

#include "render/world/world.h"

/* Applied in this order. Zeroed, it changes nothing. */
typedef struct vx_transform {
    bool z_up;         /* (x, y, z) becomes (x, z, -1 - y) */
    int64_t offset[3]; /* VX_INVALID if it takes a voxel past the 32-bit coordinates */
    bool cropped;
    vx_box crop;
} vx_transform;

/* Hands the caller a reference. Materials keep their numbers, and the chunks inside the crop are
 * shared unless the world is stood up or moved by other than whole chunks. */
vx_status vx_world_transform(vx_context *context, const vx_world *world,
                             const vx_transform *transform, const vx_world **result);

/* The part of a world that the crop keeps, in its coordinates before the transform. */
vx_box vx_transform_kept(const vx_transform *transform);

#endif
