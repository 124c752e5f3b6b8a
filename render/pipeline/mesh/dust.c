#include "render/pipeline/mesh/dust.h"

static uint32_t grains_along(uint32_t voxels)
{
    return (voxels + VX_GRAIN_SIDE - 1) / VX_GRAIN_SIDE;
}

static uint32_t count_grains(const vx_mesh *mesh)
{
    const uint32_t *spans = vx_mesh_spans(mesh);
    uint32_t count = 0;
    for (uint32_t quad = 0; quad < mesh->starts[VX_FACES]; quad++)
        count +=
            grains_along(vx_span_columns(spans[quad])) * grains_along(vx_span_rows(spans[quad]));
    return count;
}

static uint32_t side_from(uint32_t start, uint32_t voxels)
{
    return voxels - start < VX_GRAIN_SIDE ? voxels - start : VX_GRAIN_SIDE;
}

static uint32_t chunk_start(unsigned octant, int axis)
{
    return (octant >> axis & 1) * VX_CHUNK_SIDE;
}

/* Returns the index after the last grain. */
static uint32_t grind(const vx_mesh *mesh, unsigned octant, unsigned face, vx_dust *dust,
                      uint32_t next)
{
    vx_material_id *materials = (vx_material_id *)vx_dust_materials(dust);
    int axis = (int)face / 2;
    uint32_t chunk = face << VX_GRAIN_FACE_SHIFT | octant << VX_GRAIN_OCTANT_SHIFT |
                     chunk_start(octant, vx_u_axis(axis)) << VX_GRAIN_U_SHIFT |
                     chunk_start(octant, vx_v_axis(axis)) << VX_GRAIN_V_SHIFT |
                     chunk_start(octant, axis) << VX_GRAIN_PLANE_SHIFT;
    for (uint32_t quad = mesh->starts[face]; quad < mesh->starts[face + 1]; quad++) {
        uint32_t span = vx_mesh_spans(mesh)[quad], paint = vx_mesh_paints(mesh)[quad];
        uint32_t columns = vx_span_columns(span), rows = vx_span_rows(span);
        uint32_t corner = chunk + (vx_span_first_column(span) << VX_GRAIN_U_SHIFT) +
                          (vx_span_first_row(span) << VX_GRAIN_V_SHIFT) +
                          (paint >> (VX_PAINT_PLANE_SHIFT + 4) << VX_GRAIN_PLANE_SHIFT);
        for (uint32_t v = 0; v < rows; v += VX_GRAIN_SIDE)
            for (uint32_t u = 0; u < columns; u += VX_GRAIN_SIDE, next++) {
                dust->grains[next] = corner + (u << VX_GRAIN_U_SHIFT) + (v << VX_GRAIN_V_SHIFT) +
                                     ((side_from(u, columns) - 1) << VX_GRAIN_WIDTH_SHIFT) +
                                     ((side_from(v, rows) - 1) << VX_GRAIN_HEIGHT_SHIFT);
                materials[next] = (vx_material_id)(paint >> VX_PAINT_MATERIAL_SHIFT);
            }
    }
    return next;
}

vx_dust *vx_dust_new(vx_context *context, const vx_mesh *const meshes[VX_DUST_CHUNKS])
{
    uint32_t count = 0;
    for (unsigned octant = 0; octant < VX_DUST_CHUNKS; octant++)
        count += meshes[octant] ? count_grains(meshes[octant]) : 0;
    size_t bytes =
        count * (sizeof(uint32_t) + sizeof(vx_material_id)) + VX_WIDEST_VECTOR * sizeof(uint32_t);
    vx_dust *dust = vx_new(context, sizeof *dust + bytes, NULL);
    if (!dust)
        return NULL;
    dust->starts[VX_FACES] = count;
    for (unsigned face = 0, next = 0; face < VX_FACES; face++) {
        dust->starts[face] = next;
        for (unsigned octant = 0; octant < VX_DUST_CHUNKS; octant++)
            if (meshes[octant])
                next = grind(meshes[octant], octant, face, dust, next);
    }
    return dust;
}
