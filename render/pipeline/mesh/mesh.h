/* A mesh holds the visible faces of one chunk as quads, sorted into buckets by direction and
 * translucency. It is reference-counted and immutable. It is cached in its chunk, with a key of the
 * neighbours and materials that it depends on, so an edited world reuses the meshes that are still
 * right. */
#ifndef VX_PIPELINE_MESH_MESH_H
#define VX_PIPELINE_MESH_MESH_H

#include "render/pipeline/mesh/neighbourhood.h"
#include "render/pipeline/mesh/quad.h"

typedef struct vx_mesh {
    uint64_t key;        /* a hash of all that it depends on besides the chunk */
    bool has_cutouts;    /* some of its quads may show a texture with holes */
    bool has_patches[2]; /* opaque ones, and translucent ones */
    uint32_t instance_count;
    vx_slot occlusion;               /* caches the last vx_occlusion that was made for it */
    uint32_t starts[VX_BUCKETS + 1]; /* the first quad of each bucket, then their number */
    uint32_t words[]; /* all spans, all attributes, one vector of padding, and the instances */
} vx_mesh;

static inline const uint32_t *vx_mesh_spans(const vx_mesh *mesh)
{
    return mesh->words;
}

static inline const uint32_t *vx_mesh_attributes(const vx_mesh *mesh)
{
    return mesh->words + mesh->starts[VX_BUCKETS];
}

static inline const vx_instance *vx_mesh_instances(const vx_mesh *mesh)
{
    size_t quads = mesh->starts[VX_BUCKETS];
    return (const vx_instance *)(mesh->words + (quads ? 2 * quads + VX_WIDEST_VECTOR : 0));
}

/* Gives the caller a reference to the chunk's mesh for this neighbourhood. If no cached mesh fits,
 * it builds one, caches it in the chunk's `slot`, and sets `built`. */
vx_status vx_mesh_get(vx_context *context, const vx_neighbourhood *neighbourhood, size_t slot,
                      vx_quad_list *scratch, const vx_mesh **mesh, bool *built);

#endif
