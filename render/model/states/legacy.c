/* A block's data value has four bits. They choose among the names of its id, or among its states,
 * or some of the bits do each. */
#include "render/model/states/legacy.h"

#include <stdint.h>

#include "render/base/status.h"

typedef struct choices {
    const char *const *texts; /* A value past the end gets the first text. */
    uint8_t count, mask, shift;
} choices;

typedef struct legacy_block {
    choices names, states;
} legacy_block;

#define TEXTS(...) ((const char *const[]){__VA_ARGS__})
#define CHOICES(mask, shift, ...)                                     \
    {                                                                 \
        TEXTS(__VA_ARGS__), VX_COUNT(TEXTS(__VA_ARGS__)), mask, shift \
    }
#define NAMES(mask, ...) .names = CHOICES(mask, 0, __VA_ARGS__)
#define STATES(mask, ...) .states = CHOICES(mask, 0, __VA_ARGS__)
#define HIGH_STATES(shift, ...) .states = CHOICES(15, shift, __VA_ARGS__)
#define M "minecraft:"
#define IS(name) NAMES(0, M name)

/* clang-format off */
#define DYED(thing) NAMES(15, \
    M "white_" thing, M "orange_" thing, M "magenta_" thing, M "light_blue_" thing, \
    M "yellow_" thing, M "lime_" thing, M "pink_" thing, M "gray_" thing, M "light_gray_" thing, \
    M "cyan_" thing, M "purple_" thing, M "blue_" thing, M "brown_" thing, M "green_" thing, \
    M "red_" thing, M "black_" thing)
#define FIRST_WOODS(thing) M "oak_" thing, M "spruce_" thing, M "birch_" thing, M "jungle_" thing
#define LATER_WOODS(thing) M "acacia_" thing, M "dark_oak_" thing, M "acacia_" thing, \
    M "dark_oak_" thing
#define LOGS(woods) NAMES(15, woods("log"), woods("log"), woods("log"), woods("wood"))
#define WOODS(thing) NAMES(7, FIRST_WOODS(thing), LATER_WOODS(thing))
#define SLAB_NAMES \
    M "smooth_stone_slab", M "sandstone_slab", M "petrified_oak_slab", M "cobblestone_slab", \
    M "brick_slab", M "stone_brick_slab", M "nether_brick_slab", M "quartz_slab"
#define SANDSTONES(kind) NAMES(3, M kind, M "chiseled_" kind, M "cut_" kind)
#define STONE_BRICKS(prefix) M prefix "stone_bricks", M prefix "mossy_stone_bricks", \
    M prefix "cracked_stone_bricks", M prefix "chiseled_stone_bricks"

#define FACING(a, b, c, d, rest) "facing=" #a rest, "facing=" #b rest, "facing=" #c rest, \
    "facing=" #d rest
#define EIGHT(key) key "=0", key "=1", key "=2", key "=3", key "=4", key "=5", key "=6", key "=7"
#define CLOCKWISE(rest) FACING(south, west, north, east, rest)
#define FLAP(rest) FACING(north, south, west, east, rest)
#define LEVELS STATES(15, EIGHT("level"))
#define AGES STATES(7, EIGHT("age"))
#define AXES HIGH_STATES(2, "axis=y", "axis=x", "axis=z")
#define HALVES HIGH_STATES(3, "type=bottom", "type=top")
#define DOUBLE STATES(0, "type=double")
#define LIT STATES(0, "lit=true")
#define TURNED STATES(3, CLOCKWISE(""))
#define POINTED STATES(7, "facing=down", "facing=up", FLAP(""))
#define POINTED_AND(on) STATES(15, "facing=down", "facing=up", FLAP(""), "", "", \
    "facing=down," on, "facing=up," on, FLAP("," on))
#define DIODE(rest) STATES(15, CLOCKWISE(",delay=1" rest), CLOCKWISE(",delay=2" rest), \
    CLOCKWISE(",delay=3" rest), CLOCKWISE(",delay=4" rest))
