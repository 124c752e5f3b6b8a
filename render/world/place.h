/* Copies one world into a builder, rotated and moved. Pasting and transforms are built on it. For
 * this folder alone. */
#ifndef VX_WORLD_PLACE_H
#define VX_WORLD_PLACE_H

#include "render/world/builder.h"

/* A voxel's new coordinate on an axis is its old one on `source[axis]`, mirrored about the origin
 * (c becomes -1 - c) if `mirrored[axis]`, plus `offset[axis]`. */
typedef struct vx_placement {
    int source[3];
    bool mirrored[3];
    int64_t offset[3];
} vx_placement;

/* Finds where the corners of a box go. The box must not be empty, and the offsets must be far from
 * overflowing 64 bits. */
void vx_placement_corners(const vx_placement *placement, vx_box box, int64_t from[3],
                          int64_t to[3]);

/* Copies the part of the world `within` a box. Air leaves existing voxels alone. `materials` maps
 * the world's material numbers to the builder's. If it is NULL, the numbers are the same and the
 * builder must be empty, so that chunks can be shared instead of copied. */
vx_status vx_builder_place(vx_builder *builder, const vx_world *world, vx_box within,
                           const vx_placement *placement, const vx_material_id *materials);

/* As VX_EDIT_PASTE. */
vx_status vx_builder_paste(vx_builder *builder, const vx_world *world, const int32_t at[3],
                           int turns);

#endif
