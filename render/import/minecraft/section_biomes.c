#include "render/import/minecraft/section_biomes.h"

#include "render/import/blocks/biome.h"
#include "render/import/minecraft/packed_indices.h"
#include "render/world/row.h"

enum {
    BIOME_CUBES = 64,        /* A section has a biome for each cube of 4 x 4 x 4 blocks. */
    TALL_BIOME_COUNT = 1536, /* A chunk of 1.17 that starts at y = -64 has so many biomes. */
    TALL_SECTIONS_BELOW = 4,
};

static vx_status read_named_biomes(vx_section *section, const vx_nbt *biomes)
{
    const vx_nbt *names = vx_nbt_get(biomes, "palette", VX_NBT_LIST);
    const vx_nbt *longs = vx_nbt_get(biomes, "data", VX_NBT_LONGS);
    vx_biome palette[BIOME_CUBES] = {0};
    size_t count = 0;
    VX_NBT_EACH(name, names)
        if (count < BIOME_CUBES)
            VX_TRY(vx_block_cache_biome(section->context, section->cache, vx_nbt_bytes(name),
                                        &palette[count++]));

    uint16_t indices[BIOME_CUBES] = {0};
    if (longs && count > 1)
        vx_unpack_indices(longs, vx_palette_bits(count, 1), BIOME_CUBES, indices);
    for (size_t i = 0; i < BIOME_CUBES; i++)
        section->biomes[i] = palette[indices[i] % BIOME_CUBES];
    return VX_OK;
}

/* Until 1.14 a chunk has a biome number for each column, and then one for each cube. */
static void read_numbered_biomes(vx_section *section, const vx_nbt *numbers)
{
    int64_t count = (int64_t)vx_nbt_numbers(numbers), first = 0, used = VX_CHUNK_ROWS;
    section->biomes_by_column = count == VX_CHUNK_ROWS;
    if (!section->biomes_by_column) {
        if (count < BIOME_CUBES)
            return;
        used = BIOME_CUBES;
        first = (section->y + (count == TALL_BIOME_COUNT ? TALL_SECTIONS_BELOW : 0)) * used;
        first = first < 0 ? 0 : first > count - used ? count - used : first;
    }
    for (int64_t i = 0; i < used; i++) {
        int id = (int)vx_nbt_number_at(numbers, (size_t)(first + i));
        section->biomes[i] = vx_biome_from_legacy(numbers->width == 1 ? id & UINT8_MAX : id);
    }
}

vx_status vx_section_read_biomes(vx_section *section, bool *differ)
{
    *differ = false;
    memset(section->biomes, 0, sizeof section->biomes);
    section->biomes_by_column = false;
    if (!section->palette.tinted)
        return VX_OK;
    const vx_nbt *named = vx_nbt_get(section->tag, "biomes", VX_NBT_COMPOUND);
    if (named)
        VX_TRY(read_named_biomes(section, named));
    else
        read_numbered_biomes(section, vx_nbt_find(section->level, "Biomes"));
    size_t count = section->biomes_by_column ? VX_CHUNK_ROWS : BIOME_CUBES;
    *differ = memcmp(section->biomes, section->biomes + 1, count - 1) != 0;
    return VX_OK;
}

vx_biome vx_section_biome_at(const vx_section *section, unsigned cell)
{
    unsigned x = cell % 16, z = cell / 16 % 16, y = cell / 256;
    return section->biomes[section->biomes_by_column ? z * 16 + x : y / 4 * 16 + z / 4 * 4 + x / 4];
}

/* Spreads the biomes at one height over the section's layer. Returns whether that changed. */
static bool move_layer_to(vx_section *section, unsigned y)
{
    if (section->biomes_by_column)
        return vx_biome_layer_set(&section->layer, section->biomes);
    vx_biome biomes[VX_CHUNK_ROWS];
    for (size_t z = 0; z < VX_CHUNK_SIDE; z++) {
        const vx_row cubes = vx_row_load(section->biomes + y / 4 * 16 + z / 4 * 4, 0);
        const vx_row pairs = vx_row_zip_low(cubes, cubes);
        vx_row_store(biomes, z, vx_row_zip_low(pairs, pairs));
    }
    return vx_biome_layer_set(&section->layer, biomes);
}

static vx_status check_indices(const vx_section *section)
{
    const vx_palette *palette = &section->palette;
    vx_row_pairs beyond = {0};
    for (size_t row = 0; row < VX_CHUNK_CELLS / 8; row++)
        beyond |= (vx_row_pairs)((vx_row_pairs)vx_row_load(section->cells, row) >=
                                 (uint16_t)palette->count);
    for (unsigned cell = 0; cell < VX_CHUNK_CELLS && vx_row_any((vx_row)beyond); cell++)
        if (section->cells[cell] >= palette->count)
            return vx_palette_refuse_index(section->context, palette, section->cells[cell]);
    return VX_OK;
}

/* Finds the entry of a tinted block at one place of the layer, and adds it if it is new. */
static vx_status tint_cell(vx_section *section, unsigned place, vx_section_materials *materials,
                           uint16_t *entry)
{
    vx_material_id id;
    VX_TRY(vx_blended_material(section->context, section->cache, section->palette.kinds[*entry],
                               &section->layer, place, &id));
    if (id == materials->ids[*entry])
        return VX_OK;
    size_t index = section->palette.count;
    while (index < materials->count && materials->ids[index] != id)
        index++;
    materials->ids[index] = id;
    materials->count += index == materials->count;
    *entry = (uint16_t)index;
    return VX_OK;
}

/* Tints a layer's cells. A cell that holds the same block as the one under it takes that one's
 * entry. `under` has those blocks, and gets this layer's. */
static vx_status tint_layer(vx_section *section, uint16_t *cells, uint16_t *under,
                            vx_section_materials *materials)
{
    enum { STEP = sizeof(vx_row) / sizeof *cells };
    for (unsigned first = 0; first < VX_CHUNK_ROWS; first += STEP) {
        const vx_row own = vx_row_load(cells + first, 0);
        const vx_row same =
            (vx_row)((vx_row_pairs)own == (vx_row_pairs)vx_row_load(under + first, 0));
        vx_row_store(under + first, 0, own);
        if (vx_row_any(same))
            vx_row_store(cells + first, 0,
                         (vx_row_load(cells + first - VX_CHUNK_ROWS, 0) & same) | (own & ~same));
        for (unsigned left = ~(unsigned)vx_row_bits(same) & 0x5555; left; left &= left - 1) {
            const unsigned place = first + (unsigned)__builtin_ctz(left) / 2;
            if (section->palette.kinds[cells[place]]->variant_mask)
                VX_TRY(tint_cell(section, place, materials, &cells[place]));
        }
    }
    return VX_OK;
}

vx_status vx_section_split_by_biome(vx_section *section, vx_section_materials *materials)
{
    VX_TRY(check_indices(section));
    uint16_t under[VX_CHUNK_ROWS];
    for (unsigned y = 0; y < VX_CHUNK_SIDE; y++) {
        if (y % 4 == 0 && (move_layer_to(section, y) || y == 0))
            memset(under, UINT8_MAX, sizeof under);
        if (section->layer.has_border || section->layer.biomes[0] != section->biomes[0])
            VX_TRY(tint_layer(section, section->cells + y * VX_CHUNK_ROWS, under, materials));
    }
    return VX_OK;
}
