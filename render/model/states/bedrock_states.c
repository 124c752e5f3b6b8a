#include <stdio.h>
#include <string.h>

#include "render/base/word_list.h"
#include "render/model/states/bedrock.h"
#include "render/model/states/state.h"

#define SWITCH "false true"
#define CLOCKWISE "south west north east"
#define SIX_WAYS "down up north south west east"
#define COMPASS "north east south west"
#define WALL_SIDE(side)                                                                 \
    {"wall_connection_type_" side, "*", side, "none low tall", "none short tall"},      \
        {"pale_moss_carpet_side_" side, "*", side, "none low tall", "none short tall"}, \
    {                                                                                   \
        "connection_" side, "*", side, SWITCH, NULL                                     \
    }

/* A property of Bedrock's becomes one of Java's. `values` are Java's, by Bedrock's number or in the
 * order of `choices`, and with NULL the value stays. Where several rows give
 * one key, the first counts. */
typedef struct property {
    const char *key, *names, *java_key, *values, *choices;
} property;

/* clang-format off */
static const property properties[] = {
    {"cardinal_direction", "*_door", "facing", "west north east south", COMPASS},
    {"cardinal_direction", "*", "facing", NULL, NULL},
    {"block_face", "*", "facing", NULL, NULL},
    {"facing_direction", "*_button", "face", "ceiling floor wall wall wall wall", NULL},
    {"facing_direction", "*_button", "facing", "north north north south west east", NULL},
    {"facing_direction", "*piston* end_rod", "facing", "down up south north east west", NULL},
    {"facing_direction", "*", "facing", SIX_WAYS, NULL},
    {"facing_direction", "*", "facing", SIX_WAYS, SIX_WAYS},
    {"weirdo_direction", "*", "facing", "east west south north", NULL},
    {"coral_direction", "*", "facing", "west east north south", NULL},
    {"direction", "*trapdoor", "facing", "east west south north", NULL},
    {"direction", "*_door", "facing", "east south west north", NULL},
    {"direction", "bell decorated_pot", "facing", COMPASS, NULL},
    {"direction", "*", "facing", CLOCKWISE, NULL},
    {"torch_facing_direction", "*", "facing", CLOCKWISE, COMPASS},
    {"lever_direction", "*", "face", "ceiling ceiling floor floor wall wall wall wall",
     "down_east_west down_north_south up_east_west up_north_south " COMPASS},
    {"lever_direction", "*", "facing", "west north west north " COMPASS,
     "down_east_west down_north_south up_east_west up_north_south " COMPASS},
    {"attachment", "grindstone", "face", "floor ceiling wall wall", "standing hanging side multiple"},
    {"attachment", "bell", "attachment", "floor ceiling single_wall double_wall",
     "standing hanging side multiple"},
    {"ground_sign_direction", "*", "rotation", NULL, NULL},
    {"pillar_axis", "*", "axis", NULL, NULL},
    {"portal_axis", "*", "axis", "x z", "x z"},
    {"rail_direction", "*", "shape", "north_south east_west ascending_east ascending_west "
     "ascending_north ascending_south south_east south_west north_west north_east", NULL},
    {"corner", "*", "shape", "straight inner_left inner_right outer_left outer_right",
     "none inner_left inner_right outer_left outer_right"},

    {"upside_down_bit", "*", "half", "bottom top", NULL},
    {"upper_block_bit", "pale_moss_carpet", "bottom", "true false", NULL},
    {"upper_block_bit", "*", "half", "lower upper", NULL},
    {"sea_grass_type", "*", "half", "lower upper", "double_bot double_top"},
    {"top_slot_bit", "*", "type", "bottom top", NULL},
    {"vertical_half", "*", "type", NULL, NULL},
    {"head_piece_bit", "*", "part", "foot head", NULL},
    {"door_hinge_bit", "*", "hinge", "left right", NULL},
    {"hanging", "pointed_dripstone *_spike", "vertical_direction", "up down", NULL},
    {"dripstone_thickness", "*", "thickness", "tip_merge", "merge"},
    {"dripstone_thickness", "*", "thickness", NULL, NULL},
    WALL_SIDE("north"), WALL_SIDE("east"), WALL_SIDE("south"), WALL_SIDE("west"),
    {"wall_post_bit", "*", "up", SWITCH, NULL},
    {"in_wall_bit", "*", "in_wall", SWITCH, NULL},

    {"open_bit", "lever", "powered", SWITCH, NULL},
    {"open_bit", "*", "open", SWITCH, NULL},
    {"button_pressed_bit", "*", "powered", SWITCH, NULL},
    {"powered_bit", "*", "powered", SWITCH, NULL},
    {"rail_data_bit", "*", "powered", SWITCH, NULL},
    {"output_lit_bit", "*", "powered", SWITCH, NULL},
    {"output_subtract_bit", "*", "mode", "compare subtract", NULL},
    {"repeater_delay", "*", "delay", "1 2 3 4", NULL},
    {"redstone_signal", "*plate", "powered", SWITCH, "0 15"},
    {"redstone_signal", "*", "power", NULL, NULL},
    {"triggered_bit", "*", "triggered", SWITCH, NULL},
    {"attached_bit", "*", "attached", SWITCH, NULL},
    {"conditional_bit", "*", "conditional", SWITCH, NULL},
    {"extinguished", "*", "lit", "true false", NULL},
    {"end_portal_eye_bit", "*", "eye", SWITCH, NULL},
    {"brewing_stand_slot_a_bit", "*", "has_bottle_0", SWITCH, NULL},
    {"brewing_stand_slot_b_bit", "*", "has_bottle_1", SWITCH, NULL},
    {"brewing_stand_slot_c_bit", "*", "has_bottle_2", SWITCH, NULL},
    {"lit", "*", "lit", SWITCH, NULL},
    {"hanging", "*", "hanging", SWITCH, NULL},
    {"tip", "*", "tip", SWITCH, NULL},
    {"bloom", "*", "bloom", SWITCH, NULL},
    {"can_summon", "*", "can_summon", SWITCH, NULL},
    {"crafting", "*", "crafting", SWITCH, NULL},
    {"ominous", "*", "ominous", SWITCH, NULL},
    {"sculk_sensor_phase", "*", "sculk_sensor_phase", "inactive active cooldown", NULL},
    {"trial_spawner_state", "*", "trial_spawner_state", "inactive waiting_for_players active "
     "waiting_for_reward_ejection ejecting_reward cooldown", NULL},
    {"powered_shelf_type", "*", "side_chain", "unconnected right center left", NULL},
    {"structure_block_type", "*", "mode", NULL, NULL},

    {"liquid_depth", "*", "level", NULL, NULL},
    {"fill_level", "*", "level", "0 1 1 1 2 2 3", NULL},
    {"composter_fill_level", "*", "level", NULL, NULL},
    {"height", "*", "layers", "1 2 3 4 5 6 7 8", NULL},
    {"growth", "beetroots", "age", "0 0 0 1 2 2 2 3", NULL},
    {"growth", "torchflower_crop", "age", "0 0 0 0 1 1 1 1", NULL},
    {"growth", "pitcher_crop", "age", "0 1 1 2 2 3 3 4", NULL},
    {"growth", "pink_petals wildflowers", "flower_amount", "1 2 3 4 4 4 4 4", NULL},
    {"growth", "leaf_litter", "segment_amount", "1 2 3 4 4 4 4 4", NULL},
    {"growth", "*", "age", NULL, NULL},
    {"propagule_stage", "*", "age", NULL, NULL},
    {"bamboo_stalk_thickness", "*", "age", "0 1", "thin thick"},
    {"bamboo_leaf_size", "*", "leaves", "none small large", "no_leaves small_leaves large_leaves"},
    {"big_dripleaf_tilt", "*", "tilt", "none unstable partial full",
     "none unstable partial_tilt full_tilt"},
    {"moisturized_amount", "*", "moisture", NULL, NULL},
    {"bite_counter", "*", "bites", NULL, NULL},
    {"candles", "*", "candles", "1 2 3 4", NULL},
    {"cluster_count", "*", "pickles", "1 2 3 4", NULL},
    {"turtle_egg_count", "*", "eggs", "1 2 3 4", "one_egg two_egg three_egg four_egg"},
    {"cracked_state", "*", "hatch", "0 1 2", "no_cracks cracked max_cracked"},
    {"respawn_anchor_charge", "*", "charges", NULL, NULL},
    {"brushed_progress", "*", "dusted", NULL, NULL},
    {"rehydration_level", "*", "hydration", NULL, NULL},
};
/* clang-format on */

