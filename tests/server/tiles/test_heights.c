/* The files of heights give back what went in, and refuse damage. */
#include "server/tiles/heights.h"
#include "tests/support/unit.h"

static int64_t heights[VX_MAP_TILE_PIXELS], decoded[VX_MAP_TILE_PIXELS];

static vx_buffer encode_random_heights(void)
{
    const int64_t extremes[] = {VX_NO_HEIGHT, 0, 3 * (int64_t)INT32_MIN, 3 * (int64_t)INT32_MAX};
    for (size_t i = 0; i < VX_MAP_TILE_PIXELS; i++)
        heights[i] = random_int(0, 3) ? random_int(-300, 300) : extremes[random_int(0, 3)];
    vx_buffer file = {0};
    assert_ok(vx_heights_encode(context, heights, &file));
    return file;
}

START_TEST(any_heights_are_read_back)
{
    vx_buffer file = encode_random_heights();
    assert_ok(vx_heights_decode(context, vx_buffer_bytes(&file), decoded));
    ck_assert(memcmp(heights, decoded, sizeof heights) == 0);
    vx_buffer_free(&file);
}
END_TEST

START_TEST(a_file_that_is_cut_short_is_refused)
{
    vx_buffer file = encode_random_heights();
    const size_t sizes[] = {0, 16, 19, 40, file.size / 2, file.size - 9};
    for (size_t i = 0; i < VX_COUNT(sizes); i++)
        ck_assert_int_eq(vx_heights_decode(context, (vx_bytes){file.data, sizes[i]}, decoded),
                         VX_INVALID);
    vx_buffer_free(&file);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, any_heights_are_read_back);
    tcase_add_test(all, a_file_that_is_cut_short_is_refused);
}
