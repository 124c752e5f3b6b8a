/* Reads MCEdit schematics (.schematic), which use the numeric block ids from before Minecraft
 * 1.13. */
#include <assert.h>

#include "render/import/minecraft/block_entities.h"
#include "render/import/minecraft/schematic.h"
#include "render/model/states/legacy.h"

enum { FIRST_MOD_ID = 256, TWELVE_BIT_IDS = 1 << 12, ALL_IDS = 1 << 16, CELLS_A_POLL = 1 << 20 };

/* How `AddBlocks` holds the bits of the ids from bit 8 up. It depends on the program that saved. */
typedef enum high_bit_layout {
    EVEN_CELL_LOW,  /* WorldEdit packs two cells in a byte. */
    EVEN_CELL_HIGH, /* MCEdit packs them in the other order. */
    WHOLE_BYTES,    /* Some versions of Schematica use a byte for each cell. */
} high_bit_layout;

typedef struct mcedit {
    vx_schematic *schematic;
    vx_bytes blocks, data;
    vx_bytes high_bits, top_bits; /* `AddBlocks` and `AddBlocks2`. Either may end early. */
    high_bit_layout layout;
    uint64_t layer_cells;
} mcedit;

static unsigned nibble(vx_bytes bytes, uint64_t cell, high_bit_layout layout)
{
    unsigned shift = (cell % 2 == 0) == (layout == EVEN_CELL_HIGH) ? 4 : 0;
    return cell / 2 < bytes.size ? (unsigned)bytes.data[cell / 2] >> shift & 15 : 0;
}

static unsigned block_id(const mcedit *file, uint64_t cell, high_bit_layout layout)
{
    assert(cell < file->blocks.size);
    unsigned high = layout == WHOLE_BYTES ? file->high_bits.data[cell]
                                          : nibble(file->top_bits, cell, layout) << 4 |
                                                nibble(file->high_bits, cell, layout);
    return high << 8 | file->blocks.data[cell];
}

static unsigned data_value(const mcedit *file, uint64_t cell)
{
    return file->data.size ? file->data.data[cell] % VX_LEGACY_VARIANTS : 0;
}

/* Read in the wrong order, high bits land on the neighbouring cell. On air that makes an id whose
 * low byte is 0, and on another block it makes one more distinct id. This counts both. */
static vx_status count_unlikely_ids(const mcedit *file, uint64_t cells, high_bit_layout layout,
                                    uint64_t *unlikely)
{
    bool seen[TWELVE_BIT_IDS] = {false};
    *unlikely = 0;
    for (uint64_t cell = 0; cell < cells; cell++) {
        unsigned id = block_id(file, cell, layout) % TWELVE_BIT_IDS;
        *unlikely += !seen[id];
        *unlikely += id >= FIRST_MOD_ID && id % 256 == 0;
        seen[id] = true;
        if (cell % CELLS_A_POLL == 0)
            VX_TRY(vx_poll(file->schematic->context));
    }
    return VX_OK;
}

static vx_status detect_layout(mcedit *file, uint64_t cells)
{
    /* Only WorldEdit writes these two keys. */
    if (file->high_bits.size == 0 || file->top_bits.size > 0 ||
        vx_nbt_find(file->schematic->root, "BlockMapping"))
        return VX_OK;
    uint64_t high_first, low_first;
    VX_TRY(count_unlikely_ids(file, cells, EVEN_CELL_HIGH, &high_first));
    VX_TRY(count_unlikely_ids(file, cells, EVEN_CELL_LOW, &low_first));
    file->layout = high_first < low_first ? EVEN_CELL_HIGH : EVEN_CELL_LOW;
    return VX_OK;
}

/* Reads a compound that maps block names to the ids that they had in the source world. */
static vx_status read_id_names(vx_schematic *schematic, const char *key)
{
    const vx_nbt *mapping = vx_nbt_get(schematic->root, key, VX_NBT_COMPOUND);
    VX_NBT_EACH(entry, mapping) {
        int64_t id;
        if (vx_nbt_number(entry, &id))
            VX_TRY(vx_block_cache_name_id(schematic->context, &schematic->cache,
                                          entry->type == VX_NBT_SHORT ? id & UINT16_MAX : id,
                                          vx_nbt_name(entry)));
    }
    return VX_OK;
}

static vx_status read_cells(void *source, uint64_t first, size_t count, vx_material_id *cells)
{
    const mcedit *file = source;
    vx_schematic *schematic = file->schematic;
    for (uint64_t cell = first; cell < first + count; cell++) {
        unsigned id = block_id(file, cell, file->layout), data = data_value(file, cell);
        if (data > 0) {
            uint64_t below = cell < file->layer_cells ? cell : cell - file->layer_cells;
            data = vx_legacy_data_above(id, data, block_id(file, below, file->layout),
                                        data_value(file, below));
        }
        unsigned index = id * VX_LEGACY_VARIANTS + data;
        vx_cached_block **kind = &schematic->palette.kinds[index];
        if (!*kind)
            VX_TRY(vx_block_of_number(schematic->context, &schematic->cache, id, data, kind));
        VX_TRY(vx_schematic_material(schematic, index, 0, cells++));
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
        .top_bits = vx_nbt_bytes(vx_nbt_find(root, "AddBlocks2")),
        .layer_cells = cells ? cells / (uint64_t)volume.size[1] : 0,
    };
    VX_TRY(vx_volume_expect(context, &volume, "Blocks", file.blocks.size, cells));
    if (file.data.size > 0)
        VX_TRY(vx_volume_expect(context, &volume, "Data", file.data.size, cells));
    if (cells > 2 && file.high_bits.size == cells)
        file.layout = WHOLE_BYTES;
    else
        VX_TRY(detect_layout(&file, cells));
    VX_TRY(read_id_names(schematic, "BlockMapping"));
    VX_TRY(read_id_names(schematic, "SchematicaMapping"));

    vx_bytes edition = vx_nbt_bytes(vx_nbt_find(root, "Materials"));
    if (vx_bytes_are(edition, "Classic") || vx_bytes_are(edition, "Pocket"))
        vx_warn(context,
                "its blocks are numbered for Minecraft %.*s and read as Java Edition's, so some "
                "may look wrong",
                (int)edition.size, (const char *)edition.data);

    size_t ids = file.layout == WHOLE_BYTES || file.top_bits.size > 0 ? ALL_IDS : TWELVE_BIT_IDS;
    VX_TRY(vx_palette_reset(context, &schematic->palette, ids * VX_LEGACY_VARIANTS));
    VX_TRY(vx_volume_read(schematic->job, &volume, read_cells, &file));
    return vx_apply_block_entities(schematic, vx_nbt_find(root, "TileEntities"), volume.origin);
}

/* A Sponge schematic has `Width` too, so the table of formats tries Sponge first. */
static bool recognizes(vx_bytes head)
{
    static const vx_nbt_key keys[] = {
        {"Blocks", VX_NBT_BYTES}, {"Materials", VX_NBT_STRING}, {"Width", VX_NBT_SHORT}};
    return vx_nbt_root_has(head, VX_NBT_JAVA, keys, VX_COUNT(keys));
}

static vx_status read_file(const vx_import_job *job)
{
    return vx_schematic_read(job, VX_NBT_JAVA, read_document);
}

const vx_format vx_format_schematic = {
    .name = "schematic",
    .title = "MCEdit .schematic file",
    .extensions = {".schematic"},
    .recognizes = recognizes,
    .read = read_file,
};
