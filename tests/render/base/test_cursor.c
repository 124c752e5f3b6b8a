#include "render/base/cursor.h"

#include "tests/support/unit.h"

static const uint8_t bytes[] = {1, 2, 0xfe, 0xff, 0xff, 0xff};

static vx_cursor sample(void)
{
    return (vx_cursor){.context = context, .bytes = {bytes, sizeof bytes}, .part = "the sample"};
}

START_TEST(numbers_come_in_either_order)
{
    vx_cursor cursor = sample();
    ck_assert_uint_eq(vx_cursor_u16(&cursor), 0x0201);
    ck_assert_int_eq(vx_cursor_i32(&cursor), -2);
    assert_ok(cursor.status);
    cursor = sample();
    cursor.big_endian = true;
    ck_assert_uint_eq(vx_cursor_u32(&cursor), 0x0102feff);
}
END_TEST

START_TEST(the_first_failure_sticks)
{
    vx_cursor cursor = sample();
    vx_cursor_u8(&cursor);
    ck_assert_uint_eq(vx_cursor_take(&cursor, UINT64_MAX / 2 + 1, 2).size, 0);
    ck_assert_uint_eq(vx_cursor_u8(&cursor), 0);
    assert_fails(vx_cursor_fail(&cursor, "later"), VX_INVALID, "the sample, at byte 1: it ends");
}
END_TEST

START_TEST(a_part_ends_early_but_counts_bytes_from_the_files_start)
{
    vx_cursor cursor = sample();
    vx_cursor_u8(&cursor);
    vx_cursor part = vx_cursor_part(&cursor, 2, "the part");
    ck_assert_uint_eq(vx_cursor_u16(&part), 0xfe02);
    vx_cursor_u8(&part);
    assert_fails(part.status, VX_INVALID, "the part, at byte 3");
    ck_assert_uint_eq(vx_cursor_u8(&cursor), 0xff);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, numbers_come_in_either_order);
    tcase_add_test(all, the_first_failure_sticks);
    tcase_add_test(all, a_part_ends_early_but_counts_bytes_from_the_files_start);
}
