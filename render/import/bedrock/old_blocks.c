#include "render/import/bedrock/old_blocks.h"

#include <stdio.h>

#include "render/base/word_list.h"
#include "render/import/minecraft/palette.h"

/* Bedrock's name for each number, and the number that Java has for that block. */
typedef struct numbered_block {
    const char *name;
    int16_t java; /* 0 if it is the same, and OWN if Java lacks it or reads its data otherwise */
} numbered_block;

enum { OWN = -1, FIRST_JAVA_SHULKER_BOX = 219, SHULKER_BOX = 218 };

/* clang-format off */
#define SAME(text) {.name = (text)}
static const numbered_block numbered[256] = {
    [0] = SAME("air"), SAME("stone"), SAME("grass"), SAME("dirt"), SAME("cobblestone"),
    SAME("planks"), SAME("sapling"), SAME("bedrock"), SAME("flowing_water"), SAME("water"),
    [10] = SAME("flowing_lava"), SAME("lava"), SAME("sand"), SAME("gravel"), SAME("gold_ore"),
    SAME("iron_ore"), SAME("coal_ore"), SAME("log"), SAME("leaves"), SAME("sponge"),
    [20] = SAME("glass"), SAME("lapis_ore"), SAME("lapis_block"), SAME("dispenser"),
    SAME("sandstone"), SAME("noteblock"), SAME("bed"), SAME("golden_rail"), SAME("detector_rail"),
    SAME("sticky_piston"),
    [30] = SAME("web"), SAME("tallgrass"), SAME("deadbush"), SAME("piston"),
    SAME("pistonArmCollision"), SAME("wool"), {"element_0", OWN}, SAME("yellow_flower"),
    {"red_flower", OWN}, SAME("brown_mushroom"),
    [40] = SAME("red_mushroom"), SAME("gold_block"), SAME("iron_block"), {"double_stone_slab", OWN},
    {"stone_slab", OWN}, SAME("brick_block"), SAME("tnt"), SAME("bookshelf"),
    SAME("mossy_cobblestone"), SAME("obsidian"),
    [50] = SAME("torch"), SAME("fire"), SAME("mob_spawner"), SAME("oak_stairs"), SAME("chest"),
    SAME("redstone_wire"), SAME("diamond_ore"), SAME("diamond_block"), SAME("crafting_table"),
    SAME("wheat"),
    [60] = SAME("farmland"), SAME("furnace"), SAME("lit_furnace"), SAME("standing_sign"),
    SAME("wooden_door"), SAME("ladder"), SAME("rail"), SAME("stone_stairs"), SAME("wall_sign"),
    SAME("lever"),
    [70] = SAME("stone_pressure_plate"), SAME("iron_door"), SAME("wooden_pressure_plate"),
    SAME("redstone_ore"), SAME("lit_redstone_ore"), SAME("unlit_redstone_torch"),
    SAME("redstone_torch"), {"stone_button", OWN}, SAME("snow_layer"), SAME("ice"),
    [80] = SAME("snow"), SAME("cactus"), SAME("clay"), SAME("reeds"), SAME("jukebox"),
    {"fence", OWN}, SAME("pumpkin"), SAME("netherrack"), SAME("soul_sand"), SAME("glowstone"),
    [90] = SAME("portal"), SAME("lit_pumpkin"), SAME("cake"), SAME("unpowered_repeater"),
    SAME("powered_repeater"), {"invisibleBedrock", 166}, {"trapdoor", OWN}, SAME("monster_egg"),
    SAME("stonebrick"), SAME("brown_mushroom_block"),
    [100] = SAME("red_mushroom_block"), SAME("iron_bars"), SAME("glass_pane"), SAME("melon_block"),
    SAME("pumpkin_stem"), SAME("melon_stem"), SAME("vine"), SAME("fence_gate"),
    SAME("brick_stairs"), SAME("stone_brick_stairs"),
    [110] = SAME("mycelium"), SAME("waterlily"), SAME("nether_brick"), SAME("nether_brick_fence"),
    SAME("nether_brick_stairs"), SAME("nether_wart"), SAME("enchanting_table"),
    SAME("brewing_stand"), SAME("cauldron"), SAME("end_portal"),
    [120] = SAME("end_portal_frame"), SAME("end_stone"), SAME("dragon_egg"), SAME("redstone_lamp"),
    SAME("lit_redstone_lamp"), {"dropper", 158}, {"activator_rail", 157}, SAME("cocoa"),
    SAME("sandstone_stairs"), SAME("emerald_ore"),
    [130] = SAME("ender_chest"), SAME("tripwire_hook"), SAME("tripWire"), SAME("emerald_block"),
    SAME("spruce_stairs"), SAME("birch_stairs"), SAME("jungle_stairs"), SAME("command_block"),
    SAME("beacon"), {"cobblestone_wall", OWN},
    [140] = SAME("flower_pot"), SAME("carrots"), SAME("potatoes"), {"wooden_button", OWN},
    SAME("skull"), SAME("anvil"), SAME("trapped_chest"), SAME("light_weighted_pressure_plate"),
    SAME("heavy_weighted_pressure_plate"), SAME("unpowered_comparator"),
    [150] = SAME("powered_comparator"), SAME("daylight_detector"), SAME("redstone_block"),
    SAME("quartz_ore"), SAME("hopper"), SAME("quartz_block"), SAME("quartz_stairs"),
    {"double_wooden_slab", 125}, {"wooden_slab", 126}, SAME("stained_hardened_clay"),
    [160] = SAME("stained_glass_pane"), SAME("leaves2"), SAME("log2"), SAME("acacia_stairs"),
    SAME("dark_oak_stairs"), SAME("slime"), {0}, {"iron_trapdoor", OWN}, {"prismarine", OWN},
    SAME("seaLantern"),
    [170] = SAME("hay_block"), SAME("carpet"), SAME("hardened_clay"), SAME("coal_block"),
    SAME("packed_ice"), SAME("double_plant"), SAME("standing_banner"), SAME("wall_banner"),
    SAME("daylight_detector_inverted"), SAME("red_sandstone"),
    [180] = SAME("red_sandstone_stairs"), {"double_stone_slab2", OWN}, {"stone_slab2", OWN},
    SAME("spruce_fence_gate"), SAME("birch_fence_gate"), SAME("jungle_fence_gate"),
    SAME("dark_oak_fence_gate"), SAME("acacia_fence_gate"), {"repeating_command_block", 210},
    {"chain_command_block", 211},
    [190] = {"hard_glass_pane", 102}, {"hard_stained_glass_pane", 160}, {"chemical_heat", OWN},
    SAME("spruce_door"), SAME("birch_door"), SAME("jungle_door"), SAME("acacia_door"),
    SAME("dark_oak_door"), {"grass_path", 208}, {"frame", OWN},
    [200] = SAME("chorus_flower"), SAME("purpur_block"), {"colored_torch_rg", OWN},
    SAME("purpur_stairs"), {"colored_torch_bp", OWN}, {"undyed_shulker_box", OWN},
    SAME("end_bricks"), {"frosted_ice", 212}, {"end_rod", 198}, SAME("end_gateway"),
    [210] = {0}, {0}, {0}, SAME("magma"), SAME("nether_wart_block"), SAME("red_nether_brick"),
    SAME("bone_block"), SAME("structure_void"), SAME("shulker_box"),
    {"purple_glazed_terracotta", 245},
    [220] = {"white_glazed_terracotta", 235}, {"orange_glazed_terracotta", 236},
    {"magenta_glazed_terracotta", 237}, {"light_blue_glazed_terracotta", 238},
    {"yellow_glazed_terracotta", 239}, {"lime_glazed_terracotta", 240},
    {"pink_glazed_terracotta", 241}, {"gray_glazed_terracotta", 242},
    {"silver_glazed_terracotta", 243}, {"cyan_glazed_terracotta", 244},
    [230] = {0}, {"blue_glazed_terracotta", 246}, {"brown_glazed_terracotta", 247},
    {"green_glazed_terracotta", 248}, {"red_glazed_terracotta", 249},
    {"black_glazed_terracotta", 250}, {"concrete", 251}, {"concretePowder", 252},
    {"chemistry_table", OWN}, {"underwater_torch", 50},
    [240] = {"chorus_plant", 199}, {"stained_glass", 95}, {"camera", OWN}, {"podzol", OWN},
    {"beetroot", 207}, {"stonecutter", OWN}, {"glowingobsidian", OWN}, {"netherreactor", OWN},
    {"info_update", OWN}, {"info_update2", OWN},
    [250] = {"movingBlock", 36}, {"observer", 218}, {"structure_block", 255}, {"hard_glass", 20},
    {"hard_stained_glass", 95}, {"reserved6", OWN},
};

