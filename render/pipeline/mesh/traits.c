#include "render/pipeline/mesh/traits.h"

#include "render/base/hash.h"

/* A game's water is many materials, one for each level and biome, and they must all merge into one
 * body. */
static uint32_t group_of(const vx_material *material, const vx_traits *traits)
{
    if (traits->liquid)
        return traits->translucent ? 2 : 4;
    if (!traits->translucent)
        return 0;
    return (uint32_t)vx_hash_bytes(0, material->name, strlen(material->name)) | 1;
}

vx_traits vx_traits_of(const vx_material *material, bool shaped)
{
    if (material->hidden)
        return (vx_traits){.fill = VX_FILL_NOTHING};
    vx_traits traits = {.fill = VX_FILL_SOLID};
    if (shaped) {
        traits.shape = material->shape;
        traits.translucent = material->opacity < 1;
        traits.liquid = vx_shape_is_liquid(material->shape);
        traits.cutout = vx_has_holes(material);
        traits.group = group_of(material, &traits);
        if (material->shape.kind != VX_SHAPE_CUBE)
            traits.fill = VX_FILL_SHAPED;
        else if (traits.translucent || traits.cutout)
            traits.fill = VX_FILL_CLEAR;
    }
    traits.signature =
        vx_hash_bytes((uint64_t)traits.group << 8 | (unsigned)traits.cutout << 4 | traits.fill,
                      &traits.shape, sizeof traits.shape);
    return traits;
}

const uint16_t *vx_neighbour_cells(const vx_neighbourhood *neighbourhood, const int step[3],
                                   int reach, unsigned classes, vx_cell_set *room)
{
    static const uint16_t none[VX_CHUNK_ROWS];
    const vx_chunk *chunk = vx_path_chunk(&neighbourhood->path, step);
    if (!chunk)
        return none;
    bool chosen[VX_CHUNK_CELLS], some = false, all = true;
    for (size_t i = 0; i < chunk->palette_size; i++) {
        chosen[i] = vx_class_of(&neighbourhood->traits[chunk->palette[i]]) & classes;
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
