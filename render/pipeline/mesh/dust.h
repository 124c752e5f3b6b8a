/* The cubes' faces of 2 x 2 x 2 chunks, cut into small grains, for when a voxel is smaller than a
 * pixel. Counted (render/base/shared.h) and immutable. */
#ifndef VX_PIPELINE_MESH_DUST_H
#define VX_PIPELINE_MESH_DUST_H

#include "render/pipeline/mesh/mesh.h"

enum { VX_DUST_CHUNKS = 8, VX_DUST_SIDE = 2 * VX_CHUNK_SIDE, VX_GRAIN_SIDE = 4 };

/* The fields of a grain. Lengths are voxels from the low corner of the eight chunks. */
enum {
    VX_GRAIN_FACE_SHIFT = 0, /* lowest, so that a grain is an index for `pick` */
    VX_GRAIN_U_SHIFT = 3,
    VX_GRAIN_V_SHIFT = 8,
    VX_GRAIN_WIDTH_SHIFT = 13, /* less one, as is the height */
    VX_GRAIN_HEIGHT_SHIFT = 15,
    VX_GRAIN_OCTANT_SHIFT = 17, /* of its chunk */
    VX_GRAIN_PLANE_SHIFT = 26
};

typedef struct vx_dust {
    uint32_t starts[VX_FACES + 1]; /* the first grain of each face, then their number */
    uint32_t grains[];             /* then their materials, and room to read a vector past */
} vx_dust;

static inline const vx_material_id *vx_dust_materials(const vx_dust *dust)
{
    return (const vx_material_id *)(dust->grains + dust->starts[VX_FACES]);
}

/* From meshes that hold opaque cubes alone, by octant and NULL where there is none.
 * NULL is VX_NO_MEMORY. */
vx_dust *vx_dust_new(vx_context *context, const vx_mesh *const meshes[VX_DUST_CHUNKS]);

#endif
