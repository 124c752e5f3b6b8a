/* The terms for Minecraft's terrain: soils, stones, minerals, ice and liquids. */
#include "render/import/blocks/rows.h"

enum { DIRT = 0x866044, TURF = 0x68923e, NETHERRACK = 0x662828 };

static const vx_term soils[] = {
    {"grass_block", TOP(GRASS, TURF, BY(GRASS)), SIDE(TURF, DIRT, TURF, BY(GRASS)),
     BASE(SOIL, DIRT)},
    {"dirt", TOP(SOIL, DIRT), .generic = true},
    {"coarse_dirt", TOP(GRAVEL, 0x78563c)},
    {"rooted_dirt", TOP(SOIL, 0x90684c)},
    {"podzol", COVERED(DIRT, SOIL, 0x60421c)},
    {"mycelium", COVERED(DIRT, GRASS, 0x706266)},
    {"dirt_path", COVERED(DIRT, GRAIN, 0x967c44), SIZED(LAYER, 15)},
    {"farmland", TOP(BARK_ACROSS, 0x745032), SIDE(SOIL, DIRT), SIZED(LAYER, 15)},
    {"mud", TOP(SOIL, 0x3e3a3e)},
    {"packed_mud", TOP(SOIL, 0x8e6a50)},
    {"mud_brick", TOP(TILES, 0x8a6850)},
    {"clay", TOP(SMOOTH, 0xa0a6b2)},
    {"gravel", TOP(GRAVEL, 0x84807e)},
    {"sand", TOP(GRAIN, 0xdccea2)},
    {"red_sand", TOP(GRAIN, 0xbe6824)},
    {"soul_sand", TOP(SOIL, 0x523e32)},
    {"soul_soil", TOP(SOIL, 0x4c3a2e)},
    {"crimson_nylium", COVERED(NETHERRACK, GRASS, 0x862222)},
    {"warped_nylium", COVERED(NETHERRACK, GRASS, 0x2c7466)},
    {"sculk", TOP(ORE, 0x0e1e26, 0x0a5c66)},
};

static const vx_term stones[] = {
    {"stone", TOP(ROCK, 0x7e7e7e), .generic = true},
    {"smooth_stone", TOP(POLISHED, 0x9e9e9e)},
    {"cobblestone", TOP(COBBLE, 0x808080)},
    {"granite", TOP(GRAVEL, 0x966856)},
    {"diorite", TOP(ROCK, 0xbcbcbe)},
    {"andesite", TOP(ROCK, 0x88898a)},
    {"deepslate", TOP(ROCK, 0x4e4e52)},
    {"tuff", TOP(ROCK, 0x686c66)},
    {"calcite", TOP(GRAIN, 0xdee0dc)},
    {"dripstone", TOP(ROCK, 0x866c5c)},
    {"cinnabar", TOP(ROCK, 0x984642)},
    {"sulfur", TOP(ROCK, 0xbcac60)},
    {"potent_sulfur", TOP(GRAVEL, 0xd2ce62)},
    {"bedrock", TOP(COBBLE, 0x545454)},
    {"sandstone", TOP(GRAIN, 0xded4a8), SIDE(STRATA, 0xd8ca9c)},
    {"red_sandstone", TOP(GRAIN, 0xb66220), SIDE(STRATA, 0xba641e)},
    {"obsidian", TOP(CRYSTAL, 0x181226)},
    {"crying_obsidian", TOP(ORE, 0x1c0e30, 0x6a14b8)},
    {"netherrack", TOP(GRAVEL, NETHERRACK)},
    {"nether_brick", TOP(TILES, 0x361a20)},
    {"red_nether_brick", TOP(TILES, 0x4e0c0e)},
    {"basalt", TOP(ROCK, 0x525256), SIDE(BARK, 0x4a4a4e)},
    {"blackstone", TOP(ROCK, 0x322c34)},
    {"gilded_blackstone", TOP(ORE, 0x2e282e, 0xc08c28)},
    {"magma", TOP(LAVA, 0x6a2c1a, 0xe8761e), .glow = 60},
    {"glowstone", TOP(CRYSTAL, 0xd0a25c), .glow = 100},
    {"ancient_debris", TOP(RINGS, 0x60443a), SIDE(STRATA, 0x604038)},
    {"end_stone", TOP(ROCK, 0xdcde9e)},
    {"purpur", TOP(TILES, 0xaa7eaa)},
    {"prismarine", TOP(COBBLE, 0x62a098)},
    {"dark_prismarine", TOP(TILES, 0x345c4c)},
};

