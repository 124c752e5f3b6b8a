/* Meshes the voxels that are not opaque cubes: models, liquids, glass, and cubes with holes.
 * Submerged water is meshed from bit masks. The faces of all others depend on exactly what lies
 * beside them, so they are found cell by cell. */
#ifndef VX_PIPELINE_MESH_PARTIAL_H
#define VX_PIPELINE_MESH_PARTIAL_H

#include "render/pipeline/mesh/neighbourhood.h"
#include "render/pipeline/mesh/quad.h"

typedef struct vx_partial_voxels {
    vx_cell_set
        calm; /* water that shows nothing but its level surface; it is not among the singles */
    const vx_chunk *beside[VX_FACES];
    vx_cell_set singles;           /* the cells to be meshed one by one */
    vx_cell_set exposed[VX_FACES]; /* the faces of translucent cubes */
} vx_partial_voxels;

/* Fills `partial` for a chunk that has these classes of voxels. Returns a hash of everything
 * outside the chunk that their faces depend on. */
uint64_t vx_find_partial_voxels(const vx_neighbourhood *neighbourhood, unsigned classes,
                                vx_partial_voxels *partial);

/* Appends their quads and instances to `list`, and destroys `partial`. */
vx_status vx_mesh_partial_voxels(vx_context *context, const vx_neighbourhood *neighbourhood,
                                 vx_partial_voxels *partial, vx_quad_list *list);

#endif