/* Properties whose bits are Java's switches, from the lowest. */
static const struct {
    const char *key, *switches;
} bit_sets[] = {
    {"vine_direction_bits", CLOCKWISE},
    {"multi_face_direction_bits", "down up " CLOCKWISE},
    {"books_stored", "slot_0_occupied slot_1_occupied slot_2_occupied slot_3_occupied "
                     "slot_4_occupied slot_5_occupied"},
};

static void add_property(const char *state, const property *row, vx_java_block *java)
{
    const char *value = vx_state_value(state, row->key);
    if (!value || !vx_name_matches(java->name, row->names))
        return;
    if (row->choices)
        value = vx_word_at(row->values, vx_state_choice(state, row->key, row->choices));
    else if (row->values && vx_state_is(state, row->key, SWITCH))
        value = vx_word_at(row->values, vx_state_is_on(state, row->key));
    else if (row->values)
        value = vx_word_at(row->values, vx_state_number(state, row->key));
    if (value)
        vx_java_block_add(java, "%s=%.*s", row->java_key, (int)strcspn(value, ", "), value);
}

void vx_translate_bedrock_state(const char *state, vx_java_block *java)
{
    for (size_t i = 0; state[0] && i < VX_COUNT(properties); i++)
        add_property(state, &properties[i], java);
    for (size_t i = 0; i < VX_COUNT(bit_sets); i++) {
        const int bits = vx_state_number(state, bit_sets[i].key);
        const char *name;
        for (int bit = 0; bits > 0 && (name = vx_word_at(bit_sets[i].switches, bit)); bit++)
            vx_java_block_add(java, "%.*s=%s", (int)strcspn(name, " "), name,
                              bits >> bit & 1 ? "true" : "false");
    }
    vx_java_block_add(java, "%s", state);
    vx_java_block_add(java, "waterlogged=false"); /* Bedrock keeps water in a second layer. */
}
