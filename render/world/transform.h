/* Makes a new world from another by turning it upright, moving it and cropping it. */
#ifndef VX_WORLD_TRANSFORM_H
#define VX_WORLD_TRANSFORM_H

#include "render/world/world.h"

/* The steps are applied in this order. A zeroed transform changes nothing. */
typedef struct vx_transform {
    bool z_up;         /* (x, y, z) becomes (x, z, -1 - y) */
    int64_t offset[3]; /* VX_INVALID if it takes a voxel past the 32-bit coordinates */
    bool cropped;
    vx_box crop;
} vx_transform;

/* Gives the caller a reference to the transformed world. Materials keep their numbers. Chunks
 * inside the crop are shared, unless the world is turned or is moved by a fraction of a chunk. */
vx_status vx_world_transform(vx_context *context, const vx_world *world,
                             const vx_transform *transform, const vx_world **result);

/* Returns the box that the crop keeps, in the world's coordinates before the transform. */
vx_box vx_transform_kept(const vx_transform *transform);

/* Returns where a box goes, as far as coordinates reach. The crop is ignored. */
vx_box vx_transform_box(const vx_transform *transform, vx_box box);

/* Returns VX_INVALID if a part of the box would leave the 32-bit coordinates. */
vx_status vx_transform_check(vx_context *context, const vx_transform *transform, vx_box box);

#endif
