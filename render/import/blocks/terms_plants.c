/* The terms for what grows in Minecraft: trees, flowers, crops, fungi and corals. */
#include "render/import/blocks/rows.h"

enum { LEAF = 0x46782a, BLADE = 0x689a3e, STALK = 0xd8ccb0, POLLEN = 0xf0c838 };

static const vx_term trees[] = {
    {"oak", TREE(0xa2824e, 0x6c5432, LEAF, BY(FOLIAGE))},
    {"spruce", TREE(0x725430, 0x3e2a14, 0x365a3a)},
    {"birch", TOP(PLANKS, 0xc2b07a), SIDE(BIRCH, 0xdcdad4, 0x48443e), BASE(LEAVES, 0x587438)},
    {"jungle", TREE(0xa07450, 0x56441c, 0x4a7e24, BY(FOLIAGE))},
    {"acacia", TREE(0xa85a32, 0x686056, 0x4c7828, BY(FOLIAGE))},
    {"dark_oak", TREE(0x462e16, 0x3c2e1a, 0x3e6e24, BY(FOLIAGE))},
    {"pale_oak", TREE(0xe4dad8, 0x584e4c, 0x767c72)},
    {"mangrove", TREE(0x763630, 0x54422a, 0x44702a, BY(FOLIAGE))},
    {"cherry", TREE(0xe2b2ac, 0x38222c, 0xe6acc4)},
    {"poplar", TREE(0x968a80, 0x503c2a, 0xc06a26)},
    {"bamboo", TOP(PLANKS, 0xc2ae50), SIDE(RIBS, 0x80903a), BASE(LEAVES, 0x5c7a24)},
    {"crimson", TREE(0x6a3248, 0x5c1a1e, 0x740606)},
    {"warped", TREE(0x2e726c, 0x3a3c4e, 0x167878)},
};

static const vx_term parts[] = {
    {"plank", .detail = VX_PART_PLANKS},    {"log", .detail = VX_PART_LOG},
    {"stem", .detail = VX_PART_LOG},        {"tree", .detail = VX_PART_LOG},
    {"trunk", .detail = VX_PART_LOG},       {"wood", .detail = VX_PART_BARK},
    {"bark", .detail = VX_PART_BARK},       {"hyphae", .detail = VX_PART_BARK},
    {"leaves", .detail = VX_PART_LEAVES},   {"needle", .detail = VX_PART_LEAVES},
    {"sapling", .detail = VX_PART_SAPLING}, {"propagule", .detail = VX_PART_SAPLING},
};

#define GREENS(kind, level, ...) TOP(GRAIN, __VA_ARGS__), SIZED(kind, level)
#define SHRUB(level, ...) TOP(LEAVES, __VA_ARGS__), SIZED(BUSH, level)

static const vx_term greens[] = {
    {"grass", GREENS(TUFT, 0, BLADE, BY(GRASS))},
    {"fern", GREENS(TUFT, 11, 0x568438, BY(GRASS))},
    {"dry_grass", GREENS(TUFT, 0, 0xc0a674)},
    {"dead_bush", GREENS(TUFT, 10, 0x70522a)},
    {"bush", SHRUB(0, 0x548034, BY(GRASS)), .generic = true},
    {"red_shrub", SHRUB(0, 0x822a18)},
    {"firefly_bush", SHRUB(0, 0x5a542c, 0xd8d070)},
    {"sweet_berry_bush", SHRUB(13, 0x34603a, 0xa82830), .detail = 3},
    {"azalea", SHRUB(16, 0x647e30)},
    {"flowering_azalea", SHRUB(16, 0x647e30, 0xc870c8)},
    {"azalea_leaves", TOP(LEAVES, 0x5a762c)},
    {"flowering_azalea_leaves", TOP(LEAVES, 0x5a762c, 0xc870c8)},
    {"moss", TOP(GRASS, 0x5a722e)},
    {"pale_moss", TOP(GRASS, 0x6c7268)},
    {"pale_hanging_moss", GREENS(REEDS, 0, 0x6a7066)},
    {"vine", TOP(LEAVES, 0x3c6824, BY(FOLIAGE)), SHAPE(VINE)},
    {"glow_lichen", TOP(GRAIN, 0x70847a), SHAPE(VINE), .glow = 30},
    {"sculk_vein", TOP(GRAIN, 0x0a323c), SHAPE(VINE)},
    {"resin_clump", TOP(GRAIN, 0xdc6c1e), SHAPE(VINE)},
    {"cave_vine", TOP(LEAVES, 0x5a6c2a, 0xe89a30), SHAPE(REEDS)},
    {"weeping_vine", GREENS(REEDS, 0, 0x7c120e)},
    {"twisting_vine", GREENS(REEDS, 0, 0x148c7a)},
    {"hanging_root", GREENS(TUFT, 10 | VX_SHAPE_HANGING, 0xa0745c)},
    {"crimson_root", GREENS(TUFT, 11, 0x820c2a)},
    {"warped_root", GREENS(TUFT, 11, 0x148a7c)},
    {"nether_sprout", GREENS(TUFT, 4, 0x149684)},
    {"mangrove_root", TOP(BARK, 0x4a3c26)},
    {"sugar_cane", GREENS(REEDS, 0, 0x8cbc5c)},
    {"kelp", GREENS(REEDS, 0, 0x56862c)},
    {"seagrass", GREENS(TUFT, 12, 0x3c8420)},
    {"bamboo_stalk", TOP(SMOOTH, 0x5e9018), SIDE(STRATA, 0x5e9018), SIZED(POST, 3)},
    {"cactus", TOP(CARVED, 0x58802c), SIDE(RIBS, 0x58842c), SIZED(POST, 14)},
    {"lily_pad", TOP(LEAVES, 0x2c7430), SHAPE(PLATE)},
    {"big_dripleaf", TOP(GRASS, 0x708e34), SHAPE(STAND)},
    {"big_dripleaf_stem", GREENS(REEDS, 0, 0x5c742e)},
    {"small_dripleaf", GREENS(TUFT, 12, 0x5e782e)},
    {"leaf_litter", TOP(LEAVES, 0x7c5a34), SHAPE(WIRE)},
    {"chorus_plant", TOP(GRAVEL, 0x5e3a5e), SIZED(POST, 10)},
    {"chorus_flower", TOP(CARVED, 0x987898), SIZED(POST, 14)},
    {"plant", GREENS(TUFT, 11, BLADE), .generic = true},
};

