#include <stdio.h>
#include <stdlib.h>

#include "render/import/blocks/biome.h"
#include "render/import/blocks/look_up.h"
#include "render/import/blocks/name.h"
#include "render/model/states/legacy.h"
#include "tests/support/unit.h"

#define JAVA(block, its_state)                                                 \
    {                                                                          \
        .game = VX_GAME_JAVA, .name = "minecraft:" block, .state = (its_state) \
    }
#define BEDROCK(block, its_state)                                                 \
    {                                                                             \
        .game = VX_GAME_BEDROCK, .name = "minecraft:" block, .state = (its_state) \
    }
#define LUANTI(node, its_param2)                                                    \
    {                                                                               \
        .game = VX_GAME_LUANTI, .name = (node), .state = "", .param2 = (its_param2) \
    }

enum { NORTH, EAST, SOUTH, WEST, HANGING = VX_SHAPE_HANGING, TIPPED = VX_SHAPE_TIPPED };

static const vx_term_table *const vocabulary[] = {vx_grammar_terms, vx_land_terms, vx_plant_terms,
                                                  vx_made_terms, vx_luanti_terms};

static vx_block_look java(const char *name, const char *state)
{
    return vx_block_look_up(&(vx_block){name, state, .game = VX_GAME_JAVA});
}

static bool look_alike(const vx_material *a, const vx_material *b)
{
    for (int side = 0; side < VX_SIDES; side++) {
        const vx_surface *one = &a->surfaces[side], *other = &b->surfaces[side];
        if (one->pattern != other->pattern || memcmp(&one->color, &other->color, 4) != 0)
            return false;
    }
    return memcmp(&a->shape, &b->shape, sizeof a->shape) == 0 && a->hidden == b->hidden;
}

START_TEST(every_term_can_be_reached_and_every_synonym_resolves)
{
    for (const vx_term_table *table = vocabulary[_i]; table->count > 0; table++)
        for (const vx_term *term = table->terms; term < table->terms + table->count; term++) {
            vx_parsed_name parsed = {.luanti_first = vocabulary[_i] == vx_luanti_terms};
            vx_parse_name(&parsed, term->words);
            ck_assert_msg(!parsed.has_unknown_word, "%s", term->words);
            if (table->role != VX_ROLE_SYNONYM && table->role != VX_ROLE_MODIFIER)
                ck_assert_msg(parsed.terms[table->role] == term, "%s is shadowed", term->words);
        }
}
END_TEST

static const struct {
    vx_block block;
    uint32_t color;
    vx_pattern side;
} looks[] = {
    {JAVA("grass_block", ""), 0x5c8036, VX_PATTERN_TURF},
    {JAVA("red_concrete", ""), 0x8e2020, VX_PATTERN_SMOOTH},
    {JAVA("cyan_terracotta", ""), 0x565b5b, VX_PATTERN_SMOOTH},
    {JAVA("red_sand", ""), 0xbe6621, VX_PATTERN_GRAIN},
    {JAVA("bricks", ""), 0x966153, VX_PATTERN_BRICK},
    {JAVA("polished_blackstone_bricks", ""), 0x302a31, VX_PATTERN_MASONRY},
    {JAVA("chiseled_stone_bricks", ""), 0x777777, VX_PATTERN_CARVED},
    {JAVA("waxed_oxidized_cut_copper_slab", ""), 0x50997e, VX_PATTERN_POLISHED},
    {JAVA("deepslate_gold_ore", ""), 0x505050, VX_PATTERN_ORE},
    {JAVA("nether_quartz_ore", ""), 0x662828, VX_PATTERN_ORE},
    {JAVA("dead_fire_coral_block", ""), 0x847c78, VX_PATTERN_GRAVEL},
    {JAVA("dark_oak_log", "axis=y"), 0x432d16, VX_PATTERN_BARK},
    {JAVA("birch_log", "axis=x"), 0xc2b07a, VX_PATTERN_BIRCH},
    {JAVA("cherry_leaves", ""), 0xe5acc2, VX_PATTERN_LEAVES},
    {JAVA("podzol", "snowy=true"), 0xf4f8f8, VX_PATTERN_TURF},
    {LUANTI("default:junglewood", 0), 0x402c10, VX_PATTERN_PLANKS},
    {LUANTI("default:stone_with_mese", 0), 0x686462, VX_PATTERN_ORE},
    {LUANTI("wool:dark_green", 0), 0x216700, VX_PATTERN_CLOTH},
};

