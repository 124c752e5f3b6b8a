/* A world's voxels, copied out as an array. */
#ifndef VX_WORLD_EXPORT_H
#define VX_WORLD_EXPORT_H

#include "render/world/world.h"

/* Fills the caller's array with a box that is not empty, indexed [x][y][z] from its low corner. */
vx_status vx_world_export(vx_context *context, const vx_world *world, vx_box box,
                          vx_material_id *cells);

#endif
