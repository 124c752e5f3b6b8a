#include "tests/support/fixture.h"

/* Makes a model of 20 x 4 x 3 cells, with runs that cross rows, planes and the edge of a chunk. */
static fixture *sample(const char *header)
{
    fixture *file = text_fixture(header);
    put_numbers(file, 1, 0, 191, 1, 2, 0, 0, 0, 6, 7, 1, 0, 40);
    return file;
}

START_TEST(y_runs_fastest_then_z)
{
    static const char *const headers[] = {
        "#binvox 1\ndim 20 3 4\ntranslate -1 0.5 0\nscale 2\ndata\n",
        "#binvox 2\r\n# data by hand\r\nscale 1\r\ndim  20 3 4\r\ndata\r\n"};
    const vx_world *world = imported(sample(headers[_i]), NULL);
    ck_assert_uint_eq(count_voxels(world), 3);
    assert_voxel(world, 15, 3, 2, "#c4bdb0");
    assert_voxel(world, 16, 0, 0, "#c4bdb0");
    ck_assert_str_ne(material_at(world, 16, 3, 1)->name, "air");
    ck_assert_str_ne(material_at(world, 16, 3, 1)->name, "#c4bdb0");
    vx_drop(world);
}
END_TEST

START_TEST(the_size_must_match_the_runs)
{
    assert_refused(sample("#binvox 1\ndata\n"), VX_INVALID, "dim A B C");
    assert_refused(sample("#binvox 1\ndim -4 4 4\ndata\n"), VX_INVALID, "dim A B C");
    assert_refused(sample("#binvox 1\ndim 4 4 4\ndata\n"), VX_INVALID, "more cells");
    assert_refused(sample("#binvox 1\ndim 60000 60000 60000\ndata\n"), VX_INVALID, "cut off");
}
END_TEST

START_TEST(damage_and_lack_of_memory_are_clean_errors)
{
    fixture *file = sample("#binvox 1\ndim 20 3 4\ndata\n");
    assert_truncations_are_noticed(file);
    assert_import_survives_any_allocation_failing(file);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, y_runs_fastest_then_z, 0, 2);
    tcase_add_test(all, the_size_must_match_the_runs);
    tcase_add_test(all, damage_and_lack_of_memory_are_clean_errors);
}