START_TEST(a_block_has_its_colour_and_pattern)
{
    vx_block_look look = vx_block_look_up(&looks[_i].block);
    vx_color top = look.material.surfaces[VX_SIDE_TOP].color, wanted = VX_HEX(looks[_i].color);
    ck_assert(look.known && !look.air && !look.material.hidden);
    ck_assert_str_eq(look.material.name, looks[_i].block.name);
    ck_assert_int_le(abs(top.r - wanted.r) + abs(top.g - wanted.g) + abs(top.b - wanted.b), 45);
    ck_assert_int_eq(look.material.surfaces[VX_SIDE_SIDE].pattern, looks[_i].side);
}
END_TEST

static const struct {
    vx_block block;
    vx_shape shape;
} shapes[] = {
    {JAVA("oak_slab", "type=top"), {.kind = VX_SHAPE_SLAB, .turns = NORTH, .variant = HANGING}},
    {JAVA("oak_slab", "type=double"), {.kind = VX_SHAPE_CUBE}},
    {JAVA("furnace", "facing=west"), {.kind = VX_SHAPE_CUBE}},
    {JAVA("oak_stairs", "facing=west,shape=outer_right"),
     {.kind = VX_SHAPE_OUTER_STAIRS, .turns = NORTH, .joins = VX_JOINS_STATED}},
    {JAVA("oak_door", "facing=north,hinge=right,open=true"),
     {.kind = VX_SHAPE_DOOR, .turns = SOUTH, .variant = VX_SHAPE_OPEN, .joins = VX_JOINS_STATED}},
    {JAVA("tuff_wall", "east=low,north=none,up=false"),
     {.kind = VX_SHAPE_WALL, .joins = VX_JOINS_STATED | 1 << VX_FACE_EAST}},
    {JAVA("glass_pane", ""), {.kind = VX_SHAPE_PANE}},
    {JAVA("snow", "layers=3"), {.kind = VX_SHAPE_LAYER, .variant = 6}},
    {JAVA("water", "level=4"), {.kind = VX_SHAPE_LIQUID, .variant = 7}},
    {JAVA("soul_wall_torch", "facing=east"), {.kind = VX_SHAPE_WALL_TORCH, .turns = EAST}},
    {JAVA("lantern", "hanging=true"),
     {.kind = VX_SHAPE_LANTERN, .turns = NORTH, .variant = HANGING}},
    {JAVA("iron_chain", "axis=x"), {.kind = VX_SHAPE_POST, .turns = EAST, .variant = 2 | TIPPED}},
    {JAVA("oak_sign", "rotation=5"), {.kind = VX_SHAPE_SIGN, .turns = WEST}},
    {JAVA("rail", "shape=south_east"),
     {.kind = VX_SHAPE_RAIL_CURVE, .turns = EAST, .joins = VX_JOINS_STATED}},
    {JAVA("wheat", "age=0"), {.kind = VX_SHAPE_CROP, .variant = 2}},
    {JAVA("fire_coral_block", ""), {.kind = VX_SHAPE_CUBE}},
    {LUANTI("stairs:stair_wood", 1),
     {.kind = VX_SHAPE_STAIRS, .turns = EAST, .joins = VX_JOINS_STATED}},
    {LUANTI("stairs:stair_wood", 21),
     {.kind = VX_SHAPE_STAIRS, .turns = WEST, .variant = HANGING, .joins = VX_JOINS_STATED}},
    {LUANTI("stairs:stair_wood", 4),
     {.kind = VX_SHAPE_STAIRS, .turns = SOUTH, .joins = VX_JOINS_STATED}},
    {LUANTI("stairs:stair_inner_stone_block", 2), {.kind = VX_SHAPE_INNER_STAIRS, .turns = SOUTH}},
    {LUANTI("stairs:slab_cobble", 12), {.kind = VX_SHAPE_SLAB, .turns = EAST, .variant = TIPPED}},
    {LUANTI("default:torch_wall", 4), {.kind = VX_SHAPE_WALL_TORCH, .turns = SOUTH}},
    {LUANTI("default:water_flowing", 3), {.kind = VX_SHAPE_LIQUID, .variant = 7}},
    {LUANTI("doors:hidden", 0), {.kind = VX_SHAPE_DOOR, .joins = 1 << VX_FACE_DOWN}},
    {LUANTI("walls:mossycobble", 0), {.kind = VX_SHAPE_WALL}},
    {LUANTI("doors:gate_pine_wood_open", 1),
     {.kind = VX_SHAPE_GATE, .turns = EAST, .variant = VX_SHAPE_OPEN}},
};

