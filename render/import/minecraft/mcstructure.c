/* Reads the files that Bedrock Edition's structure blocks export (.mcstructure). */
#include <stdio.h>
#include <stdlib.h>

#include "render/base/word_list.h"
#include "render/import/minecraft/block_entities.h"
#include "render/import/minecraft/schematic.h"

enum { NO_BLOCK = -1 };

typedef struct block_layer {
    vx_schematic *schematic;
    const vx_nbt *indices;
    const vx_nbt *second; /* holds the water around waterlogged blocks; may be NULL */
} block_layer;

static bool is_flooded(const block_layer *layer, uint64_t cell)
{
    const vx_palette *palette = &layer->schematic->palette;
    uint64_t index = cell < vx_nbt_numbers(layer->second)
                         ? (uint64_t)vx_nbt_number_at(layer->second, cell)
                         : UINT64_MAX;
    return index < palette->count &&
           vx_name_matches(palette->kinds[index]->name, "*:water *:flowing_water");
}

static vx_status find_waterlogged(vx_schematic *schematic, uint64_t index, vx_material_id *id)
{
    vx_cached_block *kind = schematic->palette.kinds[index];
    VX_TRY(vx_block_cache_waterlog(schematic->context, &schematic->cache, &kind));
    return vx_block_material(schematic->context, &schematic->cache, kind, 0, id);
}

static vx_status read_cells(void *source, uint64_t first, size_t count, vx_material_id *cells)
{
    const block_layer *layer = source;
    for (size_t i = 0; i < count; i++) {
        int64_t index = vx_nbt_number_at(layer->indices, first + i);
        cells[i] = VX_AIR;
        if ((uint64_t)index < layer->schematic->palette.count && is_flooded(layer, first + i))
            VX_TRY(find_waterlogged(layer->schematic, (uint64_t)index, &cells[i]));
        else if (index != NO_BLOCK)
            VX_TRY(vx_schematic_material(layer->schematic, (uint64_t)index, 0, &cells[i]));
    }
    return VX_OK;
}

/* Each is named by the number of its cell. */
static vx_status read_block_entities(vx_schematic *schematic, const vx_nbt *list,
                                     const int64_t size[3])
{
    VX_NBT_EACH(entry, list) {
        char digits[16];
        snprintf(digits, sizeof digits, "%.*s", entry->name_size,
                 entry->name_size ? (const char *)entry->name : "");
        const int64_t cell = strtoll(digits, NULL, 10);
        const vx_nbt *entity = vx_nbt_find(entry, "block_entity_data");
        if (entity && cell >= 0 && size[1] > 0 && size[2] > 0 && cell / size[2] / size[1] < size[0])
            VX_TRY(vx_apply_block_entity(
                schematic,
                (int64_t[]){cell / size[2] / size[1], cell / size[2] % size[1], cell % size[2]},
                entity));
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

    block_layer layer = {schematic, vx_nbt_first(layers), NULL};
    layer.second = layer.indices ? vx_nbt_next(layers, layer.indices) : NULL;
    VX_TRY(
        vx_volume_expect(context, &volume, "block_indices", vx_nbt_numbers(layer.indices), cells));

    /* A structure without blocks has no palette. */
    const vx_nbt *palette = vx_nbt_find(vx_nbt_find(structure, "palette"), "default");
    VX_TRY(vx_palette_read(context, &schematic->cache,
                           vx_nbt_get(palette, "block_palette", VX_NBT_LIST), &schematic->palette));
    VX_TRY(vx_volume_read(schematic->job, &volume, read_cells, &layer));
    return read_block_entities(schematic, vx_nbt_find(palette, "block_position_data"), volume.size);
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
