/* An octree while it is being changed. A node is copied when it is first touched, and a chunk is
 * opened into plain cells; settling packs those again and works out the boxes. What is never
 * touched stays shared. For this folder alone. */
#ifndef VX_WORLD_TREE_H
#define VX_WORLD_TREE_H

#include "render/world/world.h"

enum { VX_RECENT_CHUNKS = 64 };

typedef struct vx_recent_chunk {
    uint32_t place[3]; /* in chunks from the root's corner */
    uint64_t epoch;
    vx_material_id *cells;
} vx_recent_chunk;

/* Zeroed but for its context and a reference to a root, it is ready. */
typedef struct vx_tree {
    vx_context *context;
    const vx_node *root;
    size_t opened;            /* chunks, since it last settled */
    const vx_chunk **uniform; /* by material: the one chunk that is full of it, or NULL */
    size_t uniform_count;
    uint64_t epoch; /* rises whenever open cells may have gone, which voids `recent` */
    vx_recent_chunk recent[VX_RECENT_CHUNKS];
    /* By level, the links on the way to the voxel reached last; so many from the top still hold. */
    const vx_node **links[VX_ROOT_LEVEL];
    int32_t reached[3];
    int sound_links;
} vx_tree;

void vx_tree_free(vx_tree *tree);

/* A voxel's distance from the root's corner, whose bits spell its path. */
static inline uint32_t vx_from_root(int32_t coordinate)
{
    return (uint32_t)coordinate ^ 0x80000000u;
}

static inline int64_t vx_node_side(int level)
{
    return (int64_t)VX_CHUNK_SIDE << level;
}

/* The cube of a node of this level that holds a voxel. */
static inline vx_box vx_node_cube(const int32_t at[3], int level)
{
    vx_box cube;
    for (int axis = 0; axis < 3; axis++) {
        int64_t corner = at[axis] - (vx_from_root(at[axis]) & (vx_node_side(level) - 1));
        cube.from[axis] = (int32_t)corner;
        cube.to[axis] = (int32_t)(corner + vx_node_side(level) - 1);
    }
    return cube;
}

/* The corner of a child of a node of this level. */
static inline void vx_child_corner(const int32_t corner[3], int level, unsigned child,
                                   int32_t result[3])
{
    for (int axis = 0; axis < 3; axis++)
        result[axis] = (int32_t)(corner[axis] + (child >> axis & 1) * vx_node_side(level - 1));
}

/* Which child of a node of this level holds a voxel. */
static inline unsigned vx_child_at(const int32_t at[3], int level)
{
    int shift = level + VX_CHUNK_SHIFT - 1;
    return (vx_from_root(at[0]) >> shift & 1) | (vx_from_root(at[1]) >> shift & 1) << 1 |
           (vx_from_root(at[2]) >> shift & 1) << 2;
}

/* A voxel's cell in its chunk. */
static inline unsigned vx_voxel_cell(int64_t x, int64_t y, int64_t z)
{
    enum { LAST = VX_CHUNK_SIDE - 1 };
    return vx_cell_index((unsigned)x & LAST, (unsigned)y & LAST, (unsigned)z & LAST);
}

/* The level of the smallest node that holds both voxels. */
static inline int vx_common_level(const int32_t a[3], const int32_t b[3])
{
    uint32_t differing = (uint32_t)((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]));
    return VX_ROOT_LEVEL - __builtin_clz(differing | (VX_CHUNK_SIDE - 1));
}

/* Within a node of this level, the one that has the chunk or the open cells of a voxel; NULL where
 * there is neither. */
const vx_node *vx_node_at(const vx_node *node, int level, const int32_t at[3]);

/* The cells of the chunk that holds a voxel, to be changed before the next call. */
vx_status vx_tree_cells(vx_tree *tree, const int32_t at[3], vx_material_id **cells);

/* Keeps `chunk` (NULL is air) as all of the node of this level that holds a voxel. Above level 0
 * it must be of one material. */
vx_status vx_tree_put(vx_tree *tree, const int32_t at[3], int level, const vx_chunk *chunk);

/* Borrows the tree's chunk that is full of a material; NULL for air. */
vx_status vx_tree_uniform(vx_tree *tree, vx_material_id id, const vx_chunk **chunk);

typedef enum vx_cover { VX_COVERS_NONE, VX_COVERS_SOME, VX_COVERS_ALL } vx_cover;

/* Which voxels to paint, and with what. */
typedef struct vx_stroke {
    vx_box bounds;
    /* How much of a box within the bounds belongs to the solid. "Some" is always safe, except of a
     * single voxel. With NULL the solid is its bounds. */
    vx_cover (*cover)(const void *solid, vx_box box);
    const void *solid;
    const bool *over; /* by material: whether it may be painted over. With NULL any may. */
    vx_material_id material;
} vx_stroke;

/* Takes time by the surface of the solid, and none where there is nothing to paint over. */
vx_status vx_tree_paint(vx_tree *tree, const vx_stroke *stroke);

/* Afterwards `root` is fit for a world: immutable, tight, and uniform wherever it can be. */
vx_status vx_tree_settle(vx_tree *tree);

/* The steps that painting shares with the rest. A link is a node's place in its parent. */
typedef struct vx_node_draft {
    vx_node node;
    vx_material_id *cells; /* of an open chunk; `node.chunk` is what they were */
    bool unsettled;        /* then only this tree knows it, and its box means nothing */
} vx_node_draft;

/* Settles the tree if so many chunks are open that they weigh on the budget. */
vx_status vx_tree_make_room(vx_tree *tree);
/* Unsettles the nodes above the one of this level that holds a voxel, and finds its link. */
vx_status vx_tree_reach(vx_tree *tree, const int32_t at[3], int level, const vx_node ***link);
/* Makes a node changeable: one with children above level 0, else one with cells. */
vx_status vx_tree_unsettle(vx_tree *tree, const vx_node **link, int level);
vx_status vx_tree_replace(vx_tree *tree, const vx_node **link, int level, const vx_chunk *chunk);
vx_status vx_tree_settle_node(vx_tree *tree, const vx_node **link, int level);

#endif
