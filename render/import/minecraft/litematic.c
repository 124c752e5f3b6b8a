/* Reads Litematica schematics (.litematic). A file has named regions, each with its own palette. */
#include "render/import/minecraft/block_entities.h"
#include "render/import/minecraft/schematic.h"

enum { LEAST_BITS = 2, LONGEST_NAME_QUOTED = 64 };

typedef struct region_cells {
    vx_schematic *schematic;
    const vx_nbt *states;
    unsigned bits;
} region_cells;

static vx_status read_cells(void *source, uint64_t first, size_t count, vx_material_id *cells)
{
    const region_cells *region = source;
    for (size_t i = 0; i < count; i++) {
        uint64_t index = vx_spanning_index(region->states, region->bits, first + i);
        VX_TRY(vx_schematic_material(region->schematic, index, 0, &cells[i]));
    }
    return VX_OK;
}

static vx_status read_region(vx_schematic *schematic, const vx_nbt *tag)
{
    vx_context *context = schematic->context;
    vx_volume volume = {.order = VX_JAVA_YZX};
    VX_TRY(vx_schematic_vector(context, tag, "Position", volume.origin));
    VX_TRY(vx_schematic_vector(context, tag, "Size", volume.size));
    /* A negative size extends backwards from the position, but the cells still start at the low
     * corner. */
    for (int axis = 0; axis < 3; axis++) {
        if (volume.size[axis] < 0) {
            volume.origin[axis] += volume.size[axis] + 1;
            volume.size[axis] = -volume.size[axis];
        }
    }

    region_cells region = {.schematic = schematic};
    const vx_nbt *entries;
    uint64_t cells;
    VX_TRY(vx_volume_cells(context, &volume, &cells));
    VX_TRY(vx_nbt_require(context, tag, "BlockStatePalette", VX_NBT_LIST, &entries));
    VX_TRY(vx_nbt_require(context, tag, "BlockStates", VX_NBT_LONGS, &region.states));
    VX_TRY(vx_palette_read(context, &schematic->cache, entries, &schematic->palette));
    VX_TRY(vx_palette_detect_old_names(context, &schematic->cache, &schematic->palette,
                                       vx_nbt_find(schematic->root, "MinecraftDataVersion")));
    region.bits = vx_palette_bits(schematic->palette.count, LEAST_BITS);
    VX_TRY(vx_volume_expect(context, &volume, "BlockStates", region.states->count,
                            (cells * region.bits + 63) / 64));
    VX_TRY(vx_volume_read(schematic->job, &volume, read_cells, &region));
    return vx_apply_block_entities(schematic, vx_nbt_find(tag, "TileEntities"), volume.origin);
}

static vx_status read_document(vx_schematic *schematic)
{
    const vx_nbt *regions;
    VX_TRY(
        vx_nbt_require(schematic->context, schematic->root, "Regions", VX_NBT_COMPOUND, &regions));
    VX_NBT_EACH(tag, regions) {
        vx_status status = read_region(schematic, tag);
        if (status == VX_INVALID)
            vx_explain(schematic->context, "region \"%.*s\"",
                       tag->name_size < LONGEST_NAME_QUOTED ? tag->name_size : LONGEST_NAME_QUOTED,
                       (const char *)tag->name);
        VX_TRY(status);
        VX_TRY(vx_poll(schematic->context));
    }
    return VX_OK;
}

static bool recognizes(vx_bytes head)
{
    static const vx_nbt_key keys[] = {{"Regions", VX_NBT_COMPOUND},
                                      {"MinecraftDataVersion", VX_NBT_INT}};
    return vx_nbt_root_has(head, VX_NBT_JAVA, keys, VX_COUNT(keys));
}

static vx_status read_file(const vx_import_job *job)
{
    return vx_schematic_read(job, VX_NBT_JAVA, read_document);
}

const vx_format vx_format_litematic = {
    .name = "litematic",
    .title = "Litematica .litematic file",
    .extensions = {".litematic"},
    .recognizes = recognizes,
    .read = read_file,
};
