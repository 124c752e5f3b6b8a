/* Lists the voxels of a world whose patches leave their cells, such as a banner or a piston's arm.
 * Chunks are drawn from front to back on the premise that nothing leaves them, so these patches are
 * drawn afterwards, with a depth test alone. */
#ifndef VX_PIPELINE_MESH_OVERHANGS_H
#define VX_PIPELINE_MESH_OVERHANGS_H

#include "render/math3d/bounds.h"
#include "render/pipeline/mesh/appearance.h"
#include "render/world/world.h"

enum { VX_OVERHANG_CHUNKS_A_GROUP = 32 };

typedef struct vx_overhang_chunk {
    int32_t corner[3];
    uint32_t first, count; /* of its instances */
    vx_bounds bounds;      /* of all that they may cover */
    vx_bounds group;       /* in a group's first chunk, the bounds of the whole group */
} vx_overhang_chunk;

/* Zeroed, it is empty. Its owner frees both arrays, even after a failure. */
typedef struct vx_overhangs {
    vx_overhang_chunk *chunks;
    vx_instance *instances;
    size_t chunk_count, chunk_capacity, instance_count, instance_capacity;
} vx_overhangs;

vx_status vx_find_overhangs(vx_context *context, const vx_world *world,
                            const vx_appearance *appearance, vx_overhangs *found);

#endif
