/* The mutable octree inside a builder. A node is copied when it is first changed, which opens it,
 * and an open chunk is an array of plain cells. Closing the tree packs those again and recomputes
 * the bounding boxes. Nodes that are never changed stay shared with the base world. For this folder
 * alone. */
#ifndef VX_WORLD_TREE_H
#define VX_WORLD_TREE_H

#include "render/world/node.h"

enum { VX_RECENT_CHUNKS = 64 };

typedef struct vx_recent_chunk {
    uint32_t place[3]; /* in chunks from the root's corner */
    uint64_t epoch;
    vx_material_id *cells;
} vx_recent_chunk;

/* To start a tree, zero it, and set its context and a reference to a root. */
typedef struct vx_tree {
    vx_context *context;
    const vx_node *root;
    size_t opened;            /* chunks opened since the tree was last closed */
    const vx_chunk **uniform; /* by material: the shared chunk that is full of it, or NULL */
    size_t uniform_count;
    uint64_t epoch; /* rises whenever open chunks may have been freed, which invalidates `recent` */
    vx_recent_chunk recent[VX_RECENT_CHUNKS];
    /* The path to the voxel that was reached last, by level. Its top `valid_links` links are still
     * valid. */
    const vx_node **links[VX_ROOT_LEVEL];
    int32_t reached[3];
    int valid_links;
} vx_tree;

void vx_tree_free(vx_tree *tree);

/* Opens the chunk that contains a voxel. Its cells may be changed until the next call on the
 * tree. */
vx_status vx_tree_cells(vx_tree *tree, const int32_t at[3], vx_material_id **cells);

/* Replaces the node of this level that contains a voxel with `chunk`, and keeps a reference. NULL
 * is air. Above level 0, the chunk must be of one material. */
vx_status vx_tree_put(vx_tree *tree, const int32_t at[3], int level, const vx_chunk *chunk);

/* Finds the tree's shared chunk that is full of one material, or NULL for air. The caller borrows
 * it. */
vx_status vx_tree_uniform(vx_tree *tree, vx_material_id id, const vx_chunk **chunk);

typedef enum vx_cover { VX_COVERS_NONE, VX_COVERS_SOME, VX_COVERS_ALL } vx_cover;

/* A stroke says which voxels to paint, and with which material. */
typedef struct vx_stroke {
    vx_box bounds;
    /* Tells how much of a box within the bounds belongs to the solid. VX_COVERS_SOME is always a
     * safe answer, except for a single voxel. With NULL, the solid fills its bounds. */
    vx_cover (*cover)(const void *solid, vx_box box);
    const void *solid;
    const bool *over; /* by material, whether it may be painted over; NULL allows all */
    vx_material_id material;
} vx_stroke;

/* Paints a stroke. The time grows with the solid's surface, not its volume, and nodes with nothing
 * to paint over are skipped. */
vx_status vx_tree_paint(vx_tree *tree, const vx_stroke *stroke);

/* Closes all open nodes. Afterwards `root` is ready for a world: it is immutable, its boxes are
 * tight, and uniform nodes are merged. */
vx_status vx_tree_close(vx_tree *tree);

/* The rest of this header is what stroke.c and grid.c need to change nodes directly. A link is the
 * pointer to a node in its parent. */
typedef struct vx_open_node {
    vx_node node;
    vx_material_id *cells; /* of an open chunk; `node.chunk` holds their old values */
    bool is_open;          /* an open node belongs to this tree alone, and its box is stale */
} vx_open_node;

/* Closes the tree if its open chunks take too much of the budget. */
vx_status vx_tree_make_room(vx_tree *tree);
/* Opens the ancestors of the node of this level that contains a voxel, and finds that node's
 * link. */
vx_status vx_tree_reach(vx_tree *tree, const int32_t at[3], int level, const vx_node ***link);
/* Opens a node, so that its children, or at level 0 its cells, may be changed. */
vx_status vx_tree_open_node(vx_tree *tree, const vx_node **link, int level);
vx_status vx_tree_replace(vx_tree *tree, const vx_node **link, int level, const vx_chunk *chunk);
vx_status vx_tree_close_node(vx_tree *tree, const vx_node **link, int level);

#endif
