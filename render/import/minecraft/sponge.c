/* Reads Sponge schematics (.schem) of versions 1 to 3, which WorldEdit saves. */
#include "render/base/memory.h"
#include "render/import/minecraft/block_entities.h"
#include "render/import/minecraft/schematic.h"

enum { MAX_PALETTE_INDEX = 1 << 20, MAX_VARINT_BITS = 35, CELLS_A_POLL = 1 << 20 };

typedef struct sponge_file {
    vx_schematic *schematic;
    vx_cursor blocks;
    vx_biome *biomes;   /* These cover one layer or all cells. This is NULL if there are none. */
    size_t biome_count; /* A cell's biome is at its number modulo this. */
} sponge_file;

static uint64_t read_varint(vx_cursor *cursor)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < MAX_VARINT_BITS; shift += 7) {
        uint8_t byte = vx_cursor_u8(cursor);
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    vx_cursor_fail(cursor, "an index is longer than five bytes, so the file is damaged");
    return 0;
}

/* A palette maps names to indices, which may have gaps. This finds the highest index plus one. */
static vx_status palette_size(vx_context *context, const vx_nbt *names, size_t *size)
{
    *size = 0;
    VX_NBT_EACH(entry, names) {
        int64_t index;
        if (!vx_nbt_number(entry, &index) || index < 0 || index > MAX_PALETTE_INDEX)
            return vx_fail(context, VX_INVALID,
                           "a palette's index is no number from 0 to %d, so the file is damaged",
                           MAX_PALETTE_INDEX);
        if ((size_t)index >= *size)
            *size = (size_t)index + 1;
    }
    return VX_OK;
}

static vx_status read_palette(vx_schematic *schematic, const vx_nbt *names)
{
    vx_palette *palette = &schematic->palette;
    size_t size;
    VX_TRY(palette_size(schematic->context, names, &size));
    VX_TRY(vx_palette_reset(schematic->context, palette, size));
    VX_NBT_EACH(entry, names) {
        vx_cached_block **kind = &palette->kinds[vx_nbt_number_at(entry, 0)];
        VX_TRY(vx_block_of_text(schematic->context, &schematic->cache, vx_nbt_name(entry), kind));
        palette->tinted |= (*kind)->variant_mask != 0;
        VX_TRY(vx_poll(schematic->context));
    }
    return VX_OK;
}

/* Biomes only tint, so a cell whose biome is missing gets the default and is no error. */
static vx_status read_biomes(sponge_file *sponge, const vx_nbt *names, const vx_nbt *data,
                             size_t count)
{
    vx_context *context = sponge->schematic->context;
    if (!names || !data || count == 0 || !sponge->schematic->palette.tinted)
        return VX_OK;
    size_t size;
    VX_TRY(palette_size(context, names, &size));
    vx_biome *by_index = vx_alloc_zeroed(context, size, sizeof *by_index);
    sponge->biomes = by_index ? vx_alloc_zeroed(context, count, sizeof(vx_biome)) : NULL;
    sponge->biome_count = count;
    vx_status status = sponge->biomes ? VX_OK : VX_NO_MEMORY;
    for (const vx_nbt *entry = vx_nbt_first(names); entry && status == VX_OK;
         entry = vx_nbt_next(names, entry)) {
        status = vx_block_cache_biome(context, &sponge->schematic->cache, vx_nbt_name(entry),
                                      &by_index[vx_nbt_number_at(entry, 0)]);
        if (status == VX_OK)
            status = vx_poll(context);
    }
    vx_cursor cursor = {.bytes = vx_nbt_bytes(data)};
    for (size_t i = 0; i < count && vx_cursor_left(&cursor) > 0 && status == VX_OK; i++) {
        uint64_t index = read_varint(&cursor);
        sponge->biomes[i] = index < size ? by_index[index] : 0;
        if (i % CELLS_A_POLL == 0)
            status = vx_poll(context);
    }
    vx_free(by_index);
    return status;
}

