/* A world's voxels in the form that rays march through. It is a tree of nodes of 16 x 16 x 16
 * entries, whose leaves are bricks of 16 x 16 x 16 bytes, one for each voxel of a chunk.
 *
 * A byte holds the cell's class, and how large a box around it has only cells of that class, so
 * that a ray can cross the box in one step. An entry is either such a byte, for a cell that is
 * larger than a voxel, or a link to a node or a brick. */
#ifndef VX_TRACE_SCENE_GRID_H
#define VX_TRACE_SCENE_GRID_H

#include "render/math3d/bounds.h"
#include "render/trace/scene/cell_looks.h"
#include "render/trace/scene/reach.h"
#include "render/world/world.h"

/* An entry that is no link has an index into `solids` above its byte. */
enum { VX_SOLID_SHIFT = 8 };

/* An entry with this bit is a link, and the rest of it is an index. */
#define VX_GRID_LINK 0x80000000u

typedef struct vx_brick {
    const vx_chunk *chunk; /* NULL for air */
    uint64_t *guests;      /* NULL, or a bit for each cell that a neighbour's model reaches into */
} vx_brick;

/* It borrows its world, and owns the rest. A zeroed one may be freed. */
typedef struct vx_ray_grid {
    const vx_world *world;
    vx_cell_look *looks; /* by material; made only for those that the world uses */
    bool has_lamps;
    vx_bounds bounds; /* of all that a ray can hit; may be empty */

    /* A cell of the grid is a voxel's position minus the origin, modulo 2^32. */
    uint32_t origin[3];
    unsigned
        root_shift; /* An entry of the root, which is node 0, is 1 << root_shift voxels wide. */
    uint32_t *nodes;
    uint8_t *bytes; /* of all bricks */
    vx_brick *bricks, *solids;
    size_t node_count, brick_count, solid_count;
    size_t node_capacity, brick_capacity, solid_capacity;

    /* The bounds with a margin of air, as the cell in their middle and half of their size. */
    uint32_t middle[3];
    float half_size[3];
} vx_ray_grid;

/* The caller frees the grid, on failure too. `packs` may be NULL. */
vx_status vx_grid_make(vx_context *context, const vx_surface_maker *maker, const vx_packs *packs,
                       const vx_world *world, vx_ray_grid *grid);
void vx_grid_free(vx_ray_grid *grid);

/* Returns the index of a cell within the node whose entries are 1 << shift voxels wide. */
static inline unsigned vx_grid_index(const uint32_t cell[3], unsigned shift)
{
    return vx_cell_index(cell[0] >> shift & 15, cell[1] >> shift & 15, cell[2] >> shift & 15);
}

/* Returns the brick or the solid chunk of an entry that is no link to a node. */
static inline const vx_brick *vx_grid_brick(const vx_ray_grid *grid, uint32_t entry)
{
    return entry & VX_GRID_LINK ? &grid->bricks[entry & ~VX_GRID_LINK]
                                : &grid->solids[entry >> VX_SOLID_SHIFT];
}

static inline const vx_cell_look *vx_brick_look(const vx_ray_grid *grid, const vx_brick *brick,
                                                unsigned index)
{
    return &grid->looks[brick->chunk ? vx_chunk_cell(brick->chunk, index) : VX_AIR];
}

/* Returns the look of the cell that lies `step` from one within the bounds. */
static inline const vx_cell_look *vx_grid_look(const vx_ray_grid *grid, const uint32_t from[3],
                                               const int step[3])
{
    const uint32_t cell[3] = {from[0] + (uint32_t)step[0], from[1] + (uint32_t)step[1],
                              from[2] + (uint32_t)step[2]};
    uint32_t entry = grid->nodes[vx_grid_index(cell, grid->root_shift)];
    for (unsigned shift = grid->root_shift; entry & VX_GRID_LINK && shift > VX_CHUNK_SHIFT;) {
        shift -= VX_CHUNK_SHIFT;
        entry = grid->nodes[(size_t)(entry & ~VX_GRID_LINK) * VX_CHUNK_CELLS +
                            vx_grid_index(cell, shift)];
    }
    return vx_brick_look(grid, vx_grid_brick(grid, entry), vx_grid_index(cell, 0));
}

static const int vx_grid_steps[VX_FACES + 1][3] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0},
                                                   {0, 0, 1}, {0, 0, -1}, {0, 0, 0}};

#endif