#define WOODS "oak spruce birch jungle acacia dark_oak"
#define CORALS "blue pink purple red yellow"

/* Some bits of the data value that are a state. A block has those of every row whose `ending` ends
 * its name. Without `words`, the state is the number itself. */
static const struct {
    const char *ending, *state;
    uint8_t mask;
    const char *words;
} fields[] = {
    {"_stairs", "weirdo_direction", 3, NULL}, {"_stairs", "upside_down_bit", 4, NULL},
    {"trapdoor", "direction", 3, NULL}, {"trapdoor", "upside_down_bit", 4, NULL},
    {"trapdoor", "open_bit", 8, NULL},
    {"_button", "facing_direction", 7, NULL},
    {"wall_sign", "facing_direction", 7, NULL}, {"standing_sign", "ground_sign_direction", 15, NULL},
    {":fence", "wood_type", 7, WOODS},
    {":wood", "wood_type", 7, WOODS}, {":wood", "stripped_bit", 8, NULL},
    {"_log", "pillar_axis", 3, "y x z"},
    {"stone_slab", "stone_slab_type", 7,
     "smooth_stone sandstone wood cobblestone brick stone_brick quartz nether_brick"},
    {"stone_slab2", "stone_slab_type_2", 7, "red_sandstone purpur prismarine_rough "
     "prismarine_dark prismarine_brick mossy_cobblestone smooth_sandstone red_nether_brick"},
    {"stone_slab3", "stone_slab_type_3", 7, "end_stone_brick smooth_red_sandstone "
     "polished_andesite andesite diorite polished_diorite granite polished_granite"},
    {"stone_slab4", "stone_slab_type_4", 7,
     "mossy_stone_brick smooth_quartz stone cut_sandstone cut_red_sandstone"},
    {":stone_slab", "top_slot_bit", 8, NULL}, {":stone_slab2", "top_slot_bit", 8, NULL},
    {":stone_slab3", "top_slot_bit", 8, NULL}, {":stone_slab4", "top_slot_bit", 8, NULL},
    {":cobblestone_wall", "wall_block_type", 15, "cobblestone mossy_cobblestone granite diorite "
     "andesite sandstone brick stone_brick mossy_stone_brick nether_brick end_brick prismarine "
     "red_sandstone red_nether_brick"},
    {":prismarine", "prismarine_block_type", 3, "default dark bricks"},
    {":red_flower", "flower_type", 15, "poppy orchid allium houstonia tulip_red tulip_orange "
     "tulip_white tulip_pink oxeye cornflower lily_of_the_valley"},
    {":coral", "coral_color", 7, CORALS}, {":coral_block", "coral_color", 7, CORALS},
    {":coral_block", "dead_bit", 8, NULL}, {":coral_fan", "coral_color", 7, CORALS},
    {":coral_fan_dead", "coral_color", 7, CORALS},
};
/* clang-format on */