static const vx_term flowers[] = {
    {"flower", TOP(SMOOTH, 0xd8b040, BY(NAMED)), SIDE(SMOOTH, 0x4c8a34), BASE(SMOOTH, POLLEN),
     SHAPE(FLOWER), .generic = true},
    {"tulip", TOP(SMOOTH, 0xd8702c, BY(NAMED)), SIDE(SMOOTH, 0x4c8a34), SHAPE(FLOWER)},
    {"dandelion", TOP(SMOOTH, 0xc8c028, BY(NAMED)), SIDE(SMOOTH, 0x4c8a34), SHAPE(FLOWER)},
    {"golden_dandelion", FLOWER(0xdcb038, 0xf8e070)},
    {"poppy", FLOWER(0xb42e24, 0x5a1c18)},
    {"blue_orchid", FLOWER(0x30a4cc, 0x78d0f0)},
    {"allium", FLOWER(0xac80d4, 0xc8a0ec)},
    {"azure_bluet", FLOWER(0xc4d8a8, POLLEN)},
    {"oxeye_daisy", FLOWER(0xd0dab4, POLLEN)},
    {"cornflower", FLOWER(0x4c70c4, 0x3848a0)},
    {"lily_of_the_valley", FLOWER(0xc8dcc0, 0xf4f4f0)},
    {"wither_rose", FLOWER(0x2a2a1c, 0x161410)},
    {"torchflower", FLOWER(0x986c44, 0xf0a830)},
    {"eyeblossom", FLOWER(0x787074, 0xe88028)},
    {"cactus_flower", TOP(GRAIN, 0xd27a88), SIZED(KNOB, 4)},
    {"spore_blossom", TOP(GRAIN, 0xce629e), SIZED(PLATE, 3 | VX_SHAPE_HANGING)},
    {"pink_petal", GREENS(TUFT, 3, 0xf2b2d6)},
    {"wildflower", GREENS(TUFT, 3, 0xecd476)},
    {"sunflower", TOP(GRAIN, 0xf2c236), SIDE(LEAVES, 0x48882c, 0xf2c236), SHAPE(BUSH)},
    {"lilac", TOP(LEAVES, 0xac84b0), SIDE(LEAVES, 0x5c8444, 0xc898d0), SHAPE(BUSH)},
    {"rose_bush", TOP(LEAVES, 0x9c3828), SIDE(LEAVES, 0x44702a, 0xc02828), SHAPE(BUSH)},
    {"peony", TOP(LEAVES, 0xa48ca8), SIDE(LEAVES, 0x44704a, 0xe0b0ec), SHAPE(BUSH)},
    {"pitcher_plant", TOP(LEAVES, 0x7a90bc), SIDE(LEAVES, 0x587e5c, 0x8a84cc), SHAPE(BUSH)},
};

#define CROP(ripe, level, color) GREENS(CROP, level, color), .detail = (ripe)
#define CAP(cap) TOP(SMOOTH, cap), BASE(SMOOTH, STALK), SHAPE(MUSHROOM)

