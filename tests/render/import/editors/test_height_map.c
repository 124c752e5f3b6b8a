#include <png.h>

#include "tests/support/editor_fixture.h"

static void assert_column(const vx_world *world, int x, int z, int height)
{
    ck_assert_str_eq(material_at(world, x, height, z)->name, "air");
    ck_assert(height == 0 || vx_world_voxel(world, (int32_t[]){x, height - 1, z}) != VX_AIR);
}

START_TEST(a_pixels_value_is_its_columns_height)
{
    enum { WIDTH = 35, DEPTH = 18 };
    uint8_t values[DEPTH][WIDTH];
    size_t total = 0;
    for (int z = 0; z < DEPTH; z++)
        for (int x = 0; x < WIDTH; x++)
            total += values[z][x] = (uint8_t)random_int(x < 16 ? 0 : 100, 255);
    const vx_world *world = imported(png_fixture(WIDTH, DEPTH, PNG_FORMAT_GRAY, values),
                                     &(vx_import_options){.height = 255});
    for (int z = 0; z < DEPTH; z++)
        for (int x = 0; x < WIDTH; x++)
            assert_column(world, x, z, values[z][x]);
    ck_assert_uint_eq(count_voxels(world), total);
    vx_drop(world);
}
END_TEST

START_TEST(sixteen_bits_are_used_unchanged)
{
    const uint16_t values[] = {0, 1, 0x8001, 0xffff};
    const vx_world *world = imported(png_fixture(4, 1, PNG_FORMAT_LINEAR_Y, values),
                                     &(vx_import_options){.height = 65535});
    for (int x = 0; x < 4; x++)
        assert_column(world, x, 0, values[x]);
    vx_drop(world);
}
END_TEST

START_TEST(the_ground_changes_with_height)
{
    const uint8_t values[] = {16, 96, 176, 255};
    const vx_world *world = imported(png_fixture(4, 1, PNG_FORMAT_GRAY, values), NULL);
    assert_voxel(world, 0, 0, 0, "sand");
    assert_voxel(world, 1, 5, 0, "grass");
    assert_voxel(world, 1, 4, 0, "dirt");
    assert_voxel(world, 1, 0, 0, "stone");
    assert_voxel(world, 2, 10, 0, "stone");
    assert_voxel(world, 3, 15, 0, "snow");
    vx_drop(world);
}
END_TEST

START_TEST(colours_count_by_brightness_and_clear_pixels_are_holes)
{
    const vx_color pixels[] = {{90, 90, 90, 255}, {255, 255, 255, 0}, {0, 255, 0, 255}};
    const vx_import_options options = {.height = 255};
    const vx_world *world = imported(png_fixture(2, 1, PNG_FORMAT_RGBA, pixels), &options);
    assert_column(world, 0, 0, 90);
    assert_column(world, 1, 0, 0);
    ck_assert_uint_eq(context->warnings.count, 0);
    vx_drop(world);

    world = imported(png_fixture(3, 1, PNG_FORMAT_RGBA, pixels), &options);
    assert_column(world, 2, 0, 150);
    ck_assert(was_warned("brightness"));
    vx_drop(world);
}
END_TEST

static fixture *plateau(void)
{
    uint8_t values[20 * 20];
    memset(values, 255, sizeof values);
    return png_fixture(20, 20, PNG_FORMAT_GRAY, values);
}

START_TEST(only_the_columns_asked_for_are_built)
{
    const vx_box only = {{15, 3, -9}, {17, 3, 1}};
    const vx_world *world = imported(plateau(), &(vx_import_options){.height = 40, .only = &only});
    ck_assert_uint_eq(count_voxels(world), 3 * 2 * 40);
    assert_column(world, 15, 1, 40);
    vx_drop(world);
}
END_TEST

START_TEST(damage_and_lack_of_memory_are_clean_errors)
{
    const vx_world *world;
    assert_fails(try_import(plateau(), &(vx_import_options){.height = 65536}, &world), VX_INVALID,
                 "at most 65535");
    assert_truncations_are_noticed(plateau());
    assert_import_survives_any_allocation_failing(plateau());
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, a_pixels_value_is_its_columns_height);
    tcase_add_test(all, sixteen_bits_are_used_unchanged);
    tcase_add_test(all, the_ground_changes_with_height);
    tcase_add_test(all, colours_count_by_brightness_and_clear_pixels_are_holes);
    tcase_add_test(all, only_the_columns_asked_for_are_built);
    tcase_add_test(all, damage_and_lack_of_memory_are_clean_errors);
}
