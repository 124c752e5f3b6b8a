#include <stdio.h>
#include <string.h>

#include "render/base/word_list.h"
#include "render/model/states/bedrock.h"
#include "render/model/states/state.h"

/* Before each kind of a block had a name of its own, a property told the kind. The name is then
 * made of the property's value. The first row whose block has that property counts. */
static const struct {
    const char *names, *key, *before, *after;
} kinds[] = {
    {"stained_hardened_clay", "color", "", "_terracotta"},
    {"concretepowder", "color", "", "_concrete_powder"},
    {"standing_banner", "color", "", "_banner"},
    {"wool carpet stained_glass* concrete* shulker_box bed wall_banner", "color", "", NULL},
    {"*slab", "wood_type", "", "_slab"},
    {"planks fence wood", "wood_type", "", NULL},
    {"log", "old_log_type", "", "_log"},
    {"log2", "new_log_type", "", "_log"},
    {"leaves", "old_leaf_type", "", "_leaves"},
    {"leaves2", "new_leaf_type", "", "_leaves"},
    {"sapling", "sapling_type", "", "_sapling"},
    {"stone", "stone_type", "", ""},
    {"stonebrick", "stone_brick_type", "", "_stone_bricks"},
    {"sand", "sand_type", "", "_sand"},
    {"*sandstone", "sand_stone_type", "", NULL},
    {"dirt", "dirt_type", "", "_dirt"},
    {"sponge", "sponge_type", "", "_sponge"},
    {"quartz_block purpur_block", "chisel_type", "", NULL},
    {"red_flower", "flower_type", "", ""},
    {"double_plant", "double_plant_type", "tall_", ""},
    {"tallgrass", "tall_grass_type", "short_", ""},
    {"coral_fan_dead", "coral_color", "dead_", "_coral_fan"},
    {"coral*", "coral_color", "", NULL},
    {"monster_egg", "monster_egg_stone_type", "infested_", ""},
    {"cobblestone_wall", "wall_block_type", "", "_wall"},
    {"*slab", "stone_slab_type", "", "_slab"},
    {"*slab2", "stone_slab_type_2", "", "_slab"},
    {"*slab3", "stone_slab_type_3", "", "_slab"},
    {"*slab4", "stone_slab_type_4", "", "_slab"},
    {"prismarine", "prismarine_block_type", "prismarine_", ""},
    {"anvil", "damage", "", "_anvil"},
};

/* Pieces of a name, in the order in which they are replaced. "^" and "$" mark its ends. */
static const struct {
    const char *from, *to, *state;
} pieces[] = {
    {"^default_", "^", ""},
    {"^normal_stone_", "^plain_stone_", ""},
    {"^normal_", "^", ""},
    {"^dry_sponge", "^sponge", ""},
    {"^undamaged_", "^", ""},
    {"^slightly_damaged_", "^chipped_", ""},
    {"^very_damaged_", "^damaged_", ""},
    {"^silver_", "^light_gray_", ""},
    {"^darkoak_", "^dark_oak_", ""},
    {"^heiroglyphs_", "^chiseled_", ""},
    {"^blue_coral", "^tube_coral", ""},
    {"^pink_coral", "^brain_coral", ""},
    {"^purple_coral", "^bubble_coral", ""},
    {"^red_coral", "^fire_coral", ""},
    {"^yellow_coral", "^horn_coral", ""},
    {"^double_", "^", "type=double"},
    {"_double_", "_", "type=double"},
    {"_standing_sign$", "_sign$", ""},
    {"^lit_pumpkin$", "^jack_o_lantern$", ""},
    {"^lit_", "^", "lit=true"},
    {"^unlit_", "^", "lit=false"},
    {"^unpowered_", "^", "powered=false"},
    {"^powered_repeater", "^repeater", "powered=true"},
    {"^powered_comparator", "^comparator", "powered=true"},
    {"^flowing_", "^", ""},
    {"^wooden_", "^oak_", ""},
    {"^end_brick_", "^end_stone_brick_", ""},
    {"stone_brick$", "stone_bricks$", ""},
    {"^prismarine_rough", "^prismarine", ""},
    {"^prismarine_default", "^prismarine", ""},
    {"^prismarine_dark", "^dark_prismarine", ""},
    {"^stone_stairs$", "^cobblestone_stairs$", ""},
    {"^plain_stone_", "^stone_", ""},
    {"^hard_", "^", ""},
};

