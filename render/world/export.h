/* Copies a world's voxels into a dense array of material numbers. */
#ifndef VX_WORLD_EXPORT_H
#define VX_WORLD_EXPORT_H

#include "render/world/world.h"

/* Fills the caller's array with the voxels of a box, indexed [x][y][z] from its low corner. The box
 * must not be empty. */
vx_status vx_world_export(vx_context *context, const vx_world *world, vx_box box,
                          vx_material_id *cells);

#endif
