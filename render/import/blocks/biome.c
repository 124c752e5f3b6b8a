#include "render/import/blocks/biome.h"

#include <string.h>

#include "render/base/status.h"
#include "render/base/word_list.h"
#include "render/math3d/vector.h"
#include "render/model/states/state.h"

#define M "minecraft:"
#define ID(number) ((number) + 1)

static const struct {
    vx_climate climate;
    uint8_t ids[3]; /* The numbers that it and its like had before 1.18, each plus one. */
} biomes[] = {
    {{M "plains", 0.8f, 0.4f, .colors = {0}}, {ID(1)}},
    {{M "badlands", 2, 0, .colors = {0x90814d, 0x9e814d, 0}}, {ID(37), ID(39), ID(167)}},
    {{M "bamboo_jungle", 0.95f, 0.9f, .colors = {0}}, {ID(168), ID(169)}},
    {{M "basalt_deltas", 2, 0, .colors = {0}}, {ID(173)}},
    {{M "beach", 0.8f, 0.4f, .colors = {0}}, {ID(16)}},
    {{M "birch_forest", 0.6f, 0.6f, .colors = {0}}, {ID(27), ID(28)}},
    {{M "cherry_grove", 0.5f, 0.8f, .colors = {0xb6db61, 0xb6db61, 0x5db7ef}}, {0}},
    {{M "cold_ocean", 0.5f, 0.5f, .colors = {0, 0, 0x3d57d6}}, {ID(46)}},
    {{M "crimson_forest", 2, 0, .colors = {0}}, {ID(171)}},
    {{M "dappled_forest", 0.6f, 0.6f, .colors = {0xde6828, 0xe68e30, 0x385254}}, {0}},
    {{M "dark_forest", 0.7f, 0.8f, .colors = {0}, .dry_foliage = 0x7b5334, .dark_grass = true},
     {ID(29), ID(157)}},
    {{M "deep_cold_ocean", 0.5f, 0.5f, .colors = {0, 0, 0x3d57d6}}, {ID(49)}},
    {{M "deep_dark", 0.8f, 0.4f, .colors = {0}}, {0}},
    {{M "deep_frozen_ocean", 0.5f, 0.5f, .colors = {0, 0, 0x3938c9}}, {ID(50)}},
    {{M "deep_lukewarm_ocean", 0.5f, 0.5f, .colors = {0, 0, 0x45adf2}}, {ID(48)}},
    {{M "deep_ocean", 0.5f, 0.5f, .colors = {0}}, {ID(24)}},
    {{M "desert", 2, 0, .colors = {0}}, {ID(2), ID(17), ID(130)}},
    {{M "dripstone_caves", 0.8f, 0.4f, .colors = {0}}, {ID(174)}},
    {{M "end_barrens", 0.5f, 0.5f, .colors = {0}}, {0}},
    {{M "end_highlands", 0.5f, 0.5f, .colors = {0}}, {0}},
    {{M "end_midlands", 0.5f, 0.5f, .colors = {0}}, {0}},
    {{M "eroded_badlands", 2, 0, .colors = {0x90814d, 0x9e814d, 0}}, {ID(165)}},
    {{M "flower_forest", 0.7f, 0.8f, .colors = {0}}, {ID(132)}},
    {{M "forest", 0.7f, 0.8f, .colors = {0}}, {ID(4), ID(18)}},
    {{M "frozen_ocean", 0, 0.5f, .colors = {0, 0, 0x3938c9}}, {ID(10)}},
    {{M "frozen_peaks", -0.7f, 0.9f, .colors = {0}}, {0}},
    {{M "frozen_river", 0, 0.5f, .colors = {0, 0, 0x3938c9}}, {ID(11)}},
    {{M "grove", -0.2f, 0.8f, .colors = {0}}, {0}},
    {{M "ice_spikes", 0, 0.5f, .colors = {0}}, {ID(140)}},
    {{M "jagged_peaks", -0.7f, 0.9f, .colors = {0}}, {0}},
    {{M "jungle", 0.95f, 0.9f, .colors = {0}}, {ID(21), ID(22), ID(149)}},
    {{M "lukewarm_ocean", 0.5f, 0.5f, .colors = {0, 0, 0x45adf2}}, {ID(45)}},
    {{M "lush_caves", 0.5f, 0.5f, .colors = {0}}, {ID(175)}},
    {{M "mangrove_swamp", 0.8f, 0.9f, .colors = {VX_SWAMP_GRASS, 0x8db127, 0x3a7a6a},
      .dry_foliage = 0x7b5334},
     {0}},
    {{M "meadow", 0.5f, 0.8f, .colors = {0, 0, 0x0e4ecf}}, {0}},
    {{M "mushroom_fields", 0.9f, 1, .colors = {0}}, {ID(14), ID(15)}},
    {{M "nether_wastes", 2, 0, .colors = {0}}, {ID(8)}},
    {{M "ocean", 0.5f, 0.5f, .colors = {0}}, {ID(0)}},
    {{M "old_growth_birch_forest", 0.6f, 0.6f, .colors = {0}}, {ID(155), ID(156)}},
    {{M "old_growth_pine_taiga", 0.3f, 0.8f, .colors = {0}}, {ID(32), ID(33)}},
    {{M "old_growth_spruce_taiga", 0.25f, 0.8f, .colors = {0}}, {ID(160), ID(161)}},
    {{M "pale_garden", 0.7f, 0.8f, .colors = {0x778272, 0x878d76, 0x76889d},
      .dry_foliage = 0xa0a69c},
     {0}},
    {{M "river", 0.5f, 0.5f, .colors = {0}}, {ID(7)}},
    {{M "savanna", 2, 0, .colors = {0}}, {ID(35)}},
    {{M "savanna_plateau", 2, 0, .colors = {0}}, {ID(36)}},
    {{M "small_end_islands", 0.5f, 0.5f, .colors = {0}}, {0}},
    {{M "snowy_beach", 0.05f, 0.3f, .colors = {0, 0, 0x3d57d6}}, {ID(26)}},
    {{M "snowy_plains", 0, 0.5f, .colors = {0}}, {ID(12), ID(13)}},
    {{M "snowy_slopes", -0.3f, 0.9f, .colors = {0}}, {0}},
    {{M "snowy_taiga", -0.5f, 0.4f, .colors = {0, 0, 0x3d57d6}}, {ID(30), ID(31), ID(158)}},
    {{M "soul_sand_valley", 2, 0, .colors = {0}}, {ID(170)}},
    {{M "sparse_jungle", 0.95f, 0.8f, .colors = {0}}, {ID(23), ID(151)}},
    {{M "stony_peaks", 1, 0.3f, .colors = {0}}, {0}},
    {{M "stony_shore", 0.2f, 0.3f, .colors = {0}}, {ID(25)}},
    {{M "sulfur_caves", 0.8f, 0.4f, .colors = {0xaaa650, 0, 0x34be88}}, {0}},
    {{M "sunflower_plains", 0.8f, 0.4f, .colors = {0}}, {ID(129)}},
    {{M "swamp", 0.8f, 0.9f, .colors = {VX_SWAMP_GRASS, 0x6a7039, 0x617b64},
      .dry_foliage = 0x7b5334},
     {ID(6), ID(134)}},
    {{M "taiga", 0.25f, 0.8f, .colors = {0}}, {ID(5), ID(19), ID(133)}},
    {{M "the_end", 0.5f, 0.5f, .colors = {0}}, {ID(9)}},
    {{M "the_void", 0.5f, 0.5f, .colors = {0}}, {0}},
    {{M "warm_ocean", 0.5f, 0.5f, .colors = {0, 0, 0x43d5ee}}, {ID(44), ID(47)}},
    {{M "warped_forest", 2, 0, .colors = {0}}, {ID(172)}},
    {{M "windswept_forest", 0.2f, 0.3f, .colors = {0}}, {ID(34)}},
    {{M "windswept_gravelly_hills", 0.2f, 0.3f, .colors = {0}}, {ID(131), ID(162)}},
    {{M "windswept_hills", 0.2f, 0.3f, .colors = {0}}, {ID(3), ID(20)}},
    {{M "windswept_savanna", 2, 0, .colors = {0}}, {ID(163), ID(164)}},
    {{M "wooded_badlands", 2, 0, .colors = {0x90814d, 0x9e814d, 0}}, {ID(38), ID(166)}},
};

