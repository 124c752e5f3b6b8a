#include "render/pipeline/mesh/substance.h"

#include "render/base/hash.h"

/* A game's water is many materials, one for each level and biome, and they must all merge into one
 * body. */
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
        substance.cutout = vx_has_holes(material);
        substance.kin = kin_of(material, &substance);
        if (material->shape.kind != VX_SHAPE_CUBE)
            substance.fill = VX_FILL_SHAPED;
        else if (substance.translucent || substance.cutout)
            substance.fill = VX_FILL_CLEAR;
    }
    substance.signature = vx_hash_bytes((uint64_t)substance.kin << 8 |
                                            (unsigned)substance.cutout << 4 | substance.fill,
                                        &substance.shape, sizeof substance.shape);
    return substance;
}

const uint16_t *vx_site_cells(const vx_site *site, const int step[3], int reach, unsigned sorts,
                              vx_cell_set *room)
{
    static const uint16_t none[VX_CHUNK_ROWS];
    const vx_chunk *chunk = vx_path_chunk(&site->path, step);
    if (!chunk)
        return none;
    bool chosen[VX_CHUNK_CELLS], some = false, all = true;
    for (size_t i = 0; i < chunk->palette_size; i++) {
        chosen[i] = vx_sort_of(&site->substances[chunk->palette[i]]) & sorts;
        some |= chosen[i];
        all &= chosen[i] || chunk->palette[i] == VX_AIR;
    }
    if (!some || all)
        return some ? chunk->filled : none;
    unsigned first_layer = step[1] < 0 ? (unsigned)(VX_CHUNK_SIDE - reach) : 0;
    vx_chunk_select(chunk, chosen, first_layer, step[1] ? (unsigned)reach : VX_CHUNK_SIDE,
                    room->rows);
    return room->rows;
}
