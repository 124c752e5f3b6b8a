/* The draw tree mirrors a world's octree in the form that drawing needs: its nodes know their
 * positions, chains of single children are skipped, and leaves hold their meshes. It is expanded
 * lazily, by any thread, wherever a frame looks. It is reference-counted. It borrows its world,
 * which must outlive its use. */
#ifndef VX_PIPELINE_MESH_DRAW_TREE_H
#define VX_PIPELINE_MESH_DRAW_TREE_H

#include "render/pipeline/mesh/occlusion.h"
#include "render/pipeline/mesh/overhangs.h"

enum { VX_OCTANTS = 8 };

typedef struct vx_draw_node {
    /* NULL until expanded; then a vx_mesh at level 0, else a vx_branch */
    _Atomic(const void *) contents;
    /* At level 0, each is NULL until needed, and then a vx_occlusion: for the faces that the first
     * camera saw, and for all. */
    _Atomic(const void *) occlusions[2];
    _Atomic(const void *) simpler; /* NULL until needed; then the node for the next vx_detail */
    const vx_node *source;
    int32_t corner[3];
    int16_t level;
    uint8_t detail;
    bool tops_only; /* its mesh has only the faces that look up */
} vx_draw_node;

typedef struct vx_branch {
    /* The children's tight boxes, relative to `origin`: low x, y and z, and then their sizes. The
     * seventh row is padding, because a vector that is read from one row may run into the next. */
    float boxes[7][VX_OCTANTS];
    int32_t origin[3], middle[3];
    float size;       /* the longest side of all that it holds */
    unsigned present; /* a bit for each child */
    vx_draw_node children[VX_OCTANTS];
} vx_branch;

typedef struct vx_draw_tree {
    const vx_world *world;
    const vx_appearance *appearance;
    vx_overhangs overhangs;
    vx_branch root;
} vx_draw_tree;

/* Gives the caller a reference. The tree keeps one to the appearance of the world's materials. */
vx_status vx_draw_tree_new(vx_context *context, const vx_world *world,
                           const vx_appearance *appearance, vx_draw_tree **tree);

/* A worker's scratch memory for meshing, and its count of the meshes that it built. */
typedef struct vx_mesher {
    vx_quad_list quads;
    vx_occluder_cache *occluders; /* NULL until needed */
    uint64_t walks;               /* counts the walks of trees, between which chunks may be freed */
    uint64_t meshes_built;
} vx_mesher;

/* Replaces a node of level 0 by the one that holds its mesh at a lower level of detail. */
vx_status vx_draw_node_simplify(vx_context *context, vx_detail detail, vx_draw_node **node);

/* Replaces a node of level 0 by one that serves only rays from straight above. It takes the place
 * of a lower level of detail, so the tree must have none. */
vx_status vx_draw_node_tops(vx_context *context, vx_draw_node **node);

/* Fills in a node's `contents`, unless another thread is first. */
vx_status vx_draw_node_expand(vx_context *context, const vx_draw_tree *tree, vx_draw_node *node,
                              vx_mesher *mesher);
/* Finds the occlusion of an expanded chunk for some faces, as 1 << vx_face. The node owns it. */
vx_status vx_draw_node_occlusion(vx_context *context, const vx_draw_tree *tree, vx_draw_node *node,
                                 unsigned faces, vx_mesher *mesher, const vx_occlusion **occlusion);

#endif
