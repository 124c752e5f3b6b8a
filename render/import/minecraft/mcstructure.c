/* Reads the files that Bedrock Edition's structure blocks export (.mcstructure). */
#include "render/import/minecraft/schematic.h"

enum { NO_BLOCK = -1 };

typedef struct block_layer {
    vx_schematic *schematic;
    const vx_nbt *indices;
} block_layer;

static vx_status read_cells(void *source, uint64_t first, size_t count, vx_material_id *cells)
{
    const block_layer *layer = source;
    for (size_t i = 0; i < count; i++) {
        int64_t index = vx_nbt_number_at(layer->indices, first + i);
        cells[i] = VX_AIR;
        if (index != NO_BLOCK)
            VX_TRY(vx_schematic_material(layer->schematic, (uint64_t)index, 0, &cells[i]));
    }
    return VX_OK;
}

static vx_status read_document(vx_schematic *schematic)
{
    vx_context *context = schematic->context;
    vx_volume volume = {.order = VX_BEDROCK_XYZ};
    uint64_t cells;
    const vx_nbt *structure, *layers;
    VX_TRY(vx_schematic_vector(context, schematic->root, "size", volume.size));
    VX_TRY(vx_volume_cells(context, &volume, &cells));
    VX_TRY(vx_nbt_require(context, schematic->root, "structure", VX_NBT_COMPOUND, &structure));
    VX_TRY(vx_nbt_require(context, structure, "block_indices", VX_NBT_LIST, &layers));

    /* Only the first layer is read. The second holds the water around waterlogged blocks. */
    block_layer layer = {schematic, vx_nbt_first(layers)};
    VX_TRY(
        vx_volume_expect(context, &volume, "block_indices", vx_nbt_numbers(layer.indices), cells));

    /* A structure without blocks has no palette. */
    const vx_nbt *palette = vx_nbt_find(vx_nbt_find(structure, "palette"), "default");
    VX_TRY(vx_palette_read(context, &schematic->cache,
                           vx_nbt_get(palette, "block_palette", VX_NBT_LIST), &schematic->palette));
    return vx_volume_read(schematic->job, &volume, read_cells, &layer);
}

static bool recognizes(vx_bytes head)
{
    static const vx_nbt_key keys[] = {{"format_version", VX_NBT_INT},
                                      {"structure", VX_NBT_COMPOUND}};
    return vx_nbt_root_has(head, VX_NBT_BEDROCK, keys, VX_COUNT(keys));
}

static vx_status read_file(const vx_import_job *job)
{
    return vx_schematic_read(job, VX_NBT_BEDROCK, read_document);
}

const vx_format vx_format_mcstructure = {
    .name = "mcstructure",
    .title = "Bedrock .mcstructure file",
    .extensions = {".mcstructure"},
    .recognizes = recognizes,
    .read = read_file,
};
