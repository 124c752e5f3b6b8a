#include "render/import/reader/unpack.h"

#include "tests/support/fixture.h"

START_TEST(a_stream_is_appended_whatever_its_size_was_guessed_to_be)
{
    const size_t guesses[] = {0, 1, 100000, SIZE_MAX};
    fixture *plain = new_fixture();
    for (int i = 0; i < 100000; i++)
        put_number(plain, i % 3, 1);
    fixture *packed = zlibbed(plain);
    size_t stream_size = packed->size, consumed = 0;
    put_text(packed, "what follows");

    vx_buffer out = {0};
    assert_ok(vx_buffer_append(context, &out, "<", 1));
    assert_ok(
        vx_inflate(context, VX_WRAP_ZLIB, fixture_bytes(packed), guesses[_i], &out, &consumed));
    ck_assert_uint_eq(consumed, stream_size);
    ck_assert_uint_eq(out.size, 1 + plain->size);
    ck_assert_mem_eq(out.data + 1, plain->data, plain->size);
    vx_buffer_free(&out);
}
END_TEST

START_TEST(a_damaged_stream_appends_nothing)
{
    fixture *packed = zlibbed(text_fixture("some voxels"));
    packed->data[packed->size - 1] ^= 1;
    vx_buffer out = {0};
    assert_fails(vx_inflate(context, VX_WRAP_ZLIB, fixture_bytes(packed), 0, &out, NULL),
                 VX_INVALID, "zlib stream");
    ck_assert_uint_eq(out.size, 0);
    vx_buffer_free(&out);
}
END_TEST

static vx_status stop_at_second_poll(vx_context *polled)
{
    return ++*(int *)polled->job < 2 ? VX_OK : vx_fail(polled, VX_DEADLINE, "too late");
}

START_TEST(a_huge_stream_is_unpacked_in_steps_between_which_it_can_stop)
{
    static uint8_t megabyte[1 << 20] = {1, 2, 3};
    fixture *plain = new_fixture();
    for (int i = 0; i < 65; i++)
        put_bytes(plain, megabyte, sizeof megabyte);
    fixture *packed = zlibbed(plain);
    vx_bytes stream = fixture_bytes(packed), cut = {stream.data, stream.size / 2};
    vx_buffer out = {0};
    size_t consumed = 0;
    context->max_unpacked = plain->size - 1;
    assert_fails(vx_inflate(context, VX_WRAP_ZLIB, stream, 0, &out, NULL), VX_TOO_LARGE, "--max");
    context->max_unpacked = plain->size;
    assert_fails(vx_inflate(context, VX_WRAP_ZLIB, cut, 0, &out, NULL), VX_INVALID, "cut off");
    assert_ok(vx_inflate(context, VX_WRAP_ZLIB, stream, plain->size, &out, &consumed));
    ck_assert(consumed == stream.size && out.size == plain->size);
    ck_assert(memcmp(out.data, plain->data, out.size) == 0);

    vx_buffer_truncate(&out, 0);
    context->host = &(vx_host){.poll = stop_at_second_poll};
    context->job = &(int){0};
    assert_fails(vx_inflate(context, VX_WRAP_ZLIB, stream, plain->size, &out, NULL), VX_DEADLINE,
                 "too late");
    vx_buffer_free(&out);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, a_stream_is_appended_whatever_its_size_was_guessed_to_be, 0, 4);
    tcase_add_test(all, a_damaged_stream_appends_nothing);
    tcase_add_test(all, a_huge_stream_is_unpacked_in_steps_between_which_it_can_stop);
}
