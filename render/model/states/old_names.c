/* Each old name is mapped to its numeric id and data value, which legacy.c then names. */
#include "render/model/states/old_names.h"

#include <stdint.h>
#include <string.h>

#include "render/base/status.h"
#include "render/model/states/legacy.h"
#include "render/model/states/state.h"

typedef struct old_block {
    const char *name;
    size_t id;
    const char *key, *values; /* The property that holds the data value, and its values in order. */
    bool reused;              /* A block of this name still exists. */
} old_block;

#define NAMESPACE "minecraft:"
#define COLORS                                                                                 \
    "color",                                                                                   \
        "white orange magenta light_blue yellow lime pink gray silver cyan purple blue brown " \
        "green red black"
#define WOODS "oak spruce birch jungle acacia dark_oak"
#define SLABS \
    "variant", "stone sandstone wood_old cobblestone brick stone_brick nether_brick quartz"
#define MUSHROOM_SIDES "variant", "- - - - - - - - - - stem - - - - all_stem"

/* clang-format off */
static const old_block old_blocks[] = {
    {"stone", 1, "variant",
     "stone granite smooth_granite diorite smooth_diorite andesite smooth_andesite", true},
    {"grass", 2, "snowy", "false", true}, {"dirt", 3, "variant", "dirt coarse_dirt podzol", true},
    {"planks", 5, "variant", WOODS, false}, {"sapling", 6, "type", WOODS, false},
    {"flowing_water", .id = 8}, {"flowing_lava", .id = 10},
    {"sand", 12, "variant", "sand red_sand", true},
    {"log", 17, "variant", WOODS, false}, {"leaves", 18, "variant", WOODS, false},
    {"sponge", 19, "wet", "false true", true},
    {"sandstone", 24, "type", "sandstone chiseled_sandstone smooth_sandstone", true},
    {"noteblock", .id = 25}, {"bed", .id = 26}, {"golden_rail", .id = 27}, {"web", .id = 30},
    {"tallgrass", 31, "type", "dead_bush tall_grass fern", false}, {"deadbush", .id = 32},
    {"wool", 35, COLORS, false}, {"piston_extension", .id = 36}, {"yellow_flower", .id = 37},
    {"red_flower", 38, "type", "poppy blue_orchid allium houstonia red_tulip orange_tulip "
                               "white_tulip pink_tulip oxeye_daisy", false},
    {"double_stone_slab", 43, SLABS, false}, {"stone_slab", 44, SLABS, true},
    {"brick_block", .id = 45}, {"mob_spawner", .id = 52}, {"lit_furnace", .id = 62},
    {"standing_sign", .id = 63}, {"wooden_door", .id = 64},
    {"stone_stairs", 67, .reused = true}, {"wall_sign", 68, .reused = true},
    {"wooden_pressure_plate", .id = 72}, {"lit_redstone_ore", .id = 74},
    {"unlit_redstone_torch", .id = 75}, {"snow_layer", .id = 78}, {"snow", 80, .reused = true},
    {"reeds", .id = 83}, {"fence", .id = 85}, {"portal", 90, .reused = true},
    {"lit_pumpkin", .id = 91}, {"unpowered_repeater", .id = 93}, {"powered_repeater", .id = 94},
    {"stained_glass", 95, COLORS, false}, {"trapdoor", .id = 96},
    {"monster_egg", 97, "variant",
     "stone cobblestone stone_brick mossy_brick cracked_brick chiseled_brick", false},
    {"stonebrick", 98, "variant",
     "stonebrick mossy_stonebrick cracked_stonebrick chiseled_stonebrick", false},
    {"brown_mushroom_block", 99, MUSHROOM_SIDES, true},
    {"red_mushroom_block", 100, MUSHROOM_SIDES, true},
    {"melon_block", 103, .reused = true}, {"fence_gate", .id = 107}, {"waterlily", .id = 111},
    {"nether_brick", .id = 112}, {"lit_redstone_lamp", .id = 124},
    {"double_wooden_slab", 125, "variant", WOODS, false},
    {"wooden_slab", 126, "variant", WOODS, false},
    {"cobblestone_wall", 139, "variant", "cobblestone mossy_cobblestone", true},
    {"wooden_button", .id = 143}, {"skull", .id = 144}, {"unpowered_comparator", .id = 149},
    {"powered_comparator", .id = 150}, {"quartz_ore", .id = 153},
    {"quartz_block", 155, "variant", "default chiseled lines_y lines_x lines_z", true},
    {"stained_hardened_clay", 159, COLORS, false}, {"stained_glass_pane", 160, COLORS, false},
    {"leaves2", 161, "variant", "acacia dark_oak", false},
    {"log2", 162, "variant", "acacia dark_oak", false}, {"slime", .id = 165},
    {"prismarine", 168, "variant", "prismarine prismarine_bricks dark_prismarine", true},
    {"carpet", 171, COLORS, false}, {"hardened_clay", .id = 172},
    {"double_plant", 175, "variant",
     "sunflower syringa double_grass double_fern double_rose paeonia", false},
    {"standing_banner", .id = 176}, {"wall_banner", .id = 177},
    {"daylight_detector_inverted", .id = 178},
    {"red_sandstone", 179, "type",
     "red_sandstone chiseled_red_sandstone smooth_red_sandstone", true},
    {"double_stone_slab2", .id = 181}, {"stone_slab2", .id = 182},
    {"purpur_double_slab", .id = 204}, {"purpur_slab", 205, "variant", "default", true},
    {"end_bricks", .id = 206}, {"grass_path", 208, .reused = true}, {"magma", .id = 213},
    {"red_nether_brick", .id = 215}, {"silver_shulker_box", .id = 227},
    {"silver_glazed_terracotta", .id = 243}, {"concrete", 251, COLORS, false},
    {"concrete_powder", 252, COLORS, false},
};
/* clang-format on */