START_TEST(a_shape_follows_the_state)
{
    vx_shape shape = vx_block_look_up(&shapes[_i].block).material.shape;
    ck_assert_mem_eq(&shape, &shapes[_i].shape, sizeof shape);
}
END_TEST

static const vx_block twins[][2] = {
    {JAVA("grass", ""), JAVA("short_grass", "")},
    {JAVA("grass", "snowy=false"), JAVA("grass_block", "")},
    {JAVA("grass_path", ""), JAVA("dirt_path", "")},
    {JAVA("wool", "color=silver"), JAVA("light_gray_wool", "")},
    {JAVA("stonebrick", "variant=mossy_stonebrick"), JAVA("mossy_stone_bricks", "")},
    {BEDROCK("grass", ""), JAVA("grass_block", "")},
    {BEDROCK("snow", ""), JAVA("snow_block", "")},
    {BEDROCK("seaLantern", ""), JAVA("sea_lantern", "")},
    {BEDROCK("light_block_7", ""), JAVA("light", "level=7")},
    {BEDROCK("stone", "stone_type=granite_smooth"), JAVA("polished_granite", "")},
    {BEDROCK("log", "old_log_type=spruce,pillar_axis=z"), JAVA("spruce_log", "axis=z")},
    {BEDROCK("stone_block_slab", "stone_slab_type=brick,top_slot_bit=1"),
     JAVA("brick_slab", "type=top")},
    {BEDROCK("stone_stairs", "upside_down_bit=1,weirdo_direction=2"),
     JAVA("cobblestone_stairs", "facing=south,half=top")},
    {BEDROCK("wooden_door", "minecraft:cardinal_direction=east"), JAVA("oak_door", "facing=north")},
    {BEDROCK("torch", "torch_facing_direction=west"), JAVA("wall_torch", "facing=east")},
    {LUANTI("mcl_core:sprucewood", 0), JAVA("spruce_planks", "")},
    {LUANTI("mcl_core:redsandstone", 0), JAVA("red_sandstone", "")},
    {LUANTI("mcl_stairs:slab_birchwood_top", 0), JAVA("birch_slab", "type=top")},
};

START_TEST(other_names_give_the_same_look)
{
    vx_block_look one = vx_block_look_up(&twins[_i][0]), other = vx_block_look_up(&twins[_i][1]);
    ck_assert_msg(look_alike(&one.material, &other.material), "%s", twins[_i][0].name);
}
END_TEST

START_TEST(air_is_empty_and_what_the_game_never_draws_is_hidden)
{
    ck_assert(java("minecraft:cave_air", "").air && java("structure_void", "").air);
    ck_assert(vx_block_look_up(&(vx_block)LUANTI("ignore", 0)).air);
    ck_assert(!java("mod:air", "").air);
    vx_block_look barrier = java("minecraft:barrier", "");
    ck_assert(barrier.material.hidden && !barrier.air);
    ck_assert(vx_block_look_up(&(vx_block)LUANTI("fireflies:hidden_firefly", 0)).material.hidden);
}
END_TEST

START_TEST(an_unknown_block_is_guessed_from_its_name)
{
    vx_block_look stairs = java("minecraft:maple_stairs", "facing=east");
    ck_assert(!stairs.known);
    ck_assert_int_eq(stairs.material.shape.kind, VX_SHAPE_STAIRS);
    vx_block_look leaves = java("tropics:palmleaves", "");
    ck_assert_int_eq(leaves.material.surfaces[VX_SIDE_TOP].pattern, VX_PATTERN_LEAVES);
    ck_assert(!java("mod:stone", "").known && !java("minecraft:", "").known);
    vx_block_look one = java("mod:zork", ""), other = java("mod:quux", "");
    ck_assert(!one.material.hidden && !look_alike(&one.material, &other.material));
}
END_TEST

