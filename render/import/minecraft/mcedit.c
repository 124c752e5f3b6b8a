/* MCEdit schematics (.schematic): numeric block ids, from before Minecraft 1.13. */
#include "render/import/minecraft/schematic.h"

enum { FIRST_MOD_ID = 256 };

typedef struct mcedit {
    vx_schematic *schematic;
    vx_bytes blocks, data;
    vx_bytes high_bits;    /* bits 8 to 11 of the ids, two cells a byte; may end early */
    bool even_cell_high;   /* MCEdit's order of those two; WorldEdit's is the other */
    const vx_nbt *mapping; /* name -> id in the world that it was saved from; may be NULL */
} mcedit;

static unsigned block_id(const mcedit *file, uint64_t cell, bool even_cell_high)
{
    if (cell / 2 >= file->high_bits.size)
        return file->blocks.data[cell];
    unsigned shift = (cell % 2 == 0) == even_cell_high ? 4 : 0;
    return ((unsigned)file->high_bits.data[cell / 2] >> shift & 15) << 8 | file->blocks.data[cell];
}

/* Read in the wrong order, high bits land on their neighbours: on air, which makes an id whose
 * low byte is 0, or on other blocks, which makes ids that the right order lacks. */
static uint64_t count_oddities(const mcedit *file, uint64_t cells, bool even_cell_high)
{
    bool seen[VX_LEGACY_IDS] = {false};
    uint64_t oddities = 0;
    for (uint64_t cell = 0; cell < cells; cell++) {
        unsigned id = block_id(file, cell, even_cell_high);
        oddities += !seen[id];
        oddities += id >= FIRST_MOD_ID && id % 256 == 0;
        seen[id] = true;
    }
    return oddities;
}

static vx_status find_kind(const mcedit *file, unsigned id, unsigned data, vx_block_kind **kind)
{
    vx_schematic *schematic = file->schematic;
    VX_TRY(vx_poll(schematic->context));
    VX_NBT_EACH(entry, file->mapping) {
        int64_t mapped;
        /* The game's own ids never move, and only they say what the data value means. */
        if (vx_nbt_number(entry, &mapped) && mapped == id &&
            (id >= FIRST_MOD_ID || !vx_bytes_start_with(vx_nbt_name(entry), "minecraft:")))
            return vx_kind_of_text(schematic->context, &schematic->cache, vx_nbt_name(entry), kind);
    }
    return vx_kind_of_number(schematic->context, &schematic->cache, id, data, kind);
}

static vx_status read_cells(void *source, uint64_t first, size_t count, vx_material_id *cells)
{
    const mcedit *file = source;
    for (size_t i = 0; i < count; i++) {
        unsigned id = block_id(file, first + i, file->even_cell_high);
        unsigned data = file->data.size ? file->data.data[first + i] % VX_LEGACY_VARIANTS : 0;
        unsigned index = id * VX_LEGACY_VARIANTS + data;
        vx_block_kind **kind = &file->schematic->palette.kinds[index];
        if (!*kind)
            VX_TRY(find_kind(file, id, data, kind));
        VX_TRY(vx_schematic_material(file->schematic, index, 0, &cells[i]));
    }
    return VX_OK;
}

static vx_status read_document(vx_schematic *schematic)
{
    vx_context *context = schematic->context;
    const vx_nbt *root = schematic->root, *blocks;
    vx_volume volume;
    uint64_t cells;
    VX_TRY(vx_schematic_sides(context, root, &volume, &cells));
    VX_TRY(vx_nbt_require(context, root, "Blocks", VX_NBT_BYTES, &blocks));
    mcedit file = {
        .schematic = schematic,
        .blocks = vx_nbt_bytes(blocks),
        .data = vx_nbt_bytes(vx_nbt_find(root, "Data")),
        .high_bits = vx_nbt_bytes(vx_nbt_find(root, "AddBlocks")),
        .mapping = vx_nbt_get(root, "SchematicaMapping", VX_NBT_COMPOUND),
    };
    VX_TRY(vx_volume_expect(context, &volume, "Blocks", file.blocks.size, cells));
    if (file.data.size > 0)
        VX_TRY(vx_volume_expect(context, &volume, "Data", file.data.size, cells));
    if (file.high_bits.size > 0 && file.blocks.size > 0)
        file.even_cell_high =
            count_oddities(&file, cells, true) < count_oddities(&file, cells, false);

    vx_bytes edition = vx_nbt_bytes(vx_nbt_find(root, "Materials"));
    if (vx_bytes_are(edition, "Classic") || vx_bytes_are(edition, "Pocket"))
        vx_warn(context,
                "its blocks are numbered for Minecraft %.*s and read as Java Edition's, so some "
                "may look wrong",
                (int)edition.size, (const char *)edition.data);

    VX_TRY(vx_palette_reset(context, &schematic->palette, VX_LEGACY_IDS * VX_LEGACY_VARIANTS));
    return vx_volume_read(schematic->reading, &volume, read_cells, &file);
}

/* A Sponge schematic shares `Width`, so its format is tried first. */
static bool recognizes(vx_bytes head)
{
    static const vx_nbt_key keys[] = {
        {"Blocks", VX_NBT_BYTES}, {"Materials", VX_NBT_STRING}, {"Width", VX_NBT_SHORT}};
    return vx_nbt_root_has(head, VX_NBT_JAVA, keys, VX_COUNT(keys));
}

static vx_status read_file(const vx_reading *reading)
{
    return vx_schematic_read(reading, VX_NBT_JAVA, read_document);
}

const vx_format vx_format_schematic = {
    .name = "schematic",
    .title = "MCEdit .schematic file",
    .extensions = {".schematic"},
    .recognizes = recognizes,
    .read = read_file,
};
