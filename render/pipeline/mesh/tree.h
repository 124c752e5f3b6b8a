/* A world's octree as drawing walks it: nodes that know where they lie, with chains of single
 * children cut short and the meshes at hand. It grows where frames look, from any thread, and
 * is counted (render/base/shared.h). It borrows its world, so the world must outlive its use. */
#ifndef VX_PIPELINE_MESH_TREE_H
#define VX_PIPELINE_MESH_TREE_H

#include "render/pipeline/mesh/occlusion.h"

enum { VX_TWIGS = 8 };

typedef struct vx_twig {
    _Atomic(const void *) grown; /* NULL until needed; then at level 0 a vx_mesh, else a branch */
    _Atomic(const void *) extra; /* likewise; at level 0 a vx_occlusion */
    const vx_node *node;
    int32_t corner[3];
    int32_t level;
} vx_twig;

typedef struct vx_branch {
    /* The twigs' tight boxes from `origin`: low x, y, z and then their sizes. A vector that is
     * read from one row may run into the next. */
    float boxes[7][VX_TWIGS];
    int32_t origin[3], middle[3];
    float size;       /* the longest side of all that it holds */
    unsigned present; /* a bit a twig */
    vx_twig twigs[VX_TWIGS];
} vx_branch;

typedef struct vx_mesh_tree {
    const vx_world *world;
    bool shaped;
    bool holes_drift; /* an animated texture has holes, so shadows change with the ticks */
    vx_branch root;
    vx_substance substances[];
} vx_mesh_tree;

vx_mesh_tree *vx_mesh_tree_new(vx_context *context, const vx_world *world, bool shaped);

/* What growing needs, from the worker that does it. */
typedef struct vx_grower {
    vx_quad_list quads;
    uint64_t meshes_built;
} vx_grower;

/* These fill `grown` and `extra`, unless another thread is first. */
vx_status vx_twig_grow(vx_context *context, const vx_mesh_tree *tree, vx_twig *twig,
                       vx_grower *grower);
vx_status vx_twig_occlude(vx_context *context, const vx_mesh_tree *tree, vx_twig *twig);

#endif
