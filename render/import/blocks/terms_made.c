/* The terms for what is crafted in Minecraft: building blocks, furniture, machines and technical
 * blocks. */
#include "render/import/blocks/rows.h"

enum { OAK = 0xa2824e, COBBLE = 0x727272, CAST_IRON = 0x4a4a4c, SOOT = 0x242220, CLAY = 0x7c4636 };

static const vx_term building_blocks[] = {
    {"wool", TOP(CLOTH, 0xe9ecec)},
    {"concrete", TOP(SMOOTH, 0xe9ecec), .dim = 11},
    {"concrete_powder", TOP(GRAIN, 0xe9ecec)},
    {"terracotta", TOP(SMOOTH, 0x985e44, BY(FIRED))},
    {"glazed_terracotta", TOP(LAMP, 0xd0d8d0, 0xb8bca8)},
    {"glass", TOP(GLASS, 0xb4d6de, 0xdcecf0), .clear = 75},
    {"tinted_glass", TOP(GLASS, 0x2c262e, 0x3a3440), .clear = 25},
    {"bone", TOP(RINGS, 0xd2ceb4), SIDE(RIBS, 0xe4e0ce)},
    {"slime", TOP(GLASS, 0x70c05c, 0x60a84e), .clear = 20},
    {"honey", TOP(GLASS, 0xf8b834, 0xe8981c), .clear = 20},
    {"honeycomb", TOP(COBBLE, 0xe4941e)},
    {"cobweb", TOP(PLAIN, 0xe4e8ea), SHAPE(WEB)},
    {"scaffolding", TOP(PANEL, 0xb48e4e), SHAPE(SCAFFOLD)},
};

static const vx_term lights[] = {
    {"lamp", TOP(LAMP, 0xffd98a, 0xb9803c), .glow = 100, .generic = true},
    {"redstone_lamp", TOP(LAMP, 0x7a4c28, 0x46281a)},
    {"sea_lantern", TOP(CARVED, 0xb8d4ca), .glow = 100},
    {"froglight", TOP(POLISHED, 0xf8eec0), .glow = 100},
    {"beacon", TOP(PANEL, 0x90e4e0, 0xb4d6de), .glow = 100},
    {"end_rod", TOP(SMOOTH, 0xe8e0d4), SIZED(POST, 2), .glow = 100},
    {"campfire", TOP(BARK, 0x7c6038), SIDE(BARK_ACROSS, 0x6c5432), BASE(GRAIN, 0xf0a030, BY(NAMED)),
     SHAPE(CAMPFIRE), .glow = 40},
    {"nether_portal", TOP(WATER, 0x5a12c0), SHAPE(PANE), .clear = 25, .glow = 80},
    {"end_portal", TOP(SPOTS, 0x0c1018, 0x1c4444), SIZED(LAYER, 12)},
    {"end_gateway", TOP(SPOTS, 0x0c1018, 0x1c4444)},
};

#define BENCH(top, frame) TOP(PANEL, top, frame), SIDE(PANEL, OAK, frame)
#define CAULDRON(...) TOP(METAL, CAST_IRON), BASE(__VA_ARGS__), SHAPE(BASIN)

