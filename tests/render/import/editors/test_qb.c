#include "tests/support/fixture.h"

enum { BLUE_FIRST = 1, RIGHT_HANDED = 2, COMPRESSED = 4, REPEAT = 2, NEXT_SLICE = 6 };
enum { BURIED = 0x01302010, EXPOSED = 0x7e0000ff, EMPTY = 0x00ffffff };

static fixture *header(int flags, int matrices)
{
    fixture *file = new_fixture();
    put_numbers(file, 4, 0x101, flags & 1, flags >> 1 & 1, flags >> 2, 1, matrices);
    return file;
}

static void put_matrix(fixture *file, int64_t width, int64_t height, int depth, int x, int y, int z)
{
    put_text(file, "\4part");
    put_numbers(file, 4, width, height, depth, x, y, z);
}

/* Makes a file whose second matrix overlaps the first with one empty cell and one solid cell. */
static fixture *sample(int flags)
{
    fixture *file = header(flags, 2);
    put_matrix(file, 2, 2, 2, -5, 1, 10);
    if (flags & COMPRESSED)
        put_numbers(file, 4, REPEAT, 3, BURIED, NEXT_SLICE, EMPTY, EXPOSED, NEXT_SLICE);
    else
        put_numbers(file, 4, BURIED, BURIED, BURIED, EMPTY, EMPTY, EXPOSED, EMPTY, EMPTY);
    put_matrix(file, 2, 1, 1, -5, 1, 10);
    put_numbers(file, 4, EMPTY, EXPOSED);
    if (flags & COMPRESSED)
        put_number(file, NEXT_SLICE, 4);
    return file;
}

START_TEST(every_colour_order_orientation_and_coding)
{
    const char *buried = _i & BLUE_FIRST ? "#302010" : "#102030";
    const char *exposed = _i & BLUE_FIRST ? "#0000ff" : "#ff0000";
    int first = _i & RIGHT_HANDED ? -11 : 10, second = _i & RIGHT_HANDED ? -12 : 11;
    const vx_world *world = imported(sample(_i), NULL);
    assert_voxel(world, -5, 1, first, buried);
    assert_voxel(world, -4, 1, first, exposed);
    assert_voxel(world, -5, 2, first, buried);
    assert_voxel(world, -4, 1, second, exposed);
    ck_assert_uint_eq(count_voxels(world), 4);
    vx_drop(world);
}
END_TEST

START_TEST(false_sizes_are_refused_before_any_work)
{
    fixture *overfull = header(COMPRESSED, 1), *huge = header(COMPRESSED, 1);
    fixture *plain = header(0, 1), *negative = header(0, 1);
    put_matrix(overfull, 2, 2, 1, 0, 0, 0);
    put_numbers(overfull, 4, REPEAT, 5, BURIED, NEXT_SLICE);
    assert_refused(overfull, VX_INVALID, "more cells");
    put_matrix(huge, 60000, 60000, 1, 0, 0, 0);
    put_numbers(huge, 4, REPEAT, 3600000000, BURIED, NEXT_SLICE);
    assert_refused(huge, VX_TOO_LARGE, "--max-body");
    put_matrix(plain, INT32_MAX, INT32_MAX, INT32_MAX, 0, 0, 0);
    assert_refused(plain, VX_INVALID, "cut off");
    put_matrix(negative, -1, 1, 1, 0, 0, 0);
    assert_refused(negative, VX_INVALID, "negative");
}
END_TEST

START_TEST(damage_and_lack_of_memory_are_clean_errors)
{
    assert_truncations_are_noticed(sample(0));
    assert_truncations_are_noticed(sample(COMPRESSED));
    assert_import_survives_any_allocation_failing(sample(COMPRESSED));
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, every_colour_order_orientation_and_coding, 0, 8);
    tcase_add_test(all, false_sizes_are_refused_before_any_work);
    tcase_add_test(all, damage_and_lack_of_memory_are_clean_errors);
}
