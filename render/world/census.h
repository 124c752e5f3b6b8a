/* What a world holds: its voxels counted by material, or copied out as an array. */
#ifndef VX_WORLD_CENSUS_H
#define VX_WORLD_CENSUS_H

#include "render/world/world.h"

typedef struct vx_material_tally {
    const char *name; /* borrowed from the world */
    uint64_t voxels;
} vx_material_tally;

/* Hidden materials count; air and unused ones do not. Counts stop at UINT64_MAX. */
typedef struct vx_census {
    uint64_t voxels;
    vx_material_tally *tallies; /* one a name, sorted by it; the caller frees them with vx_free */
    size_t tally_count;
} vx_census;

vx_status vx_world_census(vx_context *context, const vx_world *world, vx_census *census);

/* Fills the caller's array with a box that is not empty, indexed [x][y][z] from its low corner. */
vx_status vx_world_export(vx_context *context, const vx_world *world, vx_box box,
                          vx_material_id *cells);

#endif