/* These are the solid blocks. In an ore, the mineral's colour is used for the specks. */
static const vx_term minerals[] = {
    {"coal", TOP(ROCK, 0x1a1a1c)},       {"iron", TOP(METAL, 0xd8d6d4)},
    {"raw_iron", TOP(GRAVEL, 0xa8886c)}, {"copper", TOP(METAL, 0xc06c50)},
    {"gold", TOP(METAL, 0xf4cc3e)},      {"redstone", TOP(POLISHED, 0xb41c0a)},
    {"lapis", TOP(POLISHED, 0x22469a)},  {"diamond", TOP(METAL, 0x66e6de)},
    {"emerald", TOP(CARVED, 0x2cc858)},  {"netherite", TOP(METAL, 0x443e40)},
    {"quartz", TOP(SMOOTH, 0xece6de)},   {"amethyst", TOP(CRYSTAL, 0x8c68c4)},
    {"resin", TOP(CRYSTAL, 0xd45e1a)},
};

static const vx_term waters[] = {
    {"water", TOP(WATER, 0x3268be, BY(WATER)), SHAPE(LIQUID), .clear = 20},
    {"lava", TOP(LAVA, 0xd85612, 0xffb030), SHAPE(LIQUID), .glow = 100},
    {"snow", TOP(SMOOTH, 0xf2f6f8), SHAPE(LAYER)},
    {"snow_block", TOP(SMOOTH, 0xf2f6f8)},
    {"ice", TOP(CRYSTAL, 0x9cbef6), .clear = 15},
    {"packed_ice", TOP(CRYSTAL, 0x92b6f4)},
    {"blue_ice", TOP(CRYSTAL, 0x76a8f8)},
    {"fire", TOP(SMOOTH, 0xf8b840, BY(NAMED)), SIDE(GRAIN, 0xe07820, BY(NAMED)), SHAPE(FIRE),
     .glow = 100},
};

static const vx_term synonyms[] = {
    {"cobble", MEANS("cobblestone")},
    {"rock", MEANS("stone")},
    {"granite_smooth", MEANS("polished_granite")},
    {"diorite_smooth", MEANS("polished_diorite")},
    {"andesite_smooth", MEANS("polished_andesite")},
    {"marble", MEANS("calcite")},
    {"nether", MEANS("netherrack")},
    {"quartz_ore", MEANS("netherrack_quartz_block_ore")},
    {"iron_ore", MEANS("raw_iron_ore")},
    {"steel", MEANS("iron")},
    {"end_brick", MEANS("end_stone_brick")},
    {"prismarine_dark", MEANS("dark_prismarine")},
    {"pointed_dripstone", MEANS("dripstone_spike")},
    {"glowing_obsidian", MEANS("crying_obsidian")},
    {"grass_path", MEANS("dirt_path")},
    {"dirt_with_roots", MEANS("rooted_dirt")},
    {"loam", MEANS("packed_mud")},
    {"monster_egg", MEANS("stone")},
    {"powder_snow", MEANS("snow_block")},
    {"snow_layer", MEANS("snow")},
    {"frosted_ice", MEANS("ice")},
    {"icicle", MEANS("packed_ice_spike")},
    {"ice_crystal", MEANS("packed_ice_cluster")},
    {"flame", MEANS("fire")},

    /* A voxel has one material, and a hole in the sea would show more than a missing plant does. */
    {"kelp", MEANS("water")},
    {"kelp_plant", MEANS("water")},
    {"seagrass", MEANS("water")},
    {"bubble_column", MEANS("water")},
};

const vx_term_table vx_land_terms[] = {TABLE(THING, soils),      TABLE(THING, stones),
                                       TABLE(THING, minerals),   TABLE(THING, waters),
                                       TABLE(SYNONYM, synonyms), NO_MORE_TABLES};