#define COMPARATOR STATES(15, CLOCKWISE(""), CLOCKWISE(",mode=subtract"), \
    CLOCKWISE(",powered=true"), CLOCKWISE(",mode=subtract,powered=true"))
#define SIXTEEN(key) EIGHT(key), key "=8", key "=9", key "=10", key "=11", key "=12", key "=13", \
    key "=14", key "=15"
#define ON_WALLS(rest) FACING(east, west, south, north, ",face=wall" rest)
#define LEVERS(rest) "face=ceiling,facing=west" rest, ON_WALLS(rest), "face=floor" rest, \
    "face=floor,facing=west" rest, "face=ceiling" rest
#define VINES(rest) "south=true,west=false" rest, "south=false,west=true" rest, \
    "south=true,west=true" rest
#define VINE_ROW(rest) "south=false,west=false" rest, VINES(rest)
#define UNLIT_TORCH NAMES(7, M "redstone_torch", M "redstone_wall_torch", M "redstone_wall_torch", \
    M "redstone_wall_torch", M "redstone_wall_torch"), \
    STATES(7, "lit=false", FACING(east, west, south, north, ",lit=false"))
#define TORCH(kind) NAMES(7, M kind "torch", M kind "wall_torch", M kind "wall_torch", \
    M kind "wall_torch", M kind "wall_torch"), STATES(7, "", FACING(east, west, south, north, ""))
#define BUTTON STATES(7, "face=ceiling", FACING(east, west, south, north, ",face=wall"), \
    "face=floor", "face=floor")
#define STAIRS(stuff) IS(stuff "_stairs"), STATES(7, FACING(east, west, south, north, ""), \
    FACING(east, west, south, north, ",half=top"))
#define HINGES "half=upper", "half=upper,hinge=right"
#define DOOR(stuff) IS(stuff "_door"), STATES(15, FACING(east, south, west, north, ""), \
    FACING(east, south, west, north, ",open=true"), \
    HINGES, HINGES, HINGES, HINGES)
#define TRAPDOOR(stuff) IS(stuff "_trapdoor"), STATES(15, FLAP(""), FLAP(",open=true"), \
    FLAP(",half=top"), FLAP(",half=top,open=true"))
#define GATE(wood) IS(wood "_fence_gate"), STATES(7, CLOCKWISE(""), CLOCKWISE(",open=true"))
#define TRACK STATES(15, "shape=north_south", "shape=east_west", "shape=ascending_east", \
    "shape=ascending_west", "shape=ascending_north", "shape=ascending_south", \
    "shape=south_east", "shape=south_west", "shape=north_west", "shape=north_east")
#define SLOPES(rest) "shape=north_south" rest, "shape=east_west" rest, \
    "shape=ascending_east" rest, "shape=ascending_west" rest, "shape=ascending_north" rest, \
    "shape=ascending_south" rest, "", ""
#define POWERED_TRACK STATES(15, SLOPES(""), SLOPES(",powered=true"))
#define ROTATED STATES(15, SIXTEEN("rotation"))
#define SIXTEEN_IDS(thing, states) \
    {IS("white_" thing), states}, {IS("orange_" thing), states}, {IS("magenta_" thing), states}, \
    {IS("light_blue_" thing), states}, {IS("yellow_" thing), states}, {IS("lime_" thing), states}, {IS("pink_" thing), states}, \
    {IS("gray_" thing), states}, {IS("light_gray_" thing), states}, {IS("cyan_" thing), states}, {IS("purple_" thing), states}, \
    {IS("blue_" thing), states}, {IS("brown_" thing), states}, {IS("green_" thing), states}, {IS("red_" thing), states}, \
    {IS("black_" thing), states}