enum { STATE_SIZE = 128, NAME_SIZE = 64 };

static const char namespace[] = "minecraft:";

static vx_status block_in_own_terms(vx_context *context, const vx_bedrock_caches *caches,
                                    vx_bytes name, unsigned data, vx_bedrock_block *block)
{
    char state[STATE_SIZE] = "";
    for (size_t i = 0; i < VX_COUNT(fields); i++) {
        if (!vx_bytes_end_with(name, fields[i].ending))
            continue;
        unsigned value = (data & fields[i].mask) >> __builtin_ctz(fields[i].mask);
        char number[12];
        snprintf(number, sizeof number, "%u", value);
        const char *word = fields[i].words ? vx_word_at(fields[i].words, (int)value) : number;
        word = word ? word : fields[i].words; /* A value past the list reads as its first. */
        size_t used = strlen(state);
        snprintf(state + used, sizeof state - used, "%s%s=%.*s", used ? "," : "", fields[i].state,
                 (int)strcspn(word, " "), word);
    }
    block->cache = caches->bedrock;
    return vx_block_cache_get(context, block->cache, name, vx_text_bytes(state), &block->kind);
}

vx_status vx_bedrock_block_of_number(vx_context *context, const vx_bedrock_caches *caches,
                                     uint8_t id, unsigned data, vx_bedrock_block *block)
{
    const numbered_block *row = &numbered[id];
    data %= VX_LEGACY_VARIANTS;
    if (row->name && row->java != OWN) {
        unsigned java = id == SHULKER_BOX ? FIRST_JAVA_SHULKER_BOX + data
                        : row->java       ? (unsigned)row->java
                                          : id;
        block->cache = caches->java;
        return vx_block_of_number(context, block->cache, java, data, &block->kind);
    }
    char name[NAME_SIZE];
    if (row->name)
        snprintf(name, sizeof name, "%s%s", namespace, row->name);
    else
        snprintf(name, sizeof name, "unknown:id_%u", id);
    return block_in_own_terms(context, caches, vx_text_bytes(name), data, block);
}

vx_status vx_bedrock_block_of_value(vx_context *context, const vx_bedrock_caches *caches,
                                    vx_bytes name, unsigned data, vx_bedrock_block *block)
{
    if (vx_bytes_start_with(name, namespace)) {
        vx_bytes bare = vx_bytes_from(name, strlen(namespace));
        for (size_t id = 0; id < VX_COUNT(numbered) && bare.size > 0; id++)
            if (numbered[id].name && (uint8_t)*numbered[id].name == *bare.data &&
                vx_bytes_are(bare, numbered[id].name))
                return vx_bedrock_block_of_number(context, caches, (uint8_t)id, data, block);
    }
    return block_in_own_terms(context, caches, name, data, block);
}
