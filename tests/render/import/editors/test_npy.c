#include "tests/support/editor_fixture.h"

static const char *const integer_types[] = {"|u1", "|i1", "<u2", ">u2", "<i2", ">i2", "<u4",
                                            ">u4", "<i4", ">i4", "<u8", ">u8", "<i8", ">i8"};

enum { X = 18, Y = 3, Z = 5 };

static int pattern(int x, int y, int z, int values)
{
    return (x * 37 + y * 11 + z * 3) % values;
}

static fixture *patterned(const char *type, bool fortran_order, int values)
{
    fixture *file = npy_header(type, "(18, 3, 5)", fortran_order);
    for (int i = 0; i < X * Y * Z; i++)
        put_number(file,
                   fortran_order ? pattern(i % X, i / X % Y, i / X / Y, values)
                                 : pattern(i / Z / Y, i / Z % Y, i % Z, values),
                   (size_t)(type[2] - '0'));
    return file;
}

static void assert_numbers_are_kept(const char *type, bool fortran_order, int values)
{
    const vx_world *world = imported(patterned(type, fortran_order, values), NULL);
    for (int x = 0; x < X; x++)
        for (int y = 0; y < Y; y++)
            for (int z = 0; z < Z; z++)
                ck_assert_int_eq(vx_world_voxel(world, (int32_t[]){x, y, z}),
                                 pattern(x, y, z, values));
    ck_assert_str_eq(world->format, "npy");
    vx_drop(world);
}

START_TEST(a_value_is_its_materials_number_in_any_type_and_order)
{
    const char *type = integer_types[_i / 2];
    assert_numbers_are_kept(type, _i % 2, 16);
    assert_numbers_are_kept(type, _i % 2, type[2] == '1' ? 127 : 600);
}
END_TEST

START_TEST(true_is_the_first_material)
{
    assert_numbers_are_kept("|b1", false, 2);
}
END_TEST

START_TEST(high_labels_get_distinct_colours)
{
    enum { LABELS = 20000 };
    fixture *file = npy_header("<u4", "(100, 2, 100)", false);
    for (int i = 0; i < LABELS; i++)
        put_number(file, 16 + i * 7, 4);
    const vx_world *world = imported(file, NULL);
    ck_assert_uint_eq(world->material_count, VX_BUILTIN_MATERIALS + LABELS);
    ck_assert_uint_eq(context->warnings.count, 0);
    vx_drop(world);
}
END_TEST

START_TEST(black_is_empty_in_rgb)
{
    fixture *file = npy_header("<i8", "(1, 1, 2, 3)", _i);
    if (_i)
        put_numbers(file, 8, 0, 1, 0, 2, 0, 255);
    else
        put_numbers(file, 8, 0, 0, 0, 1, 2, 255);
    const vx_world *world = imported(file, NULL);
    assert_voxel(world, 0, 0, 0, "air");
    assert_voxel(world, 0, 0, 1, "#0102ff");
    vx_drop(world);
}
END_TEST

START_TEST(alpha_decides_in_rgba)
{
    fixture *file = npy_header("|u1", "(3, 1, 1, 4)", false);
    put_numbers(file, 1, 9, 9, 9, 0, 0, 0, 0, 255, 16, 32, 48, 128);
    const vx_world *world = imported(file, NULL);
    assert_voxel(world, 0, 0, 0, "air");
    assert_voxel(world, 1, 0, 0, "#000000");
    assert_voxel(world, 2, 0, 0, "#10203080");
    vx_drop(world);
    assert_import_survives_any_allocation_failing(file);
}
END_TEST

START_TEST(too_many_colours_are_rounded_with_a_warning)
{
    fixture *file = npy_header("|u1", "(2, 256, 256, 3)", false);
    for (int i = 0; i < 2 * 256 * 256; i++)
        put_numbers(file, 1, i >> 16 ? 255 : 128, i >> 8 & 255, i & 255);
    const vx_world *world = imported(file, NULL);
    ck_assert(was_warned("rounded to 64 levels"));
    ck_assert_uint_eq(count_voxels(world), 2 * 256 * 256);
    assert_voxel(world, 1, 1, 254, "#ff00ff");
    vx_drop(world);
}
END_TEST

START_TEST(later_versions_and_other_writers_are_read)
{
    const char *header = "{\"shape\":(1L,1L,1L,1L),\"fortran_order\":False,\"descr\":\"u1\"}";
    fixture *file = text_fixture("\x93NUMPY");
    put_numbers(file, 1, _i, 0);
    put_number(file, (int64_t)strlen(header), 4);
    put_text(file, header);
    put_number(file, VX_BRICK, 1);
    const vx_world *world = imported(file, NULL);
    assert_voxel(world, 0, 0, 0, "brick");
    vx_drop(world);
}
END_TEST

START_TEST(an_array_without_cells_is_an_empty_world)
{
    const vx_world *world = imported(npy_header("|u1", "(4000000000, 0, 9)", false), NULL);
    ck_assert(vx_box_is_empty(vx_world_bounds(world)));
    vx_drop(world);
}
END_TEST

START_TEST(other_arrays_are_refused_with_advice)
{
    assert_refused(npy_header("<c8", "(1, 1, 1)", false), VX_INVALID, "astype");
    assert_refused(npy_header("|O", "(1, 1, 1)", false), VX_INVALID, "(|O)");
    assert_refused(npy_header("|u1", "(4, 4)", false), VX_INVALID, "shape is (4, 4)");
    assert_refused(npy_header("|u1", "(5, 0, 5, 2)", false), VX_INVALID, "[x, y, z, 3]");
    assert_refused(npy_header("<u8", "(4294967296, 4294967296, 1)", false), VX_INVALID, "cut off");

    fixture *deep = npy_header("<u2", "(1, 1, 1, 3)", false);
    put_numbers(deep, 2, 0, 256, 0);
    assert_refused(deep, VX_INVALID, "0 to 255");
}
END_TEST

START_TEST(damage_and_lack_of_memory_are_clean_errors)
{
    assert_truncations_are_noticed(patterned("<u2", false, 16));
    assert_import_survives_any_allocation_failing(patterned("|u1", false, 20));
    assert_import_survives_any_allocation_failing(patterned("<i2", false, 5000));
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, a_value_is_its_materials_number_in_any_type_and_order, 0,
                        2 * VX_COUNT(integer_types));
    tcase_add_test(all, true_is_the_first_material);
    tcase_add_test(all, high_labels_get_distinct_colours);
    tcase_add_loop_test(all, black_is_empty_in_rgb, 0, 2);
    tcase_add_test(all, alpha_decides_in_rgba);
    tcase_add_test(all, too_many_colours_are_rounded_with_a_warning);
    tcase_add_loop_test(all, later_versions_and_other_writers_are_read, 2, 4);
    tcase_add_test(all, an_array_without_cells_is_an_empty_world);
    tcase_add_test(all, other_arrays_are_refused_with_advice);
    tcase_add_test(all, damage_and_lack_of_memory_are_clean_errors);
}
