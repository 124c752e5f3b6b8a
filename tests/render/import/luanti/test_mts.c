#include "tests/support/fixture.h"

/* Makes a file of 2 x 1 x 20 nodes. The first two are stone, the second with `chance`, and the last
 * two are logs. */
static fixture *sample(int version, int chance, int last_index, int declared_depth)
{
    static const char *const names[] = {"air", "default:stone", "default:tree"};
    fixture *file = text_fixture("MTSM"), *nodes = new_fixture();
    file->big_endian = nodes->big_endian = true;
    put_numbers(file, 2, version, 2, 1, declared_depth);
    if (version >= 3)
        put_number(file, 0, 1);
    put_number(file, VX_COUNT(names), 2);
    for (size_t i = 0; i < VX_COUNT(names); i++) {
        put_number(file, (int64_t)strlen(names[i]), 2);
        put_text(file, names[i]);
    }
    for (int i = 0; i < 40; i++)
        put_number(nodes, i < 2 ? 1 : i == 38 ? 2 : i == 39 ? last_index : 0, 2);
    for (int i = 0; i < 40; i++)
        put_number(nodes, i == 1 ? chance : 127, 1);
    for (int i = 0; i < 40; i++)
        put_number(nodes, i == 39 ? 12 : 0, 1);
    put_fixture(file, zlibbed(nodes));
    return file;
}

START_TEST(z_is_mirrored_and_param2_turns_a_node)
{
    const vx_world *world = imported(sample(_i, 1, 2, 20), NULL);
    ck_assert_uint_eq(count_voxels(world), 4);
    assert_voxel(world, 0, 0, -1, "default:stone");
    assert_voxel(world, 0, 0, -20, "default:tree");
    assert_voxel(world, 1, 0, -20, "default:tree");
    ck_assert_ptr_ne(material_at(world, 0, 0, -20), material_at(world, 1, 0, -20));
    vx_drop(world);
}
END_TEST

START_TEST(a_node_that_is_never_placed_is_empty)
{
    static const struct {
        int version, chance;
        const char *expected;
    } cases[] = {
        {1, 0, "default:stone"}, {2, 0, "air"}, {3, 128, "default:stone"}, {4, 128, "air"}};
    const vx_world *world = imported(sample(cases[_i].version, cases[_i].chance, 2, 20), NULL);
    assert_voxel(world, 1, 0, -1, cases[_i].expected);
    vx_drop(world);
}
END_TEST

START_TEST(damage_and_lack_of_memory_are_clean_errors)
{
    assert_refused(sample(5, 1, 2, 20), VX_INVALID, "its version is 5");
    assert_refused(sample(4, 1, 3, 20), VX_INVALID, "node 39 has the index 3");
    assert_refused(sample(4, 1, 2, 65535), VX_INVALID, "2 x 1 x 65535");
    assert_truncations_are_noticed(sample(4, 1, 2, 20));
    assert_import_survives_any_allocation_failing(sample(4, 1, 2, 20));
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, z_is_mirrored_and_param2_turns_a_node, 1, 5);
    tcase_add_loop_test(all, a_node_that_is_never_placed_is_empty, 0, 4);
    tcase_add_test(all, damage_and_lack_of_memory_are_clean_errors);
}
