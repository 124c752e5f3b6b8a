#include "render/import/bedrock/biomes.h"

#include "render/import/blocks/biome.h"

/* Java's names for the numbers that came after the editions had parted. The others are Java's. */
/* clang-format off */
static const char *const later_biomes[] = {
    [40] = "minecraft:warm_ocean", "minecraft:deep_warm_ocean", "minecraft:lukewarm_ocean",
    "minecraft:deep_lukewarm_ocean", "minecraft:cold_ocean", "minecraft:deep_cold_ocean",
    "minecraft:frozen_ocean", "minecraft:deep_frozen_ocean", "minecraft:bamboo_jungle",
    "minecraft:bamboo_jungle",
    [178] = "minecraft:soul_sand_valley", "minecraft:crimson_forest", "minecraft:warped_forest",
    "minecraft:basalt_deltas", "minecraft:jagged_peaks", "minecraft:frozen_peaks",
    "minecraft:snowy_slopes", "minecraft:grove", "minecraft:meadow", "minecraft:lush_caves",
    "minecraft:dripstone_caves", "minecraft:stony_peaks", "minecraft:deep_dark",
    "minecraft:mangrove_swamp", "minecraft:cherry_grove", "minecraft:pale_garden",
    "minecraft:sulfur_caves",
};
/* clang-format on */

static vx_biome biome_of(uint32_t number)
{
    if (number >= VX_COUNT(later_biomes))
        return 0;
    return later_biomes[number] ? vx_biome_from_name(later_biomes[number])
                                : vx_biome_from_legacy((int)number);
}

static bool read_columns(const vx_bedrock_biomes *stored, vx_biome biomes[VX_CHUNK_CELLS])
{
    bool differ = false;
    for (size_t column = 0; column < VX_CHUNK_ROWS; column++) {
        const uint8_t *number = stored->columns.data + column * stored->column_size;
        bool repeats = column > 0 && *number == *(number - stored->column_size);
        biomes[column] = repeats ? biomes[column - 1] : biome_of(*number);
        differ |= biomes[column] != biomes[0];
    }
    for (size_t cell = VX_CHUNK_ROWS; cell < VX_CHUNK_CELLS && differ; cell++)
        biomes[cell] = biomes[cell - VX_CHUNK_ROWS];
    return differ;
}

static bool read_layers(const vx_bedrock_biomes *stored, int32_t y, vx_biome biomes[VX_CHUNK_CELLS])
{
    enum { AS_BELOW = 255 };
    vx_cursor cursor = {.bytes = stored->layers};
    vx_bedrock_layer layer = {0};
    vx_bytes numbers = {0};
    bool is_above = true; /* The subchunk goes on with the top of a layer below it. */
    for (int32_t at = stored->lowest_y; at <= y && vx_cursor_left(&cursor) > 0; at++) {
        if (cursor.bytes.data[cursor.at] == AS_BELOW) {
            cursor.at++;
            continue;
        }
        layer = vx_bedrock_layer_read(&cursor);
        numbers = vx_cursor_take(&cursor, layer.count, 4);
        is_above = at < y;
    }
    if (cursor.status != VX_OK || numbers.size == 0)
        return false;

    vx_biome palette[VX_CHUNK_CELLS];
    bool differ = false;
    for (size_t i = 0; i < numbers.size / 4; i++) {
        biomes[0] = palette[i] = biome_of((uint32_t)vx_load_number(numbers.data + 4 * i, 4, false));
        differ |= palette[i] != palette[0];
    }
    uint16_t cells[VX_CHUNK_CELLS];
    if (!differ || !vx_bedrock_layer_unpack(&layer, cells))
        return false;
    const unsigned top = is_above ? VX_CHUNK_CELLS - VX_CHUNK_ROWS : 0;
    for (unsigned cell = 0; cell < VX_CHUNK_CELLS; cell++)
        biomes[cell] = palette[cells[cell | top]];
    return true;
}

bool vx_bedrock_biomes_at(const vx_bedrock_biomes *stored, int32_t y,
                          vx_biome biomes[VX_CHUNK_CELLS])
{
    biomes[0] = 0;
    if (stored->layers.size > 0)
        return read_layers(stored, y, biomes);
    return stored->columns.size > 0 &&
           stored->columns.size >= VX_CHUNK_ROWS * stored->column_size &&
           read_columns(stored, biomes);
}
