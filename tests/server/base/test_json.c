#include <math.h>
#include <string.h>

#include "server/base/json.h"
#include "tests/support/request.h"

static const struct {
    const char *text, *place, *cure;
} slips[] = {
    {"{\n\"a\":\n {\"b\": }}", "line 3, column 8", "missing"},
    {"{\"a\": [1, 2,\r\n]}", "line 1, column 12", "remove the comma"},
    {"{\n  // why\n}", "line 2, column 3", "no comments"},
    {"{'a': 1}", "line 1, column 2", "double quotes"},
    {"{\"é\": “x”}", "line 1, column 7", "straight double quotes"},
    {"{\"a\": \"caf\xe9\"}", "line 1, column 11", "save the file as UTF-8"},
    {"{\"a\": \"C:\\maps\"}", "line 1, column 10", "backslash"},
    {"{\"a\": \"x\\u0000y\"}", "line 1, column 9", "NUL"},
    {"{\"a\": \"x\\u12zz\"}", "line 1, column 9", "backslash"},
    {"{\"a\": \"x\n\"}", "line 1, column 7", "no closing quote"},
    {"{\"a\": 1,", "line 1, column 9", "ends before"},
    {"{\"a\": 1E2, \"b\": NaN}", "line 1, column 17", "no NaN"},
    {"{scene: {}}", "line 1, column 2", "this key in double quotes"},
    {"{\"a\": true, Far_2 : 1}", "line 1, column 13", "this key in double quotes"},
    {"```json\n{}\n```", "line 1, column 1", "Markdown"},
    {"{}\n{}", "line 2, column 1", "batch"},
    {"\xff\xfe{", "UTF-16", "save it as UTF-8"},
};

START_TEST(a_syntax_error_gives_its_position_and_a_fix)
{
    cJSON *tree;
    vx_bytes text = vx_text_bytes(slips[_i].text);
    ck_assert(vx_json_is_likely(text));
    assert_fails(vx_json_parse(context, text, 100, &tree), VX_SYNTAX, slips[_i].place);
    ck_assert_ptr_nonnull(strstr(context->error.detail, slips[_i].cure));
}

START_TEST(a_voxel_file_is_not_taken_for_json)
{
    ck_assert(vx_json_is_likely(vx_text_bytes("\xef\xbb\xbf\r\n {}")));
    ck_assert(!vx_json_is_likely(vx_text_bytes("#binvox 1")));
    ck_assert(!vx_json_is_likely((vx_bytes){(const uint8_t *)"\n\0\0{", 4}));
    ck_assert(!vx_json_is_likely((vx_bytes){0}));
}

START_TEST(limits_hold_before_anything_is_allocated)
{
    static char text[8000004];
    vx_bytes bytes = {(const uint8_t *)text, sizeof text};
    cJSON *tree;
    context->budget->limit = 0;
    memset(text, '[', sizeof text);
    assert_fails(vx_json_parse(context, bytes, 99, &tree), VX_TOO_LARGE, "--max-json");
    assert_fails(vx_json_parse(context, bytes, SIZE_MAX, &tree), VX_TOO_LARGE, "64 deep");
    for (size_t i = 1; i < sizeof text; i++)
        text[i] = i % 2 ? '1' : ',';
    assert_fails(vx_json_parse(context, bytes, SIZE_MAX, &tree), VX_TOO_LARGE, "4000000 values");
}

START_TEST(numbers_read_back_exactly)
{
    double numbers[500] = {0.1 + 0.2, 9007199254740991.0, 1e-300};
    for (size_t i = 3; i < VX_COUNT(numbers); i++)
        numbers[i] = ldexp(random_real(-1, 1), random_int(-60, 60));
    vx_json json = vx_json_begin(context);
    vx_json_numbers(&json, json.root, "n", numbers, VX_COUNT(numbers));
    vx_buffer text = {0};
    cJSON *tree;
    assert_ok(vx_json_end(&json, &text));
    assert_ok(vx_json_parse(context, vx_buffer_bytes(&text), SIZE_MAX, &tree));
    const cJSON *item = tree->child->child;
    for (size_t i = 0; i < VX_COUNT(numbers); i++, item = item->next)
        ck_assert(item->valuedouble == numbers[i]);
    cJSON_Delete(tree);
    vx_buffer_free(&text);
}

static vx_status write_document(void *unused)
{
    (void)unused;
    vx_json json = vx_json_begin(context);
    cJSON *list = vx_json_array(&json, vx_json_object(&json, json.root, "caf\xe9"), "b");
    vx_json_text(&json, list, NULL, "\"\xff");
    vx_json_text(&json, list, NULL, NULL);
    vx_json_bool(&json, list, NULL, true);
    vx_json_numbers(&json, list, NULL, (double[]){-0.0, 0.1, INFINITY}, 3);
    vx_buffer text = {0};
    vx_status status = vx_json_end(&json, &text);
    if (status == VX_OK)
        ck_assert_str_eq((char *)text.data,
                         "{\"caf�\":{\"b\":[\"\\\"�\",null,true,[0,0.1,null]]}}\n");
    vx_buffer_free(&text);
    return status;
}

START_TEST(a_document_is_whole_or_an_error)
{
    fail_each_allocation(write_document, NULL);
}

static vx_status stop_once_memory_is_used(vx_context *polled)
{
    return polled->budget->used ? vx_fail(polled, VX_CANCELLED, "nobody waits") : VX_OK;
}

START_TEST(parsing_stops_half_way_when_it_is_told_to)
{
    static char text[20001];
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = i == 0 ? '[' : i == sizeof text - 1 ? ']' : i % 2 ? '1' : ',';
    context->host = &(vx_host){.poll = stop_once_memory_is_used};
    cJSON *tree;
    assert_fails(vx_json_parse(context, (vx_bytes){(uint8_t *)text, sizeof text}, 1 << 20, &tree),
                 VX_CANCELLED, "nobody waits");
}

void tests(TCase *all)
{
    tcase_add_loop_test(all, a_syntax_error_gives_its_position_and_a_fix, 0, VX_COUNT(slips));
    tcase_add_test(all, a_voxel_file_is_not_taken_for_json);
    tcase_add_test(all, limits_hold_before_anything_is_allocated);
    tcase_add_test(all, parsing_stops_half_way_when_it_is_told_to);
    tcase_add_test(all, numbers_read_back_exactly);
    tcase_add_test(all, a_document_is_whole_or_an_error);
}
