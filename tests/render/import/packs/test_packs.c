/* Packs as the library sees them. tests/end_to_end/test_packs.py looks at their pictures. */
#include <png.h>

#include "render/base/shared.h"
#include "render/import/blocks/look_up.h"
#include "render/import/packs/stack.h"
#include "tests/support/editor_fixture.h"
#include "tests/support/picture.h"

#define ASSETS "assets/minecraft/"

/* Its stone is a tilted plank that leaves its cell, in two variants, with an animated texture. */
static fixture *sample_pack(void)
{
    uint8_t texels[8 * 16 * 4];
    for (size_t i = 0; i < sizeof texels; i++)
        texels[i] = i % 4 < 3 ? (uint8_t)(i * 37) : i % 20 == 3 ? 0 : 255;
    return zipped((named_fixture[]){
        {ASSETS "blockstates/stone.json",
         text_fixture("{\"variants\": {\"\": [{\"model\": \"block/a\", \"weight\": 3},"
                      "{\"model\": \"block/a\", \"x\": 90, \"y\": 90, \"uvlock\": true}]}}")},
        {ASSETS "models/block/a.json",
         text_fixture("{\"parent\": \"block/b\", \"textures\": {\"all\": \"block/oak_planks\"}}")},
        {ASSETS "models/block/b.json",
         text_fixture("{\"elements\": [{\"from\": [-8, 0, 0], \"to\": [24, 4, 16], \"rotation\":"
                      "{\"origin\": [8, 8, 8], \"axis\": \"z\", \"angle\": 22.5}, \"faces\": {"
                      "\"up\": {\"texture\": \"#all\", \"tintindex\": 0},"
                      "\"south\": {\"texture\": \"#all\"}}}]}")},
        {ASSETS "textures/block/oak_planks.png", png_fixture(8, 16, PNG_FORMAT_RGBA, texels)},
        {ASSETS "textures/block/oak_planks.png.mcmeta", text_fixture("{\"animation\": {}}")},
        {ASSETS "textures/entity/chest/normal.png", png_fixture(8, 8, PNG_FORMAT_RGBA, texels)},
        {NULL, NULL}});
}

static vx_status open_stack(const fixture *file, const vx_packs **packs)
{
    vx_pack *pack;
    VX_TRY(vx_pack_open(context, fixture_bytes(file), &pack));
    vx_status status = vx_pack_check(context, pack);
    if (status == VX_OK)
        status = vx_packs_new(context, (const vx_pack *[]){pack}, 1, packs);
    vx_drop(pack);
    return status;
}

static const vx_block blocks[] = {
    {.name = "minecraft:stone", .state = ""},
    {.name = "minecraft:oak_stairs", .state = "facing=east,waterlogged=true"},
    {.name = "minecraft:chest", .state = "facing=south"},
    {.name = "minecraft:oak_sign", .state = "rotation=3,text=one|two"},
    {.name = "minecraft:oak_leaves", .state = ""},
    {.name = "minecraft:hopper", .state = "facing=west"},
    {.name = "minecraft:poppy", .state = ""}};

static vx_status make_models(void *file)
{
    const vx_packs *packs = NULL;
    vx_status status = open_stack(file, &packs);
    for (size_t i = 0; i < VX_COUNT(blocks) && status == VX_OK; i++) {
        const vx_block_model *model = NULL;
        vx_material material = vx_block_look_up(&blocks[i]).material;
        status = vx_model_of(context, packs, &material, &model);
        if (status == VX_OK && i == 0) {
            ck_assert_str_eq(model->note, "");
            ck_assert_uint_eq(model->quad_count, 4);
            ck_assert_uint_eq(model->paints[0].flipbook->count, 2);
            ck_assert_int_eq(model->quads[0].last_pick + 1, model->quads[2].first_pick);
            ck_assert_int_eq(model->quads[2].first_pick, (VX_LAST_PICK + 1) * 3 / 4);
        }
        vx_drop(model);
    }
    vx_drop(packs);
    return status;
}

