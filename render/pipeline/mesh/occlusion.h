/* Ambient occlusion: how much of the sky the nearby voxels hide from each corner of a mesh's opaque
 * faces. The result is reference-counted, immutable, and cached in the mesh. */
#ifndef VX_PIPELINE_MESH_OCCLUSION_H
#define VX_PIPELINE_MESH_OCCLUSION_H

#include "render/pipeline/mesh/mesh.h"
#include "render/pipeline/mesh/occluders.h"

/* A kernel may read this many words from any face's word on. */
enum { VX_NEARBY_WORDS = 32 };

/* words[q] is the index at which the faces of opaque quad q start, or 0 if nothing occludes it.
 * From there, each voxel face has one word, with u running fastest. A word has a byte for each
 * corner, again with u first. */
typedef struct vx_occlusion {
    uint64_t key;   /* a hash of the solid voxels within reach */
    unsigned faces; /* 1 << vx_face for each direction whose quads it holds */
    uint32_t words[];
} vx_occlusion;

/* Gives the caller a reference to the mesh's occlusion among these chunks, for at least some
 * `faces`. It is computed if the cached one does not fit. */
vx_status vx_occlusion_get(vx_context *context, const vx_occluder_grid *grid, const vx_mesh *mesh,
                           unsigned faces, const vx_occlusion **occlusion);

#endif
