/* The model builder, and the translation of every edition's blocks into today's. */
#include <stdio.h>

#include "render/base/shared.h"
#include "render/import/blocks/look_up.h"
#include "render/model/look.h"
#include "render/model/states/java_block.h"
#include "render/model/states/legacy.h"
#include "tests/support/unit.h"

static vx_element plain_box(vx_model_builder *builder, float depth)
{
    assert_ok(vx_model_begin(context, builder));
    int paint = vx_model_add_paint(builder, &(vx_paint){.opacity = 1});
    ck_assert_int_eq(vx_model_add_paint(builder, &(vx_paint){.opacity = 1}), paint);
    return vx_element_of_box((float[]){0, 0, 0}, (float[]){16, 16, depth},
                             (int[]){paint, paint, paint});
}

START_TEST(a_turned_quad_is_hidden_by_the_side_that_it_then_lies_on)
{
    vx_model_builder builder;
    vx_element box = plain_box(&builder, 4);
    builder.placement.turns[0] = _i % 4, builder.placement.turns[1] = _i / 4;
    vx_model_add_element(&builder, &box);
    const vx_block_model *model;
    assert_ok(vx_model_end(&builder, VX_OK, &model));
    int culled = 0;
    for (size_t i = 0; i < model->quad_count; i++) {
        unsigned face = model->quads[i].cull;
        culled += face != VX_NEVER_CULLED;
        for (int corner = 0; corner < 4 && face != VX_NEVER_CULLED; corner++)
            ck_assert_float_eq(model->quads[i].corners[corner][face / 2], face % 2 == 0);
    }
    ck_assert_int_eq(culled, 5);
    vx_drop(model);
}
END_TEST

START_TEST(a_flat_element_has_two_quads_and_too_many_are_refused)
{
    vx_model_builder builder;
    vx_element sheet = plain_box(&builder, 0);
    for (int i = 0; i < VX_MAX_MODEL_QUADS / 2; i++)
        vx_model_add_element(&builder, &sheet);
    assert_ok(builder.status);
    vx_model_add_element(&builder, &sheet);
    ck_assert_int_eq(vx_model_end(&builder, VX_OK, &(const vx_block_model *){NULL}), VX_TOO_LARGE);
}
END_TEST

START_TEST(every_numeric_block_has_a_model)
{
    for (unsigned number = 0; number < 256 * 16; number++) {
        vx_block block = {0};
        if (!vx_block_from_legacy(number / 16, number % 16, &block.name, &block.state))
            continue;
        vx_block_look look = vx_block_look_up(&block);
        if (look.air)
            continue;
        const vx_block_model *model;
        assert_ok(vx_model_of(context, NULL, &look.material, &model));
        ck_assert_msg(look.known && model->quad_count > 0, "%s[%s]", block.name, block.state);
        vx_drop(model);
    }
}
END_TEST

static const struct {
    const char *name, *state, *java_name, *java_state;
} bedrock_blocks[] = {
    {"minecraft:oak_stairs", "upside_down_bit=1,weirdo_direction=2", "oak_stairs",
     "facing=south,half=top"},
    {"minecraft:wool", "color=silver", "light_gray_wool", ""},
    {"minecraft:stone", "stone_type=granite_smooth", "polished_granite", ""},
    {"minecraft:lit_furnace", "facing_direction=4", "furnace", "facing=west,lit=true"},
    {"minecraft:torch", "torch_facing_direction=west", "wall_torch", "facing=east"},
    {"minecraft:oak_log", "pillar_axis=x", "oak_log", "axis=x"},
    {"minecraft:snow_layer", "height=2", "snow", "layers=3"}};

START_TEST(a_bedrock_block_becomes_the_java_one)
{
    vx_java_block java;
    vx_block_state block = {bedrock_blocks[_i].state, "", .game = VX_GAME_BEDROCK};
    vx_translate_block(bedrock_blocks[_i].name, &block, &java);
    ck_assert_str_eq(java.name, bedrock_blocks[_i].java_name);
    char wanted[64], *rest = wanted;
    snprintf(wanted, sizeof wanted, "%s", bedrock_blocks[_i].java_state);
    for (char *pair; (pair = strtok_r(rest, ",", &rest));)
        ck_assert_msg(strstr(java.state, pair), "no %s in %s", pair, java.state);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, a_turned_quad_is_hidden_by_the_side_that_it_then_lies_on, 0, 16);
    tcase_add_test(all, a_flat_element_has_two_quads_and_too_many_are_refused);
    tcase_add_test(all, every_numeric_block_has_a_model);
    tcase_add_loop_test(all, a_bedrock_block_becomes_the_java_one, 0, VX_COUNT(bedrock_blocks));
}
