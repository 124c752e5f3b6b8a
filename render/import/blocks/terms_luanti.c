/* The terms that only Minetest Game has, or that look different there than in Minecraft. */
#include "render/import/blocks/rows.h"

enum { DIRT = 0x725034, DRY_DIRT = 0xae865a, STONE = 0x726e6c, HAY = 0xbc9a50, STEM = 0x4c8a34 };

static const vx_term land[] = {
    {"dirt", TOP(SOIL, DIRT), .generic = true},
    {"dry_dirt", TOP(SOIL, DRY_DIRT)},
    {"dirt_with_grass", COVERED(DIRT, GRASS, 0x54862c)},
    {"dirt_with_dry_grass", COVERED(DIRT, GRASS, HAY)},
    {"dry_dirt_with_dry_grass", COVERED(DRY_DIRT, GRASS, HAY)},
    {"dirt_with_snow", COVERED(DIRT, SMOOTH, 0xeaecf4)},
    {"dirt_with_coniferous_litter", COVERED(DIRT, SOIL, 0x6e5c44)},
    {"dirt_with_rainforest_litter", COVERED(DIRT, SOIL, 0x583616)},
    {"permafrost", TOP(SOIL, 0x4c4640)},
    {"permafrost_with_stones", TOP(GRAVEL, 0x585450)},
    {"permafrost_with_moss", COVERED(0x4c4640, GRASS, 0x6a9236)},
    {"soil", TOP(BARK_ACROSS, 0x64462c), SIDE(SOIL, DIRT)},
    {"dry_soil", TOP(BARK_ACROSS, 0xa88054), SIDE(SOIL, DRY_DIRT)},
    {"desert_sand_soil", TOP(BARK_ACROSS, 0x907440), SIDE(GRAIN, 0xcea662)},
    {"desert_sand", TOP(GRAIN, 0xcea662)},
    {"silver_sand", TOP(GRAIN, 0xc2c0b4)},
    {"clay", TOP(SMOOTH, 0xb4b4b6)},
    {"stone", TOP(ROCK, STONE), .generic = true},
    {"cobble", TOP(COBBLE, 0x686462)},
    {"desert_stone", TOP(ROCK, 0x8a5440)},
    {"desert_cobble", TOP(COBBLE, 0x7a4a38)},
    {"sandstone", TOP(GRAIN, 0xcac292), SIDE(STRATA, 0xc6c090)},
    {"desert_sandstone", TOP(GRAIN, 0xc49a5e), SIDE(STRATA, 0xc2985c)},
    {"silver_sandstone", TOP(GRAIN, 0xc4c0b6), SIDE(STRATA, 0xc0beb4)},
    {"coal", TOP(ROCK, 0x2c2c2e)},
    {"tin", TOP(METAL, 0xa8a8aa)},
    {"bronze", TOP(METAL, 0xba7018)},
    {"mese", TOP(CRYSTAL, 0xdedc14)},
    {"cloud", TOP(SMOOTH, 0xfafafa)},
    {"water", TOP(WATER, 0x1c5898), SHAPE(LIQUID), .clear = 15},
    {"ice", TOP(CRYSTAL, 0xa8ccf6)},
    {"snow", TOP(SMOOTH, 0xeaecf4), SIZED(LAYER, 4)},
    {"snow_block", TOP(SMOOTH, 0xeaecf4)},
    {"coral", TOP(GRAVEL, 0xe6e0d2)},
    {"coral_brown", TOP(GRAVEL, 0x92724e)},
    {"coral_orange", TOP(GRAVEL, 0xc44a16)},
};

/* The names of the apple tree's wood have no species, so it takes the place of the default oak. */
static const vx_term trees[] = {
    {"oak", TREE(0x94744a, 0x64503a, 0x345c28)},
    {"jungle", TREE(0x503818, 0x4a3a20, 0x24441c)},
    {"pine", TREE(0xd4b280, 0x4c3a2c, 0x204c28)},
    {"acacia", TREE(0xa44c32, 0x6e665e, 0x708e4e)},
    {"aspen", TOP(PLANKS, 0xd2c6aa), SIDE(BIRCH, 0xd0cec4, 0x54504a), BASE(LEAVES, 0x527826)},
};

static const vx_term plants[] = {
    {"grass", TOP(GRAIN, 0x60923a), SIZED(TUFT, 12), .detail = 5},
    {"dry_grass", TOP(GRAIN, 0xd0ac58), SHAPE(TUFT)},
    {"jungle_grass", TOP(GRAIN, 0x447022), SIZED(TUFT, 16)},
    {"marram_grass", TOP(GRAIN, 0x6c885c), SIZED(TUFT, 11)},
    {"dry_shrub", TOP(GRAIN, 0x6c481c), SHAPE(TUFT)},
    {"bush_stem", TOP(BARK, 0x463a2e), SIZED(POST, 6)},
    {"papyrus", TOP(GRAIN, 0x669030), SHAPE(REEDS)},
    {"cactus", TOP(CARVED, 0x487a36), SIDE(RIBS, 0x487a36)},
    {"cactus_seedling", TOP(RIBS, 0x466e36), SHAPE(KNOB)},
    {"apple", TOP(SMOOTH, 0xac2818), SIZED(KNOB, 7 | VX_SHAPE_HANGING)},
    {"waterlily", TOP(LEAVES, 0x609a44), SHAPE(PLATE)},
    {"geranium", FLOWER(0x505cb4, 0x8890e0)},
    {"viola", FLOWER(0x7446b8, 0xf0c838)},
    {"chrysanthemum", TOP(SMOOTH, 0x88b038), SIDE(SMOOTH, STEM), BASE(SMOOTH, 0xb8d060, BY(NAMED)),
     SHAPE(FLOWER)},
    {"wheat", TOP(GRAIN, 0xc0aa44), SHAPE(CROP), .detail = 8},
    {"cotton", TOP(LEAVES, 0x687030, 0xe8e4dc), SIZED(CROP, 12), .detail = 8},
    {"seed", TOP(GRAVEL, 0x887c50), SHAPE(WIRE)},
    {"straw", TOP(RIBS, 0xd2b648)},
};