static const vx_term furniture[] = {
    {"bookshelf", TOP(PLANKS, OAK), SIDE(BOOKS, 0x7c4438, OAK)},
    {"chiseled_bookshelf", TOP(PANEL, 0xb29058), SIDE(BOOKS, 0x5c5048, 0xb29058)},
    {"crafting_table", BENCH(0x9a6436, 0x54381e)},
    {"cartography_table", BENCH(0x9a8a6c, 0x462e16)},
    {"fletching_table", BENCH(0xc6b486, 0xb09c68)},
    {"smithing_table", TOP(METAL, 0x3a3c48), SIDE(PANEL, 0x4c2620, 0x2c2c34)},
    {"enchanting_table", TOP(PANEL, 0x9c2c34, 0x486070), SIDE(TURF, 0x181226, 0x9c2c34),
     SIZED(LAYER, 12)},
    {"loom", BENCH(0x98846c, 0x8c6c44)},
    {"barrel", TOP(PANEL, 0x86643a, 0x584024), SIDE(BAND, 0x785834, 0x48484a)},
    {"composter", TOP(PLANKS, 0x8c5a2e), BASE(SOIL, 0x54401c), SHAPE(BASIN)},
    {"lectern", TOP(PLANKS, 0xae8a54), SHAPE(STAND)},
    {"beehive", TOP(PLANKS, 0xb4925a), SIDE(BAND, 0xac8852, 0x7c6038)},
    {"bee_nest", TOP(RINGS, 0xcaa04a), SIDE(STRATA, 0xc4964c)},
    {"ender_chest", TOP(PANEL, 0x28383a, 0x141c20), BASE(SMOOTH, 0xd8cc68), SHAPE(CHEST)},
    {"shulker_box", TOP(PANEL, 0x8c628c), .dim = 6},
    {"furnace", TOP(POLISHED, COBBLE), SIDE(HEARTH, 0x7a7a7a, SOOT)},
    {"blast_furnace", TOP(METAL, 0x525052), SIDE(HEARTH, 0x6a6a6c, SOOT)},
    {"smoker", TOP(PANEL, 0x4a4846, 0x605c58), SIDE(HEARTH, 0x685c4c, SOOT)},
    {"cauldron", CAULDRON(SMOOTH, 0x2c2c2e)},
    {"water_cauldron", CAULDRON(WATER, 0x3268be)},
    {"lava_cauldron", CAULDRON(LAVA, 0xd85612, 0xffb030)},
    {"powder_snow_cauldron", CAULDRON(SMOOTH, 0xf2f6f8)},
    {"anvil", TOP(SMOOTH, 0x484848), SHAPE(ANVIL)},
    {"grindstone", TOP(ROCK, 0x8c8c8c), SIZED(KNOB, 14)},
    {"stonecutter", TOP(METAL, 0x7c7874), SIZED(LAYER, 9)},
    {"brewing_stand", TOP(ROCK, COBBLE), SIDE(SMOOTH, 0xd8a830), SHAPE(POT)},
    {"bell", TOP(SMOOTH, 0xdcb03c), SHAPE(LANTERN)},
    {"flower_pot", TOP(PANEL, 0x4c3420, CLAY), SIDE(SMOOTH, CLAY), SIZED(KNOB, 6)},
    {"decorated_pot", TOP(CARVED, 0x8a4e3c), SIZED(POST, 14)},
    {"cake", TOP(SPOTS, 0xf6ece2, 0xd83838), SIDE(SMOOTH, 0xc88c5c), SIZED(PLATE, 8)},
    {"frame", TOP(PANEL, 0x8c5c38, OAK), SIZED(PLATE, VX_SHAPE_TIPPED)},
};

#define RAILS(rails) TOP(SMOOTH, rails), SIDE(SMOOTH, 0x6c5432), SHAPE(RAIL)

static const vx_term machines[] = {
    {"rail", RAILS(0x949088)},
    {"powered_rail", RAILS(0xb4903c)},
    {"detector_rail", RAILS(0x8c7c74)},
    {"activator_rail", RAILS(0x8c645c)},
    {"redstone_wire", TOP(GRAIN, 0xa01408), SHAPE(WIRE)},
    {"tripwire", TOP(PLAIN, 0x909090), SHAPE(WIRE)},
    {"tripwire_hook", TOP(SMOOTH, 0x988460), SIZED(BUTTON, VX_SHAPE_TIPPED)},
    {"lever", TOP(COBBLE, 0x746858), SHAPE(BUTTON)},
    {"repeater", TOP(SPOTS, 0xa4a2a0, 0xa83c30), SIDE(SMOOTH, 0x9e9e9e), SHAPE(LAYER)},
    {"daylight_detector", TOP(WINDOW, 0x6c583c, 0xb8a890), SIDE(PLANKS, 0x463620), SIZED(LAYER, 6)},
    {"piston", TOP(PANEL, OAK, 0x88785c), SIDE(TURF, COBBLE, OAK), BASE(COBBLE, COBBLE)},
    {"sticky_piston", TOP(PANEL, 0x74a85c, 0x88785c), SIDE(TURF, COBBLE, OAK),
     BASE(COBBLE, COBBLE)},
    {"piston_head", TOP(PLANKS, 0x9a8056), SHAPE(STAND)},
    {"dispenser", TOP(POLISHED, COBBLE), SIDE(CARVED, 0x7a7a7a)},
    {"observer", TOP(METAL, 0x626262), SIDE(BAND, 0x585858, 0x363636)},
    {"crafter", TOP(WINDOW, 0x787474, 0x6c4440), SIDE(PANEL, 0x8c7050, COBBLE)},
    {"hopper", TOP(PANEL, 0x323234, CAST_IRON), SIDE(SMOOTH, 0x444446), SHAPE(HOPPER)},
    {"note_block", TOP(PANEL, 0x6a4430, 0x402a1c)},
    {"tnt", TOP(TILES, 0xa83a30), SIDE(BAND, 0xc83c24, 0xe0dcd8)},
    {"target", TOP(RINGS, 0xe8c4b4, 0xd05048)},
    {"lightning_rod", TOP(SMOOTH, 0xc46e52), SIZED(POST, 2)},
    {"sculk_sensor", TOP(CARVED, 0x0c4854), SIZED(LAYER, 8)},
    {"sculk_shrieker", TOP(PANEL, 0x788c80, 0xc4cca8), SIDE(ROCK, 0x1c343a), SIZED(LAYER, 8)},
    {"sculk_catalyst", TOP(ROCK, 0x102028), SIDE(TURF, 0x98a494, 0x102028)},
    {"lodestone", TOP(CARVED, 0x929498)},
    {"respawn_anchor", TOP(PANEL, 0x3c1874, 0x201838), SIDE(ORE, 0x241a38, 0x6a14b8)},
    {"conduit", TOP(CARVED, 0xa08c72), SHAPE(KNOB)},
};

