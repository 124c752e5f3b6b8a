/* Meshes the voxels that are not solid. Water below its surface comes from bit masks; the faces of
 * the rest depend on what exactly lies beside them, so they are found cell by cell. */
#ifndef VX_PIPELINE_MESH_PARTIAL_H
#define VX_PIPELINE_MESH_PARTIAL_H

#include "render/pipeline/mesh/quad.h"
#include "render/pipeline/mesh/substance.h"

typedef struct vx_partial_voxels {
    const vx_chunk *beside[VX_FACES];
    vx_cell_set singles;           /* those to be taken one by one */
    vx_cell_set exposed[VX_FACES]; /* of translucent cubes */
} vx_partial_voxels;

/* Fills `partial` for a chunk that has these sorts, and returns a hash of what their faces depend
 * on outside it. */
uint64_t vx_survey_partial_voxels(const vx_site *site, unsigned sorts, vx_partial_voxels *partial);

/* Uses `partial` up. */
vx_status vx_mesh_partial_voxels(vx_context *context, const vx_site *site,
                                 vx_partial_voxels *partial, vx_quad_list *list);

#endif