_Static_assert(VX_COUNT(biomes) <= VX_FIRST_ADDED_BIOME, "the numbers would clash");

/* For older versions' biomes and those of mods: the first row that matches counts. */
static const struct {
    const char *names, *like;
} likenesses[] = {
    {"*frozen*", "frozen_ocean"},
    {"*snowy* *peaks* *grove *ice*", "snowy_plains"},
    {"*lukewarm*", "lukewarm_ocean"},
    {"*warm*", "warm_ocean"},
    {"*cold*", "cold_ocean"},
    {"*mangrove*", "mangrove_swamp"},
    {"*swamp*", "swamp"},
    {"*badlands*", "badlands"},
    {"*savanna* *desert*", "savanna"},
    {"*jungle*", "jungle"},
    {"*mushroom*", "mushroom_fields"},
    {"*taiga*", "taiga"},
    {"*windswept* *mountain* *ston*", "windswept_hills"},
    {"*cherry*", "cherry_grove"},
    {"*meadow*", "meadow"},
    {"*pale*", "pale_garden"},
    {"*dappled*", "dappled_forest"},
    {"*sulfur*", "sulfur_caves"},
    {"*dark_forest*", "dark_forest"},
    {"*birch*", "birch_forest"},
    {"*forest* *wooded*", "forest"},
};