static const struct {
    const char *from, *to, *state;
} whole_names[] = {
    {"andesite_smooth", "polished_andesite", ""},
    {"azalea_leaves_flowered", "flowering_azalea_leaves", ""},
    {"bed", "red_bed", ""},
    {"beetroot", "beetroots", ""},
    {"brick_block", "bricks", ""},
    {"cave_vines_body_with_berries", "cave_vines_plant", "berries=true"},
    {"cave_vines_head_with_berries", "cave_vines", "berries=true"},
    {"chiseled_purpur_block", "purpur_block", ""},
    {"daylight_detector_inverted", "daylight_detector", "inverted=true"},
    {"deadbush", "dead_bush", ""},
    {"diorite_smooth", "polished_diorite", ""},
    {"dirt_with_roots", "rooted_dirt", ""},
    {"end_bricks", "end_stone_bricks", ""},
    {"fence_gate", "oak_fence_gate", ""},
    {"frog_spawn", "frogspawn", ""},
    {"golden_rail", "powered_rail", ""},
    {"granite_smooth", "polished_granite", ""},
    {"grass", "grass_block", ""},
    {"hardened_clay", "terracotta", ""},
    {"houstonia", "azure_bluet", ""},
    {"invisible_bedrock", "barrier", ""},
    {"invisiblebedrock", "barrier", ""},
    {"light_block*", "light", ""},
    {"lines_purpur_block", "purpur_pillar", ""},
    {"lines_quartz_block", "quartz_pillar", ""},
    {"magma", "magma_block", ""},
    {"melon_block", "melon", ""},
    {"mob_spawner", "spawner", ""},
    {"moving*block", "moving_piston", ""},
    {"nether_brick", "nether_bricks", ""},
    {"noteblock", "note_block", ""},
    {"orchid", "blue_orchid", ""},
    {"oxeye", "oxeye_daisy", ""},
    {"piston*arm*collision", "piston_head", "type=normal"},
    {"portal", "nether_portal", ""},
    {"prismarine_bricks_stairs", "prismarine_brick_stairs", ""},
    {"quartz_ore", "nether_quartz_ore", ""},
    {"red_flower", "poppy", ""},
    {"red_nether_brick", "red_nether_bricks", ""},
    {"reeds", "sugar_cane", ""},
    {"sealantern", "sea_lantern", ""},
    {"short_default", "short_grass", ""},
    {"short_fern", "fern", ""},
    {"short_snow", "fern", ""},
    {"short_tall", "short_grass", ""},
    {"skull", "skeleton_skull", ""},
    {"slime", "slime_block", ""},
    {"small_dripleaf_block", "small_dripleaf", ""},
    {"smooth_purpur_block", "purpur_block", ""},
    {"smooth_quartz_block", "smooth_quartz", ""},
    {"snow_layer", "snow", ""},
    {"standing_banner", "white_banner", ""},
    {"standing_sign", "oak_sign", ""},
    {"sticky*piston*arm*collision", "piston_head", "type=sticky"},
    {"stonecutter_block", "stonecutter", ""},
    {"tall_fern", "large_fern", ""},
    {"tall_paeonia", "peony", ""},
    {"tall_rose", "rose_bush", ""},
    {"tall_sunflower", "sunflower", ""},
    {"tall_syringa", "lilac", ""},
    {"tallgrass", "short_grass", ""},
    {"trapdoor", "oak_trapdoor", ""},
    {"trip_wire", "tripwire", ""},
    {"tulip_orange", "orange_tulip", ""},
    {"tulip_pink", "pink_tulip", ""},
    {"tulip_red", "red_tulip", ""},
    {"tulip_white", "white_tulip", ""},
    {"undyed_shulker_box", "shulker_box", ""},
    {"wall_banner", "white_wall_banner", ""},
    {"waterlily", "lily_pad", ""},
    {"waxed_copper", "waxed_copper_block", ""},
    {"web", "cobweb", ""},
    {"wood_slab", "petrified_oak_slab", ""},
    {"yellow_flower", "dandelion", ""},
};

