/* The faces of one chunk in one place. Counted (render/base/shared.h) and immutable. */
#ifndef VX_PIPELINE_MESH_MESH_H
#define VX_PIPELINE_MESH_MESH_H

#include "render/pipeline/mesh/quad.h"
#include "render/pipeline/mesh/substance.h"

typedef struct vx_mesh {
    uint64_t key;                    /* of all that it depends on, beside the chunk's voxels */
    bool has_cutouts;                /* some of its quads may show a texture with holes */
    vx_slot occlusion;               /* the last vx_occlusion made for it */
    uint32_t starts[VX_BUCKETS + 1]; /* the first quad of each bucket, then their number */
    uint32_t words[];                /* all spans, all paints, and room to read a vector past */
} vx_mesh;

static inline const uint32_t *vx_mesh_spans(const vx_mesh *mesh)
{
    return mesh->words;
}

static inline const uint32_t *vx_mesh_paints(const vx_mesh *mesh)
{
    return mesh->words + mesh->starts[VX_BUCKETS];
}

/* A reference to the mesh that the chunk already holds, if that fits this site, or else to a new
 * one, which the chunk then keeps in `slot`. `built` tells which. */
vx_status vx_mesh_get(vx_context *context, const vx_site *site, size_t slot, vx_quad_list *scratch,
                      const vx_mesh **mesh, bool *built);

#endif
