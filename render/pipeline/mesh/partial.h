/* Meshes the voxels that are not solid: translucent cubes and shapes. Their faces depend on what
 * exactly lies beside them, so they are found cell by cell. */
#ifndef VX_PIPELINE_MESH_PARTIAL_H
#define VX_PIPELINE_MESH_PARTIAL_H

#include "render/pipeline/mesh/quad.h"
#include "render/pipeline/mesh/substance.h"

enum { VX_BORDERED_SIDE = VX_CHUNK_SIDE + 2 };

/* A chunk's materials with the layer that touches each of its faces. */
typedef struct vx_bordered {
    vx_material_id cells[VX_BORDERED_SIDE * VX_BORDERED_SIDE * VX_BORDERED_SIDE];
} vx_bordered;

bool vx_has_partial_voxels(const vx_site *site);

/* Fills `bordered`, and returns a hash of all that those faces depend on. */
uint64_t vx_survey_partial_voxels(const vx_site *site, vx_bordered *bordered);

vx_status vx_mesh_partial_voxels(vx_context *context, const vx_site *site,
                                 const vx_bordered *bordered, vx_quad_list *list);

#endif