static int find_biome(const char *name)
{
    for (size_t i = 0; i < VX_COUNT(biomes); i++)
        if (vx_name_is(name, biomes[i].climate.name + strlen(M)))
            return (int)i;
    return -1;
}

vx_biome vx_biome_from_name(const char *name)
{
    int found = find_biome(name);
    for (size_t i = 0; found < 0 && i < VX_COUNT(likenesses); i++)
        if (vx_name_matches(name, likenesses[i].names))
            found = find_biome(likenesses[i].like);
    return found < 0 ? 0 : (vx_biome)found;
}

vx_biome vx_biome_from_legacy(int id)
{
    if (id < 0 || id >= UINT8_MAX)
        return 0;
    for (size_t i = 0; i < VX_COUNT(biomes); i++)
        if (memchr(biomes[i].ids, ID(id), sizeof biomes[i].ids))
            return (vx_biome)i;
    return 0;
}

const vx_climate *vx_climate_of(vx_biome biome)
{
    return &biomes[biome < VX_COUNT(biomes) ? biome : 0].climate;
}

const vx_climate *vx_climate_named(const char *name)
{
    int found = find_biome(name);
    return found < 0 ? NULL : &biomes[found].climate;
}

/* A colormap is a triangle: its corners are hot and wet, hot and dry, and cold. */
static void find_in_colormap(const vx_climate *climate, double *coldness, double *dryness)
{
    const double temperature = vx_clamp(climate->temperature, 0, 1);
    *coldness = 1 - temperature;
    *dryness = 1 - vx_clamp(climate->downfall, 0, 1) * temperature;
}

vx_color vx_colormap_at(const vx_climate *climate, const vx_texture *colormap)
{
    double x, y;
    find_in_colormap(climate, &x, &y);
    const uint32_t side = colormap->side;
    vx_color color =
        colormap
            ->texels[(uint32_t)(y * 255) * side / 256 * side + (uint32_t)(x * 255) * side / 256];
    color.a = 255;
    return color;
}

/* The built-in colormap is a plane through the colour of plains. */
static vx_color interpolated(const vx_climate *climate, vx_biome_color which)
{
    static const vx_color plains[] = {VX_HEX(VX_PLAINS_GRASS), VX_HEX(VX_PLAINS_FOLIAGE)};
    static const double colder[][3] = {{-63, -3, 66}, {-78, -3, 81}};
    static const double drier[][3] = {{115, -22, 34}, {140, -27, 42}};
    double x, y, plains_x, plains_y;
    find_in_colormap(climate, &x, &y);
    find_in_colormap(vx_climate_of(0), &plains_x, &plains_y);
    uint8_t levels[] = {plains[which].r, plains[which].g, plains[which].b};
    for (int i = 0; i < 3; i++)
        levels[i] = (uint8_t)vx_clamp(levels[i] + (x - plains_x) * colder[which][i] +
                                          (y - plains_y) * drier[which][i] + 0.5,
                                      0, 255);
    return (vx_color){levels[0], levels[1], levels[2], 255};
}

vx_color vx_climate_color(const vx_climate *climate, vx_biome_color which,
                          const vx_texture *colormap)
{
    const uint32_t given = climate->colors[which];
    if (which == VX_BIOME_WATER)
        return (vx_color)VX_HEX(given ? given : VX_PLAINS_WATER);
    vx_color color = given      ? (vx_color)VX_HEX(given)
                     : colormap ? vx_colormap_at(climate, colormap)
                                : interpolated(climate, which);
    if (which == VX_BIOME_GRASS && climate->dark_grass)
        return (vx_color){(uint8_t)((color.r + 0x28) / 2), (uint8_t)((color.g + 0x34) / 2),
                          (uint8_t)((color.b + 0x0a) / 2), 255};
    return color;
}