static vx_status read_cells(void *source, uint64_t first, size_t count, vx_material_id *cells)
{
    sponge_file *sponge = source;
    for (size_t i = 0; i < count; i++) {
        uint64_t index = read_varint(&sponge->blocks);
        VX_TRY(sponge->blocks.status);
        vx_biome biome = sponge->biomes ? sponge->biomes[(first + i) % sponge->biome_count] : 0;
        VX_TRY(vx_schematic_material(sponge->schematic, index, biome, &cells[i]));
    }
    return VX_OK;
}

static vx_status read_document(vx_schematic *schematic)
{
    vx_context *context = schematic->context;
    const vx_nbt *inner = vx_nbt_get(schematic->root, "Schematic", VX_NBT_COMPOUND);
    const vx_nbt *top = inner ? inner : schematic->root;
    vx_volume volume;
    uint64_t cells;
    VX_TRY(vx_schematic_sides(context, top, &volume, &cells));

    /* Version 3 has the blocks in a compound of their own, which it may leave out. */
    const vx_nbt *blocks = vx_nbt_get(top, "Blocks", VX_NBT_COMPOUND), *names, *data;
    if (inner && !vx_nbt_find(top, "Blocks") && !vx_nbt_find(top, "BlockData"))
        return VX_OK;
    const char *data_key = blocks ? "Data" : "BlockData";
    VX_TRY(vx_nbt_require(context, blocks ? blocks : top, "Palette", VX_NBT_COMPOUND, &names));
    VX_TRY(vx_nbt_require(context, blocks ? blocks : top, data_key, VX_NBT_BYTES, &data));
    VX_TRY(vx_volume_expect(context, &volume, data_key, data->count, cells));
    VX_TRY(read_palette(schematic, names));
    VX_TRY(vx_palette_detect_old_names(context, &schematic->cache, &schematic->palette,
                                       vx_nbt_find(top, "DataVersion")));

    sponge_file sponge = {schematic, {.context = context, vx_nbt_bytes(data), data_key}, NULL, 0};
    const vx_nbt *biomes = vx_nbt_get(top, "Biomes", VX_NBT_COMPOUND);
    size_t columns = cells ? cells / (uint64_t)volume.size[1] : 0;
    vx_status status = read_biomes(
        &sponge,
        vx_nbt_get(biomes ? biomes : top, biomes ? "Palette" : "BiomePalette", VX_NBT_COMPOUND),
        biomes ? vx_nbt_find(biomes, "Data") : vx_nbt_find(top, "BiomeData"),
        biomes ? cells : columns);
    if (status == VX_OK)
        status = vx_volume_read(schematic->job, &volume, read_cells, &sponge);
    vx_free(sponge.biomes);
    VX_TRY(status);
    const vx_nbt *entities = vx_nbt_find(blocks ? blocks : top, "BlockEntities");
    return vx_apply_block_entities(
        schematic, entities ? entities : vx_nbt_find(top, "TileEntities"), volume.origin);
}

static bool recognizes(vx_bytes head)
{
    static const vx_nbt_key keys[] = {{"Schematic", VX_NBT_COMPOUND},
                                      {"Blocks", VX_NBT_COMPOUND},
                                      {"Palette", VX_NBT_COMPOUND},
                                      {"PaletteMax", VX_NBT_INT},
                                      {"BlockData", VX_NBT_BYTES}};
    return vx_nbt_root_has(head, VX_NBT_JAVA, keys, VX_COUNT(keys));
}

static vx_status read_file(const vx_import_job *job)
{
    return vx_schematic_read(job, VX_NBT_JAVA, read_document);
}

const vx_format vx_format_schem = {
    .name = "schem",
    .title = "Sponge .schem file",
    .extensions = {".schem"},
    .recognizes = recognizes,
    .read = read_file,
};