static const legacy_block blocks[256] = {
    [0] = {IS("air")},
    {NAMES(7, M "stone", M "granite", M "polished_granite", M "diorite", M "polished_diorite",
           M "andesite", M "polished_andesite")},
    {IS("grass_block")}, {NAMES(3, M "dirt", M "coarse_dirt", M "podzol")}, {IS("cobblestone")},
    {WOODS("planks")}, {WOODS("sapling")}, {IS("bedrock")},
    {IS("water"), LEVELS}, {IS("water"), LEVELS},
    [10] = {IS("lava"), LEVELS}, {IS("lava"), LEVELS}, {NAMES(1, M "sand", M "red_sand")},
    {IS("gravel")}, {IS("gold_ore")}, {IS("iron_ore")}, {IS("coal_ore")},
    {LOGS(FIRST_WOODS), AXES}, {NAMES(3, FIRST_WOODS("leaves"))},
    {NAMES(1, M "sponge", M "wet_sponge")},
    [20] = {IS("glass")}, {IS("lapis_ore")}, {IS("lapis_block")}, {IS("dispenser"), POINTED},
    {SANDSTONES("sandstone")}, {IS("note_block")},
    {IS("red_bed"), STATES(11, CLOCKWISE(",part=foot"), "", "", "", "", CLOCKWISE(",part=head"))},
    {IS("powered_rail"), POWERED_TRACK}, {IS("detector_rail"), POWERED_TRACK},
    {IS("sticky_piston"), POINTED_AND("extended=true")},
    [30] = {IS("cobweb")}, {NAMES(3, M "dead_bush", M "short_grass", M "fern")}, {IS("dead_bush")},
    {IS("piston"), POINTED_AND("extended=true")}, {IS("piston_head"), POINTED_AND("type=sticky")}, {DYED("wool")}, {IS("moving_piston")},
    {IS("dandelion")},
    {NAMES(15, M "poppy", M "blue_orchid", M "allium", M "azure_bluet", M "red_tulip",
           M "orange_tulip", M "white_tulip", M "pink_tulip", M "oxeye_daisy")},
    {IS("brown_mushroom")},
    [40] = {IS("red_mushroom")}, {IS("gold_block")}, {IS("iron_block")},
    {NAMES(15, SLAB_NAMES, M "smooth_stone", M "smooth_sandstone", M "petrified_oak_slab",
           M "cobblestone_slab", M "brick_slab", M "stone_brick_slab", M "nether_brick_slab",
           M "smooth_quartz"), DOUBLE},
    {NAMES(7, SLAB_NAMES), HALVES}, {IS("bricks")}, {IS("tnt")}, {IS("bookshelf")},
    {IS("mossy_cobblestone")}, {IS("obsidian")},
    [50] = {TORCH("")}, {IS("fire")}, {IS("spawner")}, {STAIRS("oak")}, {IS("chest"), POINTED},
    {IS("redstone_wire"), STATES(15, SIXTEEN("power"))}, {IS("diamond_ore")}, {IS("diamond_block")}, {IS("crafting_table")},
    {IS("wheat"), AGES},
    [60] = {IS("farmland"), STATES(7, EIGHT("moisture"))}, {IS("furnace"), POINTED},
    {IS("furnace"), STATES(7, "lit=true", "lit=true", FLAP(",lit=true"))}, {IS("oak_sign"), ROTATED},
    {DOOR("oak")}, {IS("ladder"), POINTED}, {IS("rail"), TRACK}, {STAIRS("cobblestone")},
    {IS("oak_wall_sign"), POINTED}, {IS("lever"), STATES(15, LEVERS(""), LEVERS(",powered=true"))},
    [70] = {IS("stone_pressure_plate")}, {DOOR("iron")}, {IS("oak_pressure_plate")},
    {IS("redstone_ore")}, {IS("redstone_ore"), LIT}, {UNLIT_TORCH}, {TORCH("redstone_")},
    {IS("stone_button"), BUTTON},
    {IS("snow"), STATES(7, "layers=1", "layers=2", "layers=3", "layers=4", "layers=5", "layers=6",
                        "layers=7", "layers=8")},
    {IS("ice")},
    [80] = {IS("snow_block")}, {IS("cactus")}, {IS("clay")}, {IS("sugar_cane")}, {IS("jukebox")},
    {IS("oak_fence")}, {IS("carved_pumpkin"), TURNED}, {IS("netherrack")}, {IS("soul_sand")}, {IS("glowstone")},
    [90] = {IS("nether_portal"), STATES(3, "axis=x", "axis=x", "axis=z")},
    {IS("jack_o_lantern"), TURNED}, {IS("cake"), STATES(7, EIGHT("bites"))},
    {IS("repeater"), DIODE("")}, {IS("repeater"), DIODE(",powered=true")}, {DYED("stained_glass")}, {TRAPDOOR("oak")},
    {NAMES(7, M "infested_stone", M "infested_cobblestone", STONE_BRICKS("infested_"))},
    {NAMES(3, STONE_BRICKS(""))}, {IS("brown_mushroom_block")},
    [100] = {IS("red_mushroom_block")}, {IS("iron_bars")}, {IS("glass_pane")}, {IS("melon")},
    {IS("pumpkin_stem"), AGES}, {IS("melon_stem"), AGES},
    {IS("vine"), STATES(15, "", VINES(""), VINE_ROW(",north=true"), VINE_ROW(",east=true"),
                        VINE_ROW(",north=true,east=true"))}, {GATE("oak")}, {STAIRS("brick")},
    {STAIRS("stone_brick")},
    [110] = {IS("mycelium")}, {IS("lily_pad")}, {IS("nether_bricks")}, {IS("nether_brick_fence")},
    {STAIRS("nether_brick")}, {IS("nether_wart"), AGES}, {IS("enchanting_table")}, {IS("brewing_stand")},
    {IS("cauldron"), STATES(3, EIGHT("level"))}, {IS("end_portal")},
    [120] = {IS("end_portal_frame"), STATES(7, CLOCKWISE(""), CLOCKWISE(",eye=true"))}, {IS("end_stone")}, {IS("dragon_egg")}, {IS("redstone_lamp")},
    {IS("redstone_lamp"), LIT}, {WOODS("slab"), DOUBLE}, {WOODS("slab"), HALVES},
    {IS("cocoa"), STATES(15, CLOCKWISE(",age=0"), CLOCKWISE(",age=1"), CLOCKWISE(",age=2"))},
    {STAIRS("sandstone")}, {IS("emerald_ore")},
    [130] = {IS("ender_chest"), POINTED}, {IS("tripwire_hook"), TURNED}, {IS("tripwire")},
    {IS("emerald_block")}, {STAIRS("spruce")}, {STAIRS("birch")}, {STAIRS("jungle")},
    {IS("command_block"), POINTED}, {IS("beacon")},
    {NAMES(1, M "cobblestone_wall", M "mossy_cobblestone_wall")},
    [140] = {IS("flower_pot")}, {IS("carrots"), AGES}, {IS("potatoes"), AGES},
    {IS("oak_button"), BUTTON},
    {NAMES(7, M "skeleton_skull", M "skeleton_skull", M "skeleton_wall_skull",
           M "skeleton_wall_skull", M "skeleton_wall_skull", M "skeleton_wall_skull"),
     STATES(7, "", "", FLAP(""))},
    {.names = CHOICES(15, 2, M "anvil", M "chipped_anvil", M "damaged_anvil"), TURNED},
    {IS("trapped_chest"), POINTED}, {IS("light_weighted_pressure_plate")},
    {IS("heavy_weighted_pressure_plate")}, {IS("comparator"), COMPARATOR},
    [150] = {IS("comparator"), COMPARATOR}, {IS("daylight_detector")}, {IS("redstone_block")},
    {IS("nether_quartz_ore")}, {IS("hopper"), POINTED},
    {NAMES(7, M "quartz_block", M "chiseled_quartz_block", M "quartz_pillar", M "quartz_pillar",
           M "quartz_pillar"), STATES(7, "", "", "axis=y", "axis=x", "axis=z")},
    {STAIRS("quartz")}, {IS("activator_rail"), POWERED_TRACK}, {IS("dropper"), POINTED}, {DYED("terracotta")},
    [160] = {DYED("stained_glass_pane")}, {NAMES(3, LATER_WOODS("leaves"))},
    {LOGS(LATER_WOODS), AXES}, {STAIRS("acacia")}, {STAIRS("dark_oak")},
    {IS("slime_block")}, {IS("barrier")}, {TRAPDOOR("iron")},
    {NAMES(3, M "prismarine", M "prismarine_bricks", M "dark_prismarine")}, {IS("sea_lantern")},
    [170] = {IS("hay_block"), AXES}, {DYED("carpet")}, {IS("terracotta")}, {IS("coal_block")},
    {IS("packed_ice")},
    {NAMES(7, M "sunflower", M "lilac", M "tall_grass", M "large_fern", M "rose_bush", M "peony"),
     HIGH_STATES(3, "half=lower", "half=upper")},
    {IS("white_banner"), ROTATED}, {IS("white_wall_banner"), POINTED},
    {IS("daylight_detector"), STATES(0, "inverted=true")},
    {SANDSTONES("red_sandstone")},
    [180] = {STAIRS("red_sandstone")}, {IS("red_sandstone_slab"), DOUBLE},
    {IS("red_sandstone_slab"), HALVES}, {GATE("spruce")}, {GATE("birch")}, {GATE("jungle")},
    {GATE("dark_oak")}, {GATE("acacia")}, {IS("spruce_fence")}, {IS("birch_fence")},
    [190] = {IS("jungle_fence")}, {IS("dark_oak_fence")}, {IS("acacia_fence")}, {DOOR("spruce")},
    {DOOR("birch")}, {DOOR("jungle")}, {DOOR("acacia")}, {DOOR("dark_oak")},
    {IS("end_rod"), POINTED}, {IS("chorus_plant")},
    [200] = {IS("chorus_flower")}, {IS("purpur_block")}, {IS("purpur_pillar"), AXES},
    {STAIRS("purpur")}, {IS("purpur_slab"), DOUBLE}, {IS("purpur_slab"), HALVES},
    {IS("end_stone_bricks")}, {IS("beetroots"), AGES}, {IS("dirt_path")}, {IS("end_gateway")},
    [210] = {IS("repeating_command_block"), POINTED}, {IS("chain_command_block"), POINTED}, {IS("frosted_ice")},
    {IS("magma_block")}, {IS("nether_wart_block")}, {IS("red_nether_bricks")},
    {IS("bone_block"), AXES}, {IS("structure_void")}, {IS("observer"), POINTED},
    [219] = SIXTEEN_IDS("shulker_box", POINTED),
    [235] = SIXTEEN_IDS("glazed_terracotta", TURNED),
    [251] = {DYED("concrete")}, {DYED("concrete_powder")},
    [255] = {IS("structure_block")},
};
/* clang-format on */

static const char *chosen(choices from, unsigned data)
{
    unsigned index = (data & from.mask) >> from.shift;
    return from.count == 0 ? "" : from.texts[index < from.count ? index : 0];
}

unsigned vx_legacy_data_above(unsigned id, unsigned data, unsigned id_below, unsigned data_below)
{
    enum { TALL_PLANT = 175, UPPER_HALF = 8, TALL_GRASS = 2 };
    if (id != TALL_PLANT || !(data & UPPER_HALF))
        return data;
    return UPPER_HALF |
           (id_below == TALL_PLANT && data_below < UPPER_HALF ? data_below : TALL_GRASS);
}

bool vx_block_from_legacy(unsigned id, unsigned data, const char **name, const char **state)
{
    if (id >= VX_COUNT(blocks) || blocks[id].names.count == 0)
        return false;
    bool huge_mushroom = id == 99 || id == 100, stem = data == 10 || data == 15;
    *name = huge_mushroom && stem ? M "mushroom_stem" : chosen(blocks[id].names, data);
    *state = chosen(blocks[id].states, data);
    return true;
}
