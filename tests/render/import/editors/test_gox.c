#include <png.h>

#include "tests/support/editor_fixture.h"

static void put_chunk(fixture *file, const char *name, const fixture *content)
{
    put_text(file, name);
    put_number(file, (int64_t)content->size, 4);
    put_fixture(file, content);
    put_number(file, 0, 4);
}

static void put_entry(fixture *content, const char *key, const void *value, size_t size)
{
    put_number(content, (int64_t)strlen(key), 4);
    put_text(content, key);
    put_number(content, (int64_t)size, 4);
    put_bytes(content, value, size);
}

/* Writes a matrix that scales by `half` on every axis, and then moves along x. */
static void put_matrix(fixture *content, const char *key, float half, float x)
{
    float matrix[16] = {[0] = half, [5] = half, [10] = half, [12] = x, [15] = 1};
    put_entry(content, key, matrix, sizeof matrix);
}

static fixture *header(int version)
{
    fixture *file = text_fixture("GOX ");
    put_number(file, version, 4);
    return file;
}

/* Writes a block that is solid at (1, 2, 3), and too faint to count at the origin. */
static void put_block(fixture *file)
{
    vx_color cells[4096] = {[0] = {9, 9, 9, 126}, [1 + 2 * 16 + 3 * 256] = {0x10, 0x20, 0x30, 127}};
    put_chunk(file, "BL16", png_fixture(64, 64, PNG_FORMAT_RGBA, cells));
}

static fixture *block_layer(int block, int x, int y, int z)
{
    fixture *layer = new_fixture();
    put_numbers(layer, 4, 1, block, x, y, z, 0);
    return layer;
}

static fixture *layer_without_blocks(int32_t id, int32_t base_id)
{
    fixture *layer = new_fixture();
    put_number(layer, 0, 4);
    put_entry(layer, "id", &id, sizeof id);
    put_entry(layer, "base_id", &base_id, sizeof base_id);
    return layer;
}

static fixture *with_shape(fixture *file, const char *shape, float half)
{
    fixture *layer = layer_without_blocks(1, 0);
    put_matrix(layer, "mat", half, 0);
    put_entry(layer, "shape", shape, strlen(shape));
    put_entry(layer, "color", "\x10\x20\x30\xff", 4);
    put_chunk(file, "LAYR", layer);
    return file;
}

static void assert_count(const fixture *file, size_t expected)
{
    const vx_world *world = imported(file, NULL);
    ck_assert_uint_eq(count_voxels(world), expected);
    vx_drop(world);
}

START_TEST(blocks_lie_where_they_were_saved)
{
    fixture *file = header(_i), *layer = block_layer(0, -7, 20, 5);
    put_block(file);
    put_matrix(layer, "mat", 1, 100);
    put_number(layer, 0, 4); /* An empty key ends the dictionary. */
    put_chunk(file, "LAYR", layer);
    const vx_world *world = imported(file, NULL);
    int lower = _i == 1 ? 8 : 0;
    assert_voxel(world, -6 - lower, 8 - lower, -23 + lower, "#102030");
    ck_assert_uint_eq(count_voxels(world), 1);
    vx_drop(world);
}
END_TEST

START_TEST(a_clone_shows_its_hidden_base_moved)
{
    fixture *file = header(2), *base = block_layer(0, 16, 0, 0);
    fixture *clone = layer_without_blocks(2, 1);
    const float quarter_turn[16] = {[1] = 1, [4] = -1, [10] = 1, [12] = 100, [15] = 1};
    put_entry(base, "id", &(int32_t){1}, 4);
    put_entry(base, "visible", "", 1);
    put_entry(clone, "mat", quarter_turn, sizeof quarter_turn);
    put_block(file);
    put_chunk(file, "LAYR", clone);
    put_chunk(file, "LAYR", base);
    const vx_world *world = imported(file, NULL);
    assert_voxel(world, 97, 3, -18, "#102030");
    ck_assert_uint_eq(count_voxels(world), 1);
    vx_drop(world);
}
END_TEST

START_TEST(shapes_fill_the_cells_whose_centres_they_hold)
{
    assert_count(with_shape(header(2), "cube", 2), 64);
    assert_count(with_shape(header(2), "sphere", 2), 32);
    const vx_world *world = imported(with_shape(header(2), "cylinder", 2), NULL);
    ck_assert_uint_eq(count_voxels(world), 48);
    assert_voxel(world, 1, 1, 0, "#102030");
    assert_voxel(world, 1, 0, 1, "air");
    vx_drop(world);
}
END_TEST

START_TEST(the_working_box_clips_shapes)
{
    fixture *file = header(2), *image = new_fixture();
    put_matrix(image, "box", 3, 50);
    put_chunk(file, "IMG ", image);
    assert_count(with_shape(file, "cube", 1e9f), 6 * 6 * 6);
    assert_refused(with_shape(header(2), "cube", 1e9f), VX_TOO_LARGE, "--max-body");
}
END_TEST

START_TEST(what_is_missing_is_named)
{
    fixture *no_block = header(2), *small_block = header(2), *own_clone = header(2);
    put_chunk(no_block, "LAYR", block_layer(0, 0, 0, 0));
    assert_refused(no_block, VX_INVALID, "block 0, which is missing");
    put_chunk(small_block, "BL16", png_fixture(1, 1, PNG_FORMAT_GRAY, ""));
    put_chunk(small_block, "LAYR", block_layer(0, 0, 0, 0));
    assert_refused(small_block, VX_INVALID, "64 x 64");
    put_chunk(own_clone, "LAYR", layer_without_blocks(3, 3));
    assert_refused(own_clone, VX_INVALID, "clone of itself");
}
END_TEST

START_TEST(damage_and_lack_of_memory_are_clean_errors)
{
    fixture *file = header(2);
    put_block(file);
    put_block(file);
    put_chunk(file, "LAYR", block_layer(0, 0, 0, 0));
    put_chunk(file, "LAYR", block_layer(1, 16, 0, 0));
    assert_truncations_are_noticed(file);
    assert_import_survives_any_allocation_failing(file);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, blocks_lie_where_they_were_saved, 1, 3);
    tcase_add_test(all, a_clone_shows_its_hidden_base_moved);
    tcase_add_test(all, shapes_fill_the_cells_whose_centres_they_hold);
    tcase_add_test(all, the_working_box_clips_shapes);
    tcase_add_test(all, what_is_missing_is_named);
    tcase_add_test(all, damage_and_lack_of_memory_are_clean_errors);
}
