#include <stdio.h>

#include "render/world/define.h"
#include "tests/support/dense.h"

/* Written by the first release from sample_world. Never write it again: it stands for the worlds
 * that users have stored. */
static const char SAMPLE[] = "tests/render/world/version-1.world";

static const vx_world *sample_world(void)
{
    vx_texture *picture = vx_new(context, sizeof *picture + 4 * sizeof(vx_color), NULL);
    picture->side = 2;
    picture->texels[3] = (vx_color){1, 2, 3, 4};
    vx_surface pictured = {.color = VX_HEX(0x102030), .picture = picture};
    vx_surface ore = {VX_HEX(0x808080), VX_HEX(0xe0b020), VX_PATTERN_ORE, NULL};
    vx_material gold = {
        "gold",          {pictured, ore, pictured}, {VX_SHAPE_STAIRS, 3, VX_SHAPE_HANGING, 0},
        .opacity = 0.5f, .emissive = 0.25f,         .animated = true};
    vx_builder *builder = vx_builder_new(context, NULL);
    vx_material_id id;
    vx_material_change snow = {"snow", &(vx_color)VX_HEX(0xffeeee), .hidden = &(bool){true}};
    assert_ok(vx_builder_define(builder, &snow));
    assert_ok(vx_builder_material(builder, &gold, &id));
    assert_ok(vx_builder_fill(builder, (vx_box){{-64, 0, 0}, {-1, 63, 63}}, VX_STONE));
    assert_ok(vx_builder_set(builder, 1, 2, 3, id));
    assert_ok(vx_builder_set(builder, 2, 2, 3, VX_SNOW));
    assert_ok(vx_builder_set(builder, INT32_MAX, -5, 0, VX_LAMP));
    vx_drop(picture);
    return finish_world(builder);
}

static vx_bytes sample_bytes(void)
{
    static uint8_t bytes[4096];
    FILE *file = fopen(SAMPLE, "rb");
    ck_assert_msg(file, "cannot open %s", SAMPLE);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return (vx_bytes){bytes, size};
}

START_TEST(version_1_still_opens)
{
    const vx_world *world, *expected = sample_world();
    assert_ok(vx_world_read(context, sample_bytes(), &world));
    ck_assert(worlds_are_equal(world, expected));
    ck_assert_uint_eq(tally_of(world, "stone"), 64 * 64 * 64);
    ck_assert_int_eq(vx_world_voxel(world, (int32_t[]){INT32_MAX, -5, 0}), VX_LAMP);
    const vx_material *gold = &world->materials[vx_world_voxel(world, (int32_t[]){1, 2, 3})];
    ck_assert_str_eq(gold->name, "gold");
    ck_assert(gold->opacity == 0.5f && gold->emissive == 0.25f && gold->animated);
    ck_assert(gold->shape.kind == VX_SHAPE_STAIRS && gold->shape.turns == 3);
    ck_assert(gold->surfaces[1].pattern == VX_PATTERN_ORE && gold->surfaces[1].accent.r == 0xe0);
    ck_assert_int_eq(gold->surfaces[0].picture->texels[3].a, 4);
    ck_assert_ptr_eq(gold->surfaces[0].picture, gold->surfaces[2].picture);
    ck_assert(world->materials[VX_SNOW].hidden);
    vx_drop(world);
    vx_drop(expected);
}

START_TEST(a_world_keeps_its_bytes_and_so_its_id)
{
    const vx_world *world = sample_world();
    vx_buffer written = {0};
    vx_bytes sample = sample_bytes();
    assert_ok(vx_world_write(context, world, &written));
    ck_assert_uint_eq(written.size, sample.size);
    ck_assert_mem_eq(written.data, sample.data, sample.size);
    vx_buffer_free(&written);
    vx_drop(world);
}