#define HEAD(color) TOP(GRAIN, color), SHAPE(KNOB)

static const vx_term rarities[] = {
    {"head", HEAD(0x60462e), .generic = true},
    {"skull", HEAD(0xb4b4b0), .generic = true},
    {"skeleton", HEAD(0xb4b4b0)},
    {"wither_skeleton", HEAD(0x343434)},
    {"zombie", HEAD(0x4a6c38)},
    {"creeper", HEAD(0x5c9c50)},
    {"piglin", HEAD(0xc88c68)},
    {"dragon", HEAD(0x262228)},
    {"player", HEAD(0x60462e)},
    {"heavy_core", HEAD(0x52565e)},
    {"dried_ghast", HEAD(0xa89c9c)},
    {"dragon_egg", TOP(SPOTS, 0x100c14, 0x38104c), SIZED(POST, 12)},
    {"turtle_egg", TOP(SPOTS, 0xe2dec0, 0x78b8a0), SIZED(KNOB, 6)},
    {"sniffer_egg", TOP(SPOTS, 0x94583c, 0x388464), SIZED(POST, 12)},
    {"frogspawn", TOP(SPOTS, 0x787068, 0x383028), SHAPE(PLATE)},
    {"spawner", TOP(WINDOW, 0x30404e, 0x14181e)},
    {"trial_spawner", TOP(WINDOW, 0x3c5464, 0x242c34)},
    {"creaking_heart", TOP(RINGS, 0x684630, 0x4a3c38), SIDE(BARK, 0x54463e)},
    {"end_portal_frame", TOP(CARVED, 0x5c7862), SIDE(TURF, 0xdcde9e, 0x487064), SIZED(LAYER, 13)},
};

static const vx_term technical_blocks[] = {
    {"command_block", TOP(PANEL, 0xb8a090, 0xb47850)},
    {"chain_command_block", TOP(PANEL, 0x98aca4, 0x70a08c)},
    {"repeating_command_block", TOP(PANEL, 0x9890b8, 0x705cac)},
    {"structure_block", TOP(CARVED, 0x544656)},
    {"test_block", TOP(CARVED, 0x84908c)},
    {"barrier", TOP(PLAIN, 0xd42020), .hidden = true},
    {"light_block", TOP(PLAIN, 0xf8e890), .hidden = true},
    {"moving_piston", TOP(PLAIN, COBBLE), .hidden = true},
};

static const vx_term synonyms[] = {
    {"hardened_clay", MEANS("terracotta")},
    {"web", MEANS("cobweb")},
    {"portal", MEANS("nether_portal")},
    {"candle_cake", MEANS("cake")},
    {"glow_frame", MEANS("frame")},
    {"golden_rail", MEANS("powered_rail")},
    {"trip_wire", MEANS("tripwire")},
    {"comparator", MEANS("repeater")},
    {"piston_arm_collision", MEANS("piston_head")},
    {"sticky_piston_arm_collision", MEANS("piston_head")},
    {"dropper", MEANS("dispenser")},
    {"jukebox", MEANS("note_block")},
    {"frog_egg", MEANS("frogspawn")},
    {"frog_spawn", MEANS("frogspawn")},
    {"mob_spawner", MEANS("spawner")},
    {"vault", MEANS("trial_spawner")},
    {"jigsaw", MEANS("structure_block")},
    {"test_instance_block", MEANS("test_block")},
    {"invisible_bedrock", MEANS("barrier")},
    {"moving_block", MEANS("moving_piston")},
    {"border", MEANS("red_concrete_wall")},
    {"allow", MEANS("planks")},
    {"deny", MEANS("gray_concrete")},
    {"window", MEANS("glass")},
    {"light", MEANS("lamp")},
};

const vx_term_table vx_made_terms[] = {
    TABLE(THING, building_blocks), TABLE(THING, lights),   TABLE(THING, furniture),
    TABLE(THING, machines),        TABLE(THING, rarities), TABLE(THING, technical_blocks),
    TABLE(SYNONYM, synonyms),      NO_MORE_TABLES};
