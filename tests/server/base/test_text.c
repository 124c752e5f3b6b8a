#include <string.h>

#include "server/base/nearest.h"
#include "server/base/problem.h"
#include "server/base/text.h"
#include "tests/support/unit.h"

#define BAD "\xef\xbf\xbd"

static const struct {
    vx_escaping escaping;
    const char *text, *escaped;
} escapes[] = {
    {VX_AS_UTF8, "é城😀\n", "é城😀\n"},
    {VX_AS_UTF8, "caf\xe9", "caf" BAD},
    {VX_AS_UTF8, "\xc0\xaf", BAD BAD},                 /* overlong */
    {VX_AS_UTF8, "\xed\xa0\x80", BAD BAD BAD},         /* a surrogate */
    {VX_AS_UTF8, "\xf4\x90\x80\x80", BAD BAD BAD BAD}, /* past U+10FFFF */
    {VX_AS_LINE, "a\n\033[0m\xc2\x9b", "a" BAD BAD "[0m" BAD},
    {VX_AS_ASCII, "é \r\n", "%C3%A9 %0D%0A"},
    {VX_AS_MARKUP, "<a b='&\">\1\n", "&#60;a b=&#39;&#38;&#34;&#62;" BAD "\n"},
    {VX_AS_JSON, "\"\\\n", "\\\"\\\\\\u000a"},
    {VX_AS_URL, "a/b c#?%:é.png", "a/b%20c%23%3F%25%3A%C3%A9.png"},
    {VX_AS_URL, "", ""},
};

START_TEST(text_stays_text)
{
    vx_buffer buffer = {0};
    char fixed[128];
    assert_ok(vx_append_escaped(context, &buffer, escapes[_i].text, escapes[_i].escaping));
    ck_assert_str_eq((char *)buffer.data, escapes[_i].escaped);
    ck_assert_str_eq(vx_escape(fixed, sizeof fixed, escapes[_i].text, escapes[_i].escaping),
                     escapes[_i].escaped);
    vx_buffer_free(&buffer);
}

START_TEST(a_cut_falls_between_characters)
{
    char out[6];
    ck_assert_str_eq(vx_escape(out, sizeof out, "城城", VX_AS_UTF8), "城");
}

static const char *nearest_to(const char *typed)
{
    static const char *const words[] = {"position", "pitch", "preset", "fov", "far", "color.png"};
    vx_nearest nearest = {.typed = typed};
    for (size_t i = 0; i < VX_COUNT(words); i++)
        vx_nearest_offer(&nearest, words[i]);
    return nearest.best;
}

START_TEST(only_a_near_word_is_suggested)
{
    ck_assert_str_eq(nearest_to("postion"), "position");
    ck_assert_str_eq(nearest_to("pos"), "position");
    ck_assert_str_eq(nearest_to("FOV"), "fov");
    ck_assert_str_eq(nearest_to("fvo"), "fov");
    ck_assert_str_eq(nearest_to("colour.png"), "color.png");
    ck_assert_ptr_null(nearest_to("zoom"));
    ck_assert_ptr_null(nearest_to(""));
}

START_TEST(a_problem_has_room_for_the_longest_error)
{
    vx_error error = {.detail = "say \"no\"", .pointer = "/a"};
    vx_problem problem;
    ck_assert_str_eq(vx_problem_document(&problem, vx_http_status(VX_INVALID), &error),
                     "{\"type\":\"about:blank\",\"title\":\"Unprocessable Content\",\"status\":422,"
                     "\"detail\":\"say \\\"no\\\"\",\"pointer\":\"/a\"}\n");
    ck_assert_str_eq(vx_problem_line(&problem, &error), "/a: say \"no\"");
    memset(error.detail, '\1', sizeof error.detail - 1);
    memset(error.pointer, '\1', sizeof error.pointer - 1);
    ck_assert_ptr_nonnull(strstr(vx_problem_document(&problem, 500, &error), "\\u0001\"}\n"));
    for (vx_status status = VX_SYNTAX; status <= VX_IO; status++)
        ck_assert_uint_ge(vx_http_status(status), 400);
}

void tests(TCase *all)
{
    tcase_add_loop_test(all, text_stays_text, 0, VX_COUNT(escapes));
    tcase_add_test(all, a_cut_falls_between_characters);
    tcase_add_test(all, only_a_near_word_is_suggested);
    tcase_add_test(all, a_problem_has_room_for_the_longest_error);
}