START_TEST(a_biome_tints_what_grows_and_nothing_else)
{
    vx_biome savanna = vx_biome_from_name("minecraft:windswept_savanna");
    ck_assert_int_eq(savanna, vx_biome_from_legacy(163));
    ck_assert_int_eq(vx_biome_from_name("minecraft:plains"), 0);
    ck_assert_int_eq(vx_biome_from_legacy(-1), 0);

    vx_block block = JAVA("grass_block", "");
    vx_block_look green = vx_block_look_up(&block);
    block.biome = savanna;
    vx_block_look dry = vx_block_look_up(&block);
    const vx_surface *lush = green.material.surfaces, *parched = dry.material.surfaces;
    ck_assert(green.tinted && !java("minecraft:spruce_leaves", "").tinted);
    ck_assert_int_gt(parched[VX_SIDE_TOP].color.r, lush[VX_SIDE_TOP].color.r);
    ck_assert_int_gt(parched[VX_SIDE_SIDE].accent.r, lush[VX_SIDE_SIDE].accent.r);
    ck_assert_int_eq(parched[VX_SIDE_SIDE].color.r, lush[VX_SIDE_SIDE].color.r);
}
END_TEST

START_TEST(every_numeric_id_names_a_known_block)
{
    const char *name, *state;
    for (unsigned id = 0; id < 300; id++)
        for (unsigned data = 0; data < 16; data++) {
            bool exists = id < 253 || id == 255;
            ck_assert_int_eq(vx_block_from_legacy(id, data, &name, &state), exists);
            ck_assert_msg(!exists || java(name, state).known, "%u:%u", id, data);
        }
    vx_block_from_legacy(35, 14, &name, &state);
    ck_assert_str_eq(name, "minecraft:red_wool");
    vx_block_from_legacy(109, 6, &name, &state);
    ck_assert_str_eq(name, "minecraft:stone_brick_stairs");
    ck_assert_str_eq(state, "facing=south,half=top");
}
END_TEST

static const char *random_term(void)
{
    const vx_term_table *tables = vocabulary[random_int(0, VX_COUNT(vocabulary) - 1)];
    int count = 1;
    while (tables[count].count > 0)
        count++;
    const vx_term_table *table = &tables[random_int(0, count - 1)];
    return table->terms[random_int(0, (int)table->count - 1)].words;
}

START_TEST(any_name_in_any_state_gives_a_valid_material)
{
    static const char *const states[] = {"facing=up,half=top,face=wall",
                                         "layers=255,level=7,age=200",
                                         "rotation=99,axis=x",
                                         "=,,=",
                                         "facing_direction=9,height=-3",
                                         "shape=inner_right,open=true,hinge=right",
                                         "growth=1",
                                         ""};
    for (int round = 0; round < 4000; round++) {
        char name[200];
        snprintf(name, sizeof name, "%s_%s%s_%d", random_term(), random_term(), random_term(),
                 random_int(0, 9));
        vx_block block = {.name = name,
                          .state = states[random_int(0, VX_COUNT(states) - 1)],
                          .game = random_int(0, 2),
                          .param2 = random_int(0, 255),
                          .biome = random_int(0, 255),
                          .old_names = random_int(0, 1)};
        vx_block_look look = vx_block_look_up(&block);
        ck_assert_msg(vx_shape_is_valid(look.material.shape) && look.material.opacity > 0 &&
                          look.material.surfaces[VX_SIDE_SIDE].color.a == 255,
                      "%s[%s]", name, block.state);

        block.param2 &= look.param2_mask;
        block.biome = look.tinted ? block.biome : 0;
        vx_block_look reduced = vx_block_look_up(&block);
        ck_assert_msg(look_alike(&look.material, &reduced.material), "%s", name);
    }
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, every_term_can_be_reached_and_every_synonym_resolves, 0,
                        VX_COUNT(vocabulary));
    tcase_add_loop_test(all, a_block_has_its_colour_and_pattern, 0, VX_COUNT(looks));
    tcase_add_loop_test(all, a_shape_follows_the_state, 0, VX_COUNT(shapes));
    tcase_add_loop_test(all, other_names_give_the_same_look, 0, VX_COUNT(twins));
    tcase_add_test(all, air_is_empty_and_what_the_game_never_draws_is_hidden);
    tcase_add_test(all, an_unknown_block_is_guessed_from_its_name);
    tcase_add_test(all, a_biome_tints_what_grows_and_nothing_else);
    tcase_add_test(all, every_numeric_id_names_a_known_block);
    tcase_add_test(all, any_name_in_any_state_gives_a_valid_material);
}