START_TEST(chunks_of_every_width_come_back)
{
    static dense model;
    static const int varieties[] = {1, 3, 15, 200, 1000};
    vx_builder *builder = vx_builder_new(context, NULL);
    vx_material_id id;
    for (int color = 0; color < 1000; color++)
        assert_ok(vx_builder_color(builder, (vx_color)VX_HEX(color), &id));
    vx_status status = VX_OK;
    FOR_DENSE() {
        if (status != VX_OK || x < -32 || y < -5 || y > 5)
            continue;
        id = DENSE_AT(&model, x, y, z) = (vx_material_id)random_int(0, varieties[(x + 32) / 16]);
        status = vx_builder_set(builder, x, y, z, id);
    }
    const vx_world *world = finish_world(builder), *read;
    vx_buffer bytes = {0};
    assert_ok(vx_world_write(context, world, &bytes));
    assert_ok(vx_world_read(context, vx_buffer_bytes(&bytes), &read));
    assert_world_is(read, &model);
    ck_assert(worlds_are_equal(world, read));
    vx_buffer_free(&bytes);
    vx_drop(world);
    vx_drop(read);
}

START_TEST(damage_gives_an_error_or_a_sound_world)
{
    vx_bytes sample = sample_bytes();
    uint8_t *bytes = (uint8_t *)sample.data;
    const vx_world *world;
    for (size_t at = 0; at < sample.size; at++) {
        assert_fails(vx_world_read(context, (vx_bytes){bytes, at}, &world), VX_INVALID, "too soon");
        uint8_t flip = (uint8_t)random_int(1, 255);
        bytes[at] ^= flip;
        vx_status status = vx_world_read(context, sample, &world);
        ck_assert(status == VX_OK || status == VX_INVALID);
        if (status == VX_OK) {
            assert_well_formed(world);
            vx_drop(world);
        }
        bytes[at] ^= flip;
    }
    assert_fails(vx_world_read(context, (vx_bytes){bytes, sample.size + 1}, &world), VX_INVALID,
                 "after its end");
    bytes[4] = 3;
    assert_fails(vx_world_read(context, sample, &world), VX_INVALID, "newer voxshot");
}

static vx_status read_and_write(void *sample)
{
    const vx_world *world;
    vx_buffer written = {0};
    VX_TRY(vx_world_read(context, *(vx_bytes *)sample, &world));
    vx_status status = vx_world_write(context, world, &written);
    ck_assert(status != VX_OK || written.size == ((vx_bytes *)sample)->size);
    vx_buffer_free(&written);
    vx_drop(world);
    return status;
}

START_TEST(storing_survives_a_lack_of_memory)
{
    vx_bytes sample = sample_bytes();
    fail_each_allocation(read_and_write, &sample);
}

START_TEST(version_2_keeps_a_block_s_state)
{
    vx_material material = vx_plain_material("minecraft:oak_leaves", (vx_color)VX_HEX(0x336622));
    material.block = (vx_block_state){"distance=7", "minecraft:swamp", .game = VX_GAME_BEDROCK,
                                      .param2 = 9,  .turns = 3,        .waterlogged = true};
    material.block.biome_colors[VX_BIOME_WATER] = (vx_color)VX_HEX(0x617b64);
    vx_builder *builder = vx_builder_new(context, NULL);
    vx_material_id id;
    assert_ok(vx_builder_material(builder, &material, &id));
    assert_ok(vx_builder_set(builder, 0, 0, 0, id));
    const vx_world *world = finish_world(builder), *back;
    vx_buffer written = {0};
    assert_ok(vx_world_write(context, world, &written));
    vx_bytes bytes = {written.data, written.size};
    assert_ok(vx_world_read(context, bytes, &back));
    id = vx_world_voxel(back, (int32_t[]){0, 0, 0});
    ck_assert(vx_same_block_state(&back->materials[id].block, &material.block));
    fail_each_allocation(read_and_write, &bytes);
    vx_buffer_free(&written);
    vx_drop(back);
    vx_drop(world);
}

void tests(TCase *all)
{
    tcase_add_test(all, version_1_still_opens);
    tcase_add_test(all, version_2_keeps_a_block_s_state);
    tcase_add_test(all, a_world_keeps_its_bytes_and_so_its_id);
    tcase_add_test(all, chunks_of_every_width_come_back);
    tcase_add_test(all, damage_gives_an_error_or_a_sound_world);
    tcase_add_test(all, storing_survives_a_lack_of_memory);
}
