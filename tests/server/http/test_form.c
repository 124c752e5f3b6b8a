#include "server/http/form.h"
#include "tests/support/unit.h"

#define TYPE "multipart/form-data; boundary=cut"

static const char two_parts[] =
    "a preamble\r\n--cut\r\n"
    "content-disposition: form-data; name=request\r\n\r\n"
    "\r\n--cut\r\n"
    "Content-Type: text/plain; name=\"no\"\r\n"
    "Content-Disposition: form-data; filename=\"a; name=b.vox\"; name=\"file\"\r\n\r\n"
    "x--cut\r\n--c\r\n--cut--";

static vx_status read_text(const char *type, const char *text, size_t size, vx_form *form)
{
    vx_form_free(form);
    return vx_form_read(context, type, (vx_bytes){(const uint8_t *)text, size}, form);
}

START_TEST(parts_keep_their_names_and_bytes)
{
    vx_form form = {0};
    assert_ok(read_text(TYPE, two_parts, strlen(two_parts), &form));
    ck_assert_uint_eq(form.count, 2);
    ck_assert_uint_eq(vx_form_take(&form, "request")->content.size, 0);
    const vx_form_part *file = vx_form_take(&form, "maps/a; name=b.vox");
    ck_assert_str_eq(file->name, "file");
    ck_assert_uint_eq(file->content.size, 11);
    ck_assert_mem_eq(file->content.data, "x--cut\r\n--c", 11);
    ck_assert(!vx_form_take(&form, "b.vox") && !vx_form_take(&form, ""));
    vx_form_free(&form);
}
END_TEST

START_TEST(a_form_that_is_cut_short_is_refused)
{
    vx_form form = {0};
    for (size_t size = 1; size < strlen(two_parts); size++)
        assert_fails(read_text(TYPE, two_parts, size, &form), VX_SYNTAX, "form");
    assert_fails(read_text("multipart/form-data", "--cut", 5, &form), VX_SYNTAX, "no boundary");
    assert_ok(read_text("application/x-www-form-urlencoded", two_parts, 9, &form));
    ck_assert_uint_eq(form.count, 0);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, parts_keep_their_names_and_bytes);
    tcase_add_test(all, a_form_that_is_cut_short_is_refused);
}
