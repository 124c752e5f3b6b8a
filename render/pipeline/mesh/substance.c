#include "render/pipeline/mesh/substance.h"

#include "render/base/hash.h"

/* A game's water is many materials, one a level and biome, and all of them run together. */
static uint32_t kin_of(const vx_material *material, const vx_substance *substance)
{
    if (substance->liquid)
        return substance->translucent ? 2 : 4;
    if (!substance->translucent)
        return 0;
    return (uint32_t)vx_hash_bytes(0, material->name, strlen(material->name)) | 1;
}

vx_substance vx_substance_of(const vx_material *material, bool shaped)
{
    if (material->hidden)
        return (vx_substance){.fill = VX_FILL_NOTHING};
    vx_substance substance = {.fill = VX_FILL_SOLID};
    if (shaped) {
        substance.shape = material->shape;
        substance.translucent = material->opacity < 1;
        substance.liquid = vx_shape_is_liquid(material->shape);
        substance.kin = kin_of(material, &substance);
        if (material->shape.kind != VX_SHAPE_CUBE)
            substance.fill = VX_FILL_SHAPED;
        else if (substance.translucent)
            substance.fill = VX_FILL_CLEAR;
    }
    substance.signature = vx_hash_bytes((uint64_t)substance.kin << 8 | substance.fill,
                                        &substance.shape, sizeof substance.shape);
    return substance;
}

const vx_chunk *vx_site_neighbour(const vx_site *site, const int step[3])
{
    if (!step[0] && !step[1] && !step[2])
        return site->chunk;
    return vx_world_chunk(site->world, site->at[0] + step[0], site->at[1] + step[1],
                          site->at[2] + step[2]);
}

static void remove_unsolid(const vx_site *site, const vx_chunk *chunk, const int step[3], int reach,
                           vx_cell_set *solids)
{
    unsigned low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = step[axis] < 0 ? (unsigned)(VX_CHUNK_SIDE - reach) : 0;
        high[axis] = step[axis] > 0 ? (unsigned)reach : VX_CHUNK_SIDE;
    }
    unsigned columns = (1u << high[0]) - (1u << low[0]);
    for (unsigned y = low[1]; y < high[1]; y++)
        for (unsigned z = low[2]; z < high[2]; z++) {
            unsigned row = y * VX_CHUNK_SIDE + z, kept = 0;
            for (unsigned rest = solids->rows[row] & columns; rest; rest &= rest - 1) {
                unsigned x = (unsigned)__builtin_ctz(rest);
                vx_material_id material = vx_chunk_cell(chunk, vx_cell_index(x, y, z));
                kept |= (unsigned)(site->substances[material].fill == VX_FILL_SOLID) << x;
            }
            solids->rows[row] = (uint16_t)kept;
        }
}

void vx_site_solids(const vx_site *site, const int step[3], int reach, vx_cell_set *solids)
{
    const vx_chunk *chunk = vx_site_neighbour(site, step);
    bool some_solid = false, some_other = false;
    for (size_t i = 0; chunk && i < chunk->palette_size; i++) {
        bool solid = site->substances[chunk->palette[i]].fill == VX_FILL_SOLID;
        some_solid |= solid;
        some_other |= !solid && chunk->palette[i] != VX_AIR;
    }
    if (!some_solid) {
        memset(solids, 0, sizeof *solids);
        return;
    }
    memcpy(solids->rows, chunk->filled, sizeof solids->rows);
    if (some_other)
        remove_unsolid(site, chunk, step, reach, solids);
}
