/* A world: a table of materials and a sparse octree of chunks over all 32-bit coordinates.
 * Counted (render/base/shared.h) and immutable, so any thread may read it. A vx_builder makes
 * one; a world made from another shares every node that did not change. */
#ifndef VX_WORLD_WORLD_H
#define VX_WORLD_WORLD_H

#include "render/math3d/box.h"
#include "render/world/chunk.h"

/* A node of level n is a cube of 16 << n voxels. The root's low corner is INT32_MIN. */
enum { VX_ROOT_LEVEL = 28, VX_FORMAT_SIZE = 32 };

/* Counted, and NULL where all is air. Like a chunk, a node does not know where it lies. */
typedef struct vx_node {
    /* At level 0 the voxels. Above it, a chunk of one material that fills the whole node, or
     * NULL where there are children. */
    const vx_chunk *chunk;
    const struct vx_node *children[8]; /* bit 0 of the index is the high half in x, 1 y, 2 z */
    uint32_t low[3], high[3];          /* the tight box from the node's corner, inclusive */
} vx_node;

typedef struct vx_world {
    const vx_node *root;
    const struct vx_pages *pages; /* instead of a root, if it is too large: see paged.h */
    const vx_material *materials; /* by number; the built-ins come first */
    size_t material_count;
    const struct vx_table *table; /* owns the materials */
    vx_box visible;
    char format[VX_FORMAT_SIZE]; /* what it was read from: "vox", "npy", ... */
    vx_slot drawing;             /* what the pipeline has worked out about this world */
} vx_world;

/* The nodes on the way to a voxel, by level, from which the chunks near it take a step or two. */
typedef struct vx_trail {
    const vx_node *nodes[VX_ROOT_LEVEL + 1];
    int32_t at[3];
} vx_trail;

void vx_world_trail(const vx_world *world, const int32_t at[3], vx_trail *trail);
/* The chunk so many chunks from the trail's end; NULL for air, and outside the coordinates. */
const vx_chunk *vx_trail_chunk(const vx_trail *trail, const int step[3]);

vx_material_id vx_world_voxel(const vx_world *world, const int32_t at[3]);

/* The tight box of all that is not air, and of all that is not hidden either. */
vx_box vx_world_bounds(const vx_world *world);
vx_box vx_world_visible_bounds(const vx_world *world);

/* A node that has a chunk, where it lies. */
typedef struct vx_piece {
    const vx_chunk *chunk;
    int level;
    int32_t corner[3];
    vx_box box; /* the part of its tight box that was asked for; never empty */
    bool whole; /* that is all of it */
} vx_piece;

typedef vx_status vx_piece_visitor(void *argument, const vx_piece *piece);

/* Visits the pieces that reach into a box, neighbours together, until a visit fails. */
vx_status vx_world_walk(const vx_world *world, vx_box within, vx_piece_visitor *visit,
                        void *argument);

/* Empties the world's slot and those of its chunks and pages, to give memory back. Allocates
 * nothing, and may be called while the world is being drawn. */
void vx_world_forget_drawing(const vx_world *world);

#endif