/* Java has a block of its own for what these states stand for. */
static const struct {
    const char *names, *when, *from, *to;
} by_state[] = {
    {"snow", "", "$", "_block$"},
    {"*_wood", "stripped_bit=1|true", "^", "^stripped_"},
    {"*coral *coral_block *coral_wall_fan", "dead_bit=1|true", "^", "^dead_"},
    {"*torch", "torch_facing_direction=north|east|south|west", "torch$", "wall_torch$"},
    {"*_skull", "facing_direction=2|3|4|5", "_skull$", "_wall_skull$"},
    {"*_head", "facing_direction=2|3|4|5", "_head$", "_wall_head$"},
    {"*_hanging_sign", "hanging=0|false", "_hanging_", "_wall_hanging_"},
    {"seagrass", "sea_grass_type=double_bot|double_top", "^", "^tall_"},
    {"*_mushroom_block", "huge_mushroom_bits=10|15", "*", "mushroom_stem"},
    {"melon_stem pumpkin_stem", "facing_direction=2|3|4|5", "^", "^attached_"},
    {"big_dripleaf", "big_dripleaf_head=0|false", "$", "_stem$"},
    {"*cauldron", "fill_level=0", "*", "cauldron"},
    {"cauldron", "cauldron_liquid=lava,fill_level=1|2|3|4|5|6", "^", "^lava_"},
    {"cauldron", "cauldron_liquid=powder_snow,fill_level=1|2|3|4|5|6", "^", "^powder_snow_"},
};

/* Returns false if the name does not hold `from`. "*" stands for all of it. */
static bool replace(vx_java_block *java, const char *from, const char *to)
{
    char marked[sizeof java->name + 2], changed[2 * sizeof marked];
    snprintf(marked, sizeof marked, "^%s$", java->name);
    const char *found = strstr(marked, from);
    if (from[0] == '*')
        snprintf(changed, sizeof changed, "^%s$", to);
    else if (found)
        snprintf(changed, sizeof changed, "%.*s%s%s", (int)(found - marked), marked, to,
                 found + strlen(from));
    else
        return false;
    snprintf(java->name, sizeof java->name, "%.*s", (int)strlen(changed) - 2, changed + 1);
    return true;
}

static void name_by_kind(const char *state, vx_java_block *java)
{
    static const char *const fans[] = {"tube", "brain", "bubble", "fire", "horn", "horn"};
    char name[2 * sizeof java->name];
    if (vx_name_matches(java->name, "coral_fan_hang coral_fan_hang2 coral_fan_hang3")) {
        char last = java->name[strlen(java->name) - 1];
        int pair = last == 'g' ? 0 : last - '1';
        snprintf(name, sizeof name, "%s_coral_wall_fan",
                 fans[2 * pair + vx_state_is_on(state, "coral_hang_type_bit")]);
        replace(java, "*", name);
    }
    for (size_t i = 0; i < VX_COUNT(kinds); i++) {
        const char *kind = vx_state_value(state, kinds[i].key), *after = kinds[i].after;
        if (!kind || !vx_name_matches(java->name, kinds[i].names))
            continue;
        if (strncmp(java->name, "double_", 7) == 0 && strstr(java->name, "slab"))
            vx_java_block_add(java, "type=double");
        snprintf(name, sizeof name, "%.*s%s%s", (int)(strcspn(kind, ",") % 64), kind,
                 after ? "" : "_", after ? after : java->name);
        replace(java, "*", name);
        if (strstr(kinds[i].key, "coral"))
            for (size_t piece = 0; piece < VX_COUNT(pieces); piece++)
                replace(java, pieces[piece].from, pieces[piece].to);
        snprintf(name, sizeof name, "^%s", kinds[i].before);
        replace(java, "^", name);
        return;
    }
}

void vx_translate_bedrock_name(const char *state, vx_java_block *java)
{
    name_by_kind(state, java);
    const bool is_layer = !strcmp(java->name, "snow_layer") || vx_state_value(state, "layers");
    for (size_t i = 0; i < VX_COUNT(pieces); i++)
        if (replace(java, pieces[i].from, pieces[i].to))
            vx_java_block_add(java, "%s", pieces[i].state);
    for (size_t i = 0; i < VX_COUNT(whole_names); i++)
        if (vx_name_matches(java->name, whole_names[i].from)) {
            replace(java, "*", whole_names[i].to);
            vx_java_block_add(java, "%s", whole_names[i].state);
            break;
        }
    for (size_t i = 0; i < VX_COUNT(by_state) && !is_layer; i++)
        if (vx_name_matches(java->name, by_state[i].names) &&
            strcmp(java->name, "piston_head") != 0 && vx_state_holds(state, by_state[i].when))
            replace(java, by_state[i].from, by_state[i].to);
}
