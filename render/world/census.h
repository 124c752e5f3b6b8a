/* Counts a world's voxels by the name of their material, for `voxshot info` and the like. */
#ifndef VX_WORLD_CENSUS_H
#define VX_WORLD_CENSUS_H

#include "render/world/world.h"

typedef struct vx_material_tally {
    const char *name; /* borrowed from the world */
    uint64_t voxels;
} vx_material_tally;

/* Hidden materials are counted, but air and unused materials are left out. Counts saturate at
 * UINT64_MAX. */
typedef struct vx_census {
    uint64_t voxels;
    vx_material_tally *tallies; /* one for each name, sorted; the caller frees them with vx_free */
    size_t tally_count;
} vx_census;

/* A paged world must have been surveyed in full. */
vx_status vx_world_census(vx_context *context, const vx_world *world, vx_census *census);

/* These are its two steps. The first gives the caller a tally for each material, by number. The
 * second takes such tallies over, merges those of one name, and drops the unused ones. */
vx_status vx_world_tally(vx_context *context, const vx_world *world, vx_material_tally **tallies);
vx_census vx_census_of(vx_material_tally *tallies, size_t count);

#endif