static const vx_term made[] = {
    {"glass", TOP(GLASS, 0xdcecf0, 0xf2f4f4), .clear = 75},
    {"obsidian_glass", TOP(GLASS, 0x24282e, 0x16181c), .clear = 60},
    {"mese_lamp", TOP(LAMP, 0xe6e49c, 0xb4b078), .glow = 100},
    {"mese_post_light", TOP(PLANKS, 0x886a3c), SIDE(BAND, 0x886a3c, 0xf4f0a0), SHAPE(POST)},
    {"bones", TOP(GRAVEL, 0x8c8a86)},
    {"gunpowder", TOP(GRAIN, 0x202020), SHAPE(WIRE)},
    {"tnt", TOP(TILES, 0xc01810), SIDE(BAND, 0xc01810, 0xe0dcd8)},
    {"bottle", TOP(SMOOTH, 0xc0c6d0), SIZED(KNOB, 9)},
    {"butterfly", TOP(SMOOTH, 0xe8e4dc), SHAPE(BUTTON)},
    {"firefly", TOP(SMOOTH, 0xe8e070), SHAPE(BUTTON), .glow = 100},
    {"hidden", TOP(PLAIN, 0x808080), .hidden = true},
};

static const vx_term dyes[] = {
    {"grey", TOP(PLAIN, 0x868686)},  {"dark_grey", TOP(PLAIN, 0x3e3e3e)},
    {"green", TOP(PLAIN, 0x5ed222)}, {"dark_green", TOP(PLAIN, 0x26680a)},
    {"blue", TOP(PLAIN, 0x0c4c96)},  {"magenta", TOP(PLAIN, 0xc61474)},
};

static const vx_term forms[] = {
    {"stair_inner", TOP(ROCK, STONE), SHAPE(INNER_STAIRS)},
    {"stair_outer", TOP(ROCK, STONE), SHAPE(OUTER_STAIRS)},
    {"inner", TOP(ROCK, STONE), SHAPE(INNER_STAIRS)},
    {"outer", TOP(ROCK, STONE), SHAPE(OUTER_STAIRS)},
};

static const vx_term synonyms[] = {
    {"wood", MEANS("planks")},
    {"with", MEANS("ore")},
    {"with_iron", MEANS("ore_raw_iron")},
    {"sand_with_kelp", MEANS("sand")},
    {"leaves_with_berries", MEANS("leaves")},
    {"river_water", MEANS("water")},
    {"cave_ice", MEANS("ice")},
    {"coral_skeleton", MEANS("coral")},
    {"coral_green", MEANS("coral")},
    {"coral_cyan", MEANS("coral")},
    {"coral_pink", MEANS("coral")},
    {"dirt_with_grass_snow", MEANS("dirt_with_snow")},
    {"door_steel_bar", MEANS("steel_door")},
    {"trapdoor_steel_bar", MEANS("steel_trapdoor")},
    {"boom", MEANS("hidden")},
    {"mushroom_red", MEANS("red_mushroom")},
    {"mushroom_brown", MEANS("mushroom")},
    {"seed_wheat", MEANS("seed")},
    {"seed_cotton", MEANS("seed")},
    {"fence_rail", MEANS("fence")},
    {"power_rail", MEANS("powered_rail")},
    {"brake_rail", MEANS("detector_rail")},
    {"obsidian_pane", MEANS("obsidian_glass_pane")},
    {"drinking_glass", MEANS("bottle")},
    {"shelf", MEANS("bookshelf")},
    {"active", MEANS("lit")},
    {"on", MEANS("lit")},
    {"foot", MEANS("bottom")},
    {"bed_head", MEANS("bed")},
    {"roof_flat", MEANS("slab")},
    {"wood_flat", MEANS("planks_carpet")},
    {"window_shutter", MEANS("planks_door")},
    {"marker", MEANS("hidden")},
    {"apple_mark", MEANS("hidden")},
    {"hidden_firefly", MEANS("hidden")},
    {"hidden_butterfly", MEANS("hidden")},
    {"t_1", MEANS("top")},
    {"t_2", MEANS("top")},
};

static const vx_term ignored_words[] = {
    {.words = "footsteps"}, {.words = "blueberry"}, {.words = "emergent"}, {.words = "locked"},
    {.words = "ceiling"},   {.words = "fancy"},     {.words = "basic"},    {.words = "permanent"},
    {.words = "waving"},    {.words = "wild"},      {.words = "burning"},  {.words = "off"},
    {.words = "orphan"},    {.words = "preserved"}, {.words = "left"},     {.words = "right"},
    {.words = "floor"},     {.words = "natural"},   {.words = "blossom"},  {.words = "wooden"},
    {.words = "straight"},  {.words = "low"},       {.words = "compat"},
};

const vx_term_table vx_luanti_terms[] = {
    TABLE(THING, land), TABLE(TREE, trees), TABLE(THING, plants),     TABLE(THING, made),
    TABLE(DYE, dyes),   TABLE(FORM, forms), TABLE(SYNONYM, synonyms), TABLE(SYNONYM, ignored_words),
    NO_MORE_TABLES};
