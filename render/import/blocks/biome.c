#include "render/import/blocks/biome.h"

#include <string.h>

#include "render/base/status.h"

typedef struct climate {
    const char *word;  /* A biome uses the first row whose word occurs in its name. */
    uint32_t tints[3]; /* Grass, foliage and water. 0 stands for the first row's tint. */
    uint8_t ids[12];   /* The numbers that its biomes had before 1.18, each plus one. */
} climate;

#define ID(number) ((number) + 1)

static const climate climates[] = {
    {"temperate", {0x90bc5a, 0x76aa30, 0x4076e4}, {0}},
    {"frozen", {0x80b496, 0x60a07a, 0x3a44cc}, {ID(10), ID(11), ID(50)}},
    {"snowy", {0x80b496, 0x60a07a}, {ID(12), ID(13), ID(26), ID(30), ID(31), ID(140), ID(158)}},
    {"lukewarm", {0, 0, 0x44a4ee}, {ID(45), ID(48)}},
    {"warm", {0, 0, 0x44c8ee}, {ID(44), ID(47)}},
    {"cold", {0, 0, 0x3e5cd8}, {ID(46), ID(49)}},
    {"mangrove", {0x74903c, 0x8cb028, 0x3a7a6a}, {0}},
    {"swamp", {0x6a7a3a, 0x6a7438, 0x607c68}, {ID(6), ID(134)}},
    {"badlands", {0x90824e, 0x9e824e}, {ID(37), ID(38), ID(39), ID(165), ID(166), ID(167)}},
    {"savanna", {0xbeb656, 0xaea42a}, {ID(35), ID(36), ID(163), ID(164)}},
    {"desert", {0xbeb656, 0xaea42a}, {ID(2), ID(8), ID(17), ID(130)}},
    {"jungle", {0x5cc83e, 0x38ba10}, {ID(21), ID(22), ID(23), ID(149), ID(151), ID(168), ID(169)}},
    {"mushroom", {0x56c840, 0x2cba10}, {ID(14), ID(15)}},
    {"taiga", {0x86b882, 0x68a464}, {ID(5), ID(19), ID(32), ID(33), ID(133), ID(160), ID(161)}},
    {"windswept", {0x8ab688, 0x6ca26a}, {ID(3), ID(20), ID(25), ID(34), ID(131), ID(162)}},
    {"cherry", {0xb6da62, 0xb6da62, 0x5cb6ee}, {0}},
    {"meadow", {0x84ba6c, 0x64a848, 0x2060d4}, {0}},
    {"pale", {0x788272, 0x868c76, 0x76889c}, {0}},
    {"dappled", {0xde6828, 0xe68e30, 0x385254}, {0}},
    {"sulfur", {0xaaa650, 0, 0x34be88}, {0}},
    {"stony_peaks", {0x9abe4c, 0x82ac1e}, {0}},
    {"stony", {0x8ab688, 0x6ca26a}, {0}},
    {"peaks", {0x80b496, 0x60a07a}, {0}},
    {"grove", {0x80b496, 0x60a07a}, {0}},
    {"ice", {0x80b496, 0x60a07a}, {0}},
    {"dark_forest", {0x5c8c38, 0x5aae30}, {ID(29), ID(157)}},
    {"birch", {0x88ba66, 0x6ca842}, {ID(27), ID(28), ID(155), ID(156)}},
    {"forest", {0x7ac05a, 0x5aae30}, {ID(4), ID(18), ID(132)}},
};

vx_biome vx_biome_from_name(const char *name)
{
    for (size_t i = 0; i < VX_COUNT(climates); i++)
        if (strstr(name, climates[i].word))
            return (vx_biome)i;
    return 0;
}

vx_biome vx_biome_from_legacy(int id)
{
    if (id < 0 || id >= UINT8_MAX)
        return 0;
    for (size_t i = 0; i < VX_COUNT(climates); i++)
        if (memchr(climates[i].ids, ID(id), sizeof climates[i].ids))
            return (vx_biome)i;
    return 0;
}

static uint8_t rescaled(int value, int to, int from)
{
    int scaled = value * to / from;
    return (uint8_t)(scaled < UINT8_MAX ? scaled : UINT8_MAX);
}

bool vx_biome_tint(vx_biome biome, vx_tint tint, vx_color *color)
{
    if (tint < VX_TINT_GRASS || tint > VX_TINT_WATER)
        return false;
    size_t which = tint - VX_TINT_GRASS;
    uint32_t local = biome < VX_COUNT(climates) ? climates[biome].tints[which] : 0;
    if (local) {
        vx_color to = VX_HEX(local), from = VX_HEX(climates[0].tints[which]);
        color->r = rescaled(color->r, to.r, from.r);
        color->g = rescaled(color->g, to.g, from.g);
        color->b = rescaled(color->b, to.b, from.b);
    }
    return true;
}