static const vx_term crops[] = {
    {"wheat", CROP(7, 14, 0xb49c44)},
    {"carrot", CROP(7, 8, 0x487e2a)},
    {"potato", CROP(7, 8, 0x50862e)},
    {"beetroot", CROP(3, 7, 0x527426)},
    {"nether_wart", CROP(3, 10, 0x74141a)},
    {"torchflower_crop", GREENS(TUFT, 10, 0x386a4a), .detail = 2},
    {"pitcher_crop", TOP(GRAIN, 0xb8a264), SIZED(KNOB, 12), .detail = 4},
    {"gourd_stem", GREENS(TUFT, 12, 0x74882a), .detail = 7},
    {"pumpkin", TOP(RINGS, 0xc6761a), SIDE(RIBS, 0xc8761a)},
    {"carved_pumpkin", TOP(RINGS, 0xc6761a), SIDE(WINDOW, 0xc8761a, 0x48240c)},
    {"jack_o_lantern", TOP(RINGS, 0xc6761a), SIDE(WINDOW, 0xc8761a, 0xffdc64), .glow = 70},
    {"melon", TOP(RINGS, 0x70921e), SIDE(BARK, 0x72921e)},
    {"cocoa", TOP(RIBS, 0x946c34), SHAPE(KNOB)},
    {"hay", TOP(GRASS, 0xb49820), SIDE(BAND, 0xb49820, 0x8c4620)},
    {"dried_kelp", TOP(RINGS, 0x323c28), SIDE(BAND, 0x28341e, 0x9aa090)},
};

static const vx_term fungi[] = {
    {"mushroom", CAP(0x9a7458)},
    {"red_mushroom", CAP(0xd4463e)},
    {"crimson_fungus", CAP(0x922c1e)},
    {"warped_fungus", CAP(0x348070)},
    {"shelf_mushroom", TOP(RINGS, 0xa87c50), SIZED(KNOB, 6 | VX_SHAPE_TIPPED)},
    {"brown_mushroom_block", TOP(GRAIN, 0x967052)},
    {"red_mushroom_block", TOP(SPOTS, 0xc62c2a, 0xe8dcd4)},
    {"mushroom_stem", TOP(GRAIN, 0xccc4ba)},
    {"nether_wart_block", TOP(LEAVES, 0x740606)},
    {"warped_wart_block", TOP(LEAVES, 0x167878)},
    {"shroomlight", TOP(CRYSTAL, 0xf29648), .glow = 100},
};

static const vx_term corals[] = {
    {"coral", GREENS(TUFT, 12, 0xce5a9e)},
    {"coral_block", TOP(GRAVEL, 0xce5a9e)},
    {"fan", GREENS(TUFT, 7, 0xce5a9e)},
    {"sea_pickle", GREENS(TUFT, 6, 0x5c642a), .glow = 30},
    {"sponge", TOP(SPOTS, 0xbebe4a, 0x949438)},
};

static const vx_term synonyms[] = {
    {"wooden", MEANS("planks")},
    {"wood_slab", MEANS("planks_slab")},
    {"wood_double_slab", MEANS("planks")},
    {"dark", MEANS("dark_oak")},
    {"big_oak", MEANS("dark_oak")},
    {"pine", MEANS("spruce")},
    {"bamboo_block", MEANS("bamboo_log")},
    {"muddy_mangrove_root", MEANS("mangrove_root")},
    {"propagule_hanging", MEANS("propagule")},
    {"azalea_leaves_flowered", MEANS("flowering_azalea_leaves")},
    {"cave_vines_body_with_berries", MEANS("cave_vines")},
    {"cave_vines_head_with_berries", MEANS("cave_vines")},
    {"kelp_plant", MEANS("kelp")},
    {"reed", MEANS("sugar_cane")},
    {"waterlily", MEANS("lily_pad")},
    {"shrub", MEANS("bush")},
    {"rose", MEANS("poppy")},
    {"rose_double_plant", MEANS("rose_bush")},
    {"orchid", MEANS("blue_orchid")},
    {"houstonia", MEANS("azure_bluet")},
    {"oxeye", MEANS("oxeye_daisy")},
    {"syringa", MEANS("lilac")},
    {"paeonia", MEANS("peony")},
    {"potatoes", MEANS("potato")},
    {"pumpkin_stem", MEANS("gourd_stem")},
    {"melon_stem", MEANS("gourd_stem")},
    {"lit_pumpkin", MEANS("jack_o_lantern")},
    {"straw", MEANS("hay")},
    {"hang", MEANS("wall")},
};

const vx_term_table vx_plant_terms[] = {
    TABLE(TREE, trees),    TABLE(PART, parts),       TABLE(THING, greens),
    TABLE(THING, flowers), TABLE(THING, crops),      TABLE(THING, fungi),
    TABLE(THING, corals),  TABLE(SYNONYM, synonyms), NO_MORE_TABLES};
