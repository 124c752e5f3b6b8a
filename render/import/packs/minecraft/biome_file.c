#include "render/import/packs/minecraft/biome_file.h"

#include <stdlib.h>

/* A colour is a number, or "#rrggbb" from 1.21.11 on. 0 means that there is none, so black is given
 * a bit above its channels. */
static uint32_t color_of(const cJSON *node)
{
    const char *text = cJSON_GetStringValue(node);
    const uint32_t given = 1 << 24;
    if (text && text[0] == '#')
        return (uint32_t)strtoul(text + 1, NULL, 16) | given;
    if (!cJSON_IsNumber(node))
        return 0;
    return (uint32_t)(int64_t)vx_number_within(node, INT32_MIN, UINT32_MAX, 0) | given;
}

vx_climate vx_climate_of_json(const cJSON *biome)
{
    const cJSON *effects = vx_member(biome, "effects");
    const char *modifier = cJSON_GetStringValue(vx_member(effects, "grass_color_modifier"));
    vx_climate climate = {
        .temperature = (float)vx_number_within(vx_member(biome, "temperature"), 0, 1, 0.8),
        .downfall = (float)vx_number_within(vx_member(biome, "downfall"), 0, 1, 0.4),
        .colors = {color_of(vx_member(effects, "grass_color")),
                   color_of(vx_member(effects, "foliage_color")),
                   color_of(vx_member(effects, "water_color"))},
        .dry_foliage = color_of(vx_member(effects, "dry_foliage_color")),
        .dark_grass = modifier && strcmp(modifier, "dark_forest") == 0};
    if (modifier && strcmp(modifier, "swamp") == 0)
        climate.colors[VX_BIOME_GRASS] = VX_SWAMP_GRASS;
    return climate;
}
