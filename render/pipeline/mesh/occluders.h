/* Finds the voxels that hide the sky in the 3 x 3 x 3 chunks around one, as the input of ambient
 * occlusion. Each chunk is the neighbour of 26 others, so a worker caches the results for the
 * chunks that it has just visited. For this folder alone. */
#ifndef VX_PIPELINE_MESH_OCCLUDERS_H
#define VX_PIPELINE_MESH_OCCLUDERS_H

#include "render/pipeline/mesh/neighbourhood.h"

/* A chunk has 4 x 4 x 4 bricks of 4 x 4 x 4 cells. */
enum { VX_BRICK_SIDE = 4, VX_BRICKS_A_SIDE = 4, VX_FULL_COVER = VX_BRICK_SIDE * VX_BRICK_SIDE };

typedef struct vx_occluders {
    vx_cell_set cells;
    /* By y, z and x, how much of the view each brick blocks. A wall that is one voxel thick blocks
     * as much as solid rock, which is VX_FULL_COVER. */
    uint8_t cover[VX_BRICKS_A_SIDE][VX_BRICKS_A_SIDE][VX_BRICKS_A_SIDE];
    uint64_t hash; /* of the cells */
} vx_occluders;

/* A chunk's entry is at its coordinates modulo the array's sizes, so neighbours never share one. An
 * entry holds only during the walk of the octree whose number it has. */
typedef struct vx_occluder_cache {
    struct vx_kept_occluders {
        const vx_chunk *chunk; /* NULL if the place is free */
        const vx_traits *traits;
        uint64_t walk;
        vx_occluders occluders;
    } places[4][8][8];
} vx_occluder_cache;

typedef struct vx_occluder_grid {
    const vx_occluders *chunks[3][3][3]; /* by y, z and x */
} vx_occluder_grid;

/* Fills a grid, which is valid until the next call. Chunks are known by their address, so `walk`
 * must change whenever one may have been freed. */
void vx_find_occluders(const vx_neighbourhood *neighbourhood, vx_occluder_cache *cache,
                       uint64_t walk, vx_occluder_grid *grid);

#endif
