/* How much of the sky the voxels nearby hide from each corner of a mesh's opaque faces.
 * Counted (render/base/shared.h) and immutable. */
#ifndef VX_PIPELINE_MESH_OCCLUSION_H
#define VX_PIPELINE_MESH_OCCLUSION_H

#include "render/pipeline/mesh/mesh.h"

/* So many words may be read from any face's on. */
enum { VX_NEARBY_WORDS = 32 };

/* words[q] tells of opaque quad q where its faces start, or is 0 if it lies open to the sky.
 * There each voxel's face has a word, u fastest, with a byte a corner: u first, then v. */
typedef struct vx_occlusion {
    uint64_t key; /* of the solid voxels within reach */
    uint32_t words[];
} vx_occlusion;

/* A reference to the one that the mesh holds, if that fits this site, or else to a new one. */
vx_status vx_occlusion_get(vx_context *context, const vx_site *site, const vx_mesh *mesh,
                           const vx_occlusion **occlusion);

#endif