START_TEST(a_lack_of_memory_is_never_taken_for_a_fault_of_the_pack)
{
    fail_each_allocation(make_models, sample_pack());
}
END_TEST

START_TEST(a_cut_zip_is_refused)
{
    fixture cut = *zipped((named_fixture[]){{"pack.mcmeta", text_fixture("{}")}, {NULL, NULL}});
    while (cut.data[cut.size - 1] != 6)
        cut.size--; /* to the signature of the last record */
    for (const vx_packs *packs; cut.size > 0; cut.size--)
        ck_assert_int_eq(open_stack(&cut, &packs), VX_INVALID);
}
END_TEST

START_TEST(a_luanti_texture_may_name_any_colour_of_css)
{
    const vx_packs *packs;
    assert_ok(open_stack(
        text_fixture("{\"nodes\": {\"dye:block\": {\"tiles\": [\"[fill:2x2:DarkGreen\"]}}}"),
        &packs));
    const vx_block node = {.name = "dye:block", .state = "", .game = VX_GAME_LUANTI};
    const vx_material material = vx_block_look_up(&node).material;
    const vx_block_model *model;
    assert_ok(vx_model_of(context, packs, &material, &model));
    ck_assert_str_eq(model->note, "");
    const vx_color dark_green = VX_HEX(0x006400);
    ck_assert_mem_eq(&model->paints->surface.color, &dark_green, sizeof dark_green);
    vx_drop(model);
    vx_drop(packs);
}
END_TEST

static vx_frame frame_of_blocks(vx_quality quality, bool has_pack)
{
    vx_builder *builder = vx_builder_new(context, NULL);
    for (int i = 0; i < 300; i++) {
        int x = random_int(-20, 20), y = random_int(-3, 3), z = random_int(-20, 20);
        vx_material material = vx_block_look_up(&blocks[i % VX_COUNT(blocks)]).material;
        add_block(builder, (block){{{x, y, z}, {x + 1, y, z}}, material});
    }
    vx_view view = perspective_view((vx_vec3){{9, 7, 14}}, (vx_vec3){{0, 0, 0}}, 203, 131);
    vx_frame frame = plain_frame(finish_world(builder), view, quality);
    if (has_pack)
        assert_ok(open_stack(sample_pack(), &frame.packs));
    return frame;
}

START_TEST(models_look_the_same_on_every_code_path_and_in_every_window)
{
    vx_frame frame = frame_of_blocks((vx_quality)(_i / 2), _i % 2);
    picture whole = draw_on(VX_ISA_BASELINE, &frame);
    ck_assert_int_gt(whole.report.covered_pixels, 1000);
    for (int round = 0; round < 6; round++) {
        forget_meshes_and_shadows(&frame);
        picture part = draw_on(vx_isa_choose((vx_isa)(VX_ISAS - 1 - round % VX_ISAS)), &frame);
        assert_part_of(part, whole, (int)frame.window.x, (int)frame.window.y);
        free_picture(part);
        frame.window = (vx_window){random_int(0, 120), random_int(0, 80), 61, 47};
    }
    free_picture(whole);
    vx_drop(frame.world);
    vx_drop(frame.packs);
}
END_TEST

START_TEST(a_world_forgets_the_pack_that_it_was_drawn_with)
{
    vx_frame with = frame_of_blocks(VX_HIGH, true), without = with;
    without.packs = NULL;
    picture first = draw(&without), packed = draw(&with), again = draw(&without);
    ck_assert_int_gt(count_changed_colors(first, packed), 500);
    assert_same_picture(again, first);
    free_picture(first), free_picture(packed), free_picture(again);
    vx_drop(with.world);
    vx_drop(with.packs);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, a_lack_of_memory_is_never_taken_for_a_fault_of_the_pack);
    tcase_add_test(all, a_cut_zip_is_refused);
    tcase_add_test(all, a_luanti_texture_may_name_any_colour_of_css);
    tcase_add_loop_test(all, models_look_the_same_on_every_code_path_and_in_every_window, 0,
                        2 * (VX_HIGH + 1));
    tcase_add_test(all, a_world_forgets_the_pack_that_it_was_drawn_with);
}
