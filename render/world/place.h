/* Copying one world into a builder, turned and moved. For this folder alone. */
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

/* Of a box that is not empty. An offset must be far from the ends of 64 bits. */
void vx_placement_corners(const vx_placement *placement, vx_box box, int64_t from[3],
                          int64_t to[3]);

/* Copies what lies `within` a box of the world; air leaves what is there. `materials` gives the
 * builder's number for each of the world's. With NULL they are the same, the builder must be
 * empty, and it takes over what chunks it can. */
vx_status vx_builder_place(vx_builder *builder, const vx_world *world, vx_box within,
                           const vx_placement *placement, const vx_material_id *materials);

/* As VX_EDIT_PASTE. */
vx_status vx_builder_paste(vx_builder *builder, const vx_world *world, const int32_t at[3],
                           int turns);

#endif