static const old_block *find_old_block(const char *name)
{
    for (size_t i = 0; i < VX_COUNT(old_blocks); i++)
        if (strcmp(old_blocks[i].name, name) == 0)
            return &old_blocks[i];
    return NULL;
}

static vx_name_era era_of(const old_block *old, const char *state)
{
    if (!old->reused || (old->key && vx_state_value(state, old->key)))
        return VX_ERA_OLD;
    bool has_new_key = vx_state_value(state, "waterlogged") || vx_state_value(state, "layers");
    return has_new_key ? VX_ERA_NEW : VX_ERA_EITHER;
}

/* Returns true if some block has had this name both before and after 1.13. */
static bool is_unchanged_name(const char *name)
{
    bool renamed[UINT8_MAX + 1] = {false};
    for (size_t i = 0; i < VX_COUNT(old_blocks); i++)
        renamed[old_blocks[i].id] = true;
    for (unsigned id = 0; id < VX_COUNT(renamed); id++) {
        const char *today, *state;
        if (!renamed[id] && vx_block_from_legacy(id, 0, &today, &state) &&
            strcmp(today + strlen(NAMESPACE), name) == 0)
            return true;
    }
    return false;
}

vx_name_era vx_era_of_block(const char *name, const char *state)
{
    const old_block *old = find_old_block(name);
    if (old)
        return era_of(old, state);
    return is_unchanged_name(name) && !vx_state_value(state, "waterlogged") ? VX_ERA_EITHER
                                                                            : VX_ERA_NEW;
}

bool vx_translate_old_name(const char *name, const char *state, bool file_is_old,
                           const char **new_name, const char **implied_state)
{
    enum { BARK_ALL_ROUND = 12 };
    const old_block *old = find_old_block(name);
    if (!old || (!file_is_old && era_of(old, state) != VX_ERA_OLD))
        return false;
    int choice = old->key ? vx_state_choice(state, old->key, old->values) : 0;
    unsigned data = choice > 0 ? (unsigned)choice : 0;
    if (vx_state_is(state, "axis", "none"))
        data |= BARK_ALL_ROUND;
    /* The game saves the upper half of every tall plant as a sunflower. Grass is far more common.
     */
    if (data == 0 && vx_state_is(state, "half", "upper") && old->key)
        data = vx_legacy_data_above((unsigned)old->id, 8, 0, 0);
    vx_block_from_legacy((unsigned)old->id, data, new_name, implied_state);
    *new_name += strlen(NAMESPACE);
    return true;
}
