/* Tests how defaults, templates and overrides merge, and the digests of the result. */
#include <string.h>

#include "tests/support/request.h"

/* A source in which every file contains the text `owner`. */
static vx_status open_text(vx_context *unused, void *owner, const char *path, vx_input *input)
{
    (void)unused, (void)path;
    input->bytes = vx_text_bytes(owner);
    return VX_OK;
}

typedef struct digests {
    vx_digest world, files;
} digests;

static digests digests_of(vx_request_desc desc, const char *json)
{
    vx_request *request;
    digests found;
    assert_ok(read_request(desc, json, &request));
    assert_ok(vx_request_digest(context, request, &found.world, &found.files));
    vx_request_free(request);
    return found;
}

static const struct {
    const char *json;
    vx_override override;
    const char *meaning;
} settings[] = {
    {"{}", {"width", "1.6e2"}, "{'output': {'width': 160}}"},
    {"{}", {"files", "hit.npy"}, "{'output': {'files': ['hit.npy']}}"},
    {"{}", {"camera.position", "1, -2.5,3"}, "{'camera': {'position': [1, -2.5, 3]}}"},
    {"{}", {"camera.position", "[1, 2, 3]"}, "{'camera': {'position': [1, 2, 3]}}"},
    {"{}", {"output.shadows", "False"}, "{'output': {'shadows': false}}"},
    {"{}",
     {"scene.overlay.0.type", "crosshair"},
     "{'scene': {'overlay': [{'type': 'crosshair'}]}}"},
    {"{}", {"camera.far", "null"}, "{}"},
    {"{'camera': {'fov': 9, 'yaw': 1}}", {"fov", "50"}, "{'camera': {'fov': 50, 'yaw': 1}}"},
    {"{'camera': {'yaw': 1, 'fov': 9}}", {"fov", "50"}, "{'camera': {'yaw': 1, 'fov': 50}}"},
    {"{'camera': {'fov': 9, 'yaw': 1}}", {"fov", "null"}, "{'camera': {'yaw': 1}}"},
    {"{'camera': {'fov': 9}}", {"camera", "{\"yaw\": 1}"}, "{'camera': {'yaw': 1}}"},
    {"{'camera': {'position': [1, 2, 3]}}",
     {"camera.position.1", "7"},
     "{'camera': {'position': [1, 7, 3]}}"},
    {"{'scene': {'overlay': [{'type': 'text', 'text': ''}]}}",
     {"scene.overlay.0.text", "1,5"},
     "{'scene': {'overlay': [{'type': 'text', 'text': '1,5'}]}}"},
};

START_TEST(an_override_takes_the_type_of_its_key)
{
    vx_request_desc desc = {.overrides = &settings[_i].override, .override_count = 1};
    digests got = digests_of(desc, settings[_i].json);
    digests meant = digests_of((vx_request_desc){0}, settings[_i].meaning);
    ck_assert_str_eq(got.files.hex, meant.files.hex);
}

static const struct {
    vx_override overrides[2];
    const char *words;
} refusals[] = {
    {{{"width", "wide"}}, "not the text \"wide\""},
    {{{"width", NULL}}, "not the text \"\""},
    {{{"yaw", "nan"}}, "not nan"},
    {{{"background", ""}}, "%23"},
    {{{"width", "1"}, {"output.width", "2"}}, "set twice"},
    {{{"width", "1"}, {"output.width.x", "2"}}, "inside a plain value"},
    {{{"scene.edits.3.op", "set"}}, "no place in this list"},
    {{{"a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a", "1"}}, "this deep"},
    {{{"name", "caf\xe9"}}, "UTF-8"},
};

START_TEST(a_wrong_override_is_named)
{
    vx_request *request;
    vx_request_desc desc = {.overrides = refusals[_i].overrides,
                            .override_count = refusals[_i].overrides[1].path ? 2 : 1};
    assert_fails(read_request(desc, "{}", &request), VX_INVALID, refusals[_i].words);
}

static vx_status read_layers(void *unused)
{
    (void)unused;
    vx_request_desc desc = {
        .defaults = (vx_override[]){{"width", "1"}, {"height", "2"}, {"fov", "3"}, {"yaw", "4"}},
        .default_count = 4,
        .template_text = vx_text_bytes("{\"output\":{\"height\":20},\"camera\":{\"fov\":30}}"),
        .overrides = (vx_override[]){{"yaw", "4000"}, {"files", "hit.npy,depth.npy"}},
        .override_count = 2};
    vx_request *request;
    VX_TRY(read_request(desc, "{'camera': {'fov': 31, 'yaw': 400}}", &request));
    const vx_plan *plan = vx_request_plan(request);
    ck_assert(plan->output.width == 1 && plan->output.height == 20 && plan->output.file_count == 2);
    ck_assert(plan->camera.fov == 31 && plan->camera.yaw == 4000);
    vx_request_free(request);
    return VX_OK;
}

START_TEST(each_layer_goes_over_those_before_it)
{
    fail_each_allocation(read_layers, NULL);
}

START_TEST(a_digest_follows_the_contents_of_files)
{
    const char *json = "{'scene': {'world': {'file': 'a'}}}";
    vx_request_desc one = {.source = {.open = open_text, .owner = "one"}};
    vx_request_desc two = {.source = {.open = open_text, .owner = "two"}};
    digests first = digests_of(one, json), changed = digests_of(two, json);
    digests renamed = digests_of(one, "{'name': 'x', 'scene': {'world': {'file': 'b'}}}");
    digests turned = digests_of(one, "{'scene': {'world': {'file': 'a'}}, 'camera': {'yaw': 1}}");
    ck_assert_str_ne(first.world.hex, changed.world.hex);
    ck_assert_str_ne(first.files.hex, changed.files.hex);
    ck_assert_str_eq(first.files.hex, renamed.files.hex);
    ck_assert_str_eq(first.world.hex, turned.world.hex);
    ck_assert_str_ne(first.files.hex, turned.files.hex);

    two.template_text = vx_text_bytes("{\"scene\": {\"world\": {\"file\": \"a\"}}}");
    two.template_source = one.source;
    digests inherited = digests_of(two, "{}");
    ck_assert_str_eq(first.files.hex, inherited.files.hex);
}

START_TEST(other_programs_files_are_told_from_requests)
{
    ck_assert(!vx_request_is_meant(context, &test_settings, vx_text_bytes("{\"name\": \"app\"}")));
    ck_assert(vx_request_is_meant(context, &test_settings, vx_text_bytes("{\"camera\": 1}")));
    ck_assert(vx_request_is_meant(context, &test_settings, vx_text_bytes("{\"scene\"")));
    ck_assert(vx_request_is_meant(context, &test_settings, vx_text_bytes("{\"Scen\": {}}")));
    ck_assert(vx_request_is_meant(context, &test_settings,
                                  vx_text_bytes("{\"name\": \"a\", \"edits\": []}")));
    ck_assert(!vx_request_is_meant(context, &test_settings,
                                   vx_text_bytes("{\"version\": 1, \"animations\": {}}")));
    ck_assert(!vx_request_is_meant(context, &test_settings,
                                   vx_text_bytes("{/* \"output\": 1 */ \"files\": [\"a\",],}")));
    ck_assert(vx_request_is_meant(context, &test_settings,
                                  vx_text_bytes("// a hut\n{\"scene\": {}, \"version\": 1,}")));
    char *name = vx_request_peek_name(context, &test_settings, vx_text_bytes("{\"name\": \"a\"}"));
    ck_assert_str_eq(name, "a");
    vx_free(name);
}

void tests(TCase *all)
{
    tcase_add_loop_test(all, an_override_takes_the_type_of_its_key, 0, VX_COUNT(settings));
    tcase_add_loop_test(all, a_wrong_override_is_named, 0, VX_COUNT(refusals));
    tcase_add_test(all, each_layer_goes_over_those_before_it);
    tcase_add_test(all, a_digest_follows_the_contents_of_files);
    tcase_add_test(all, other_programs_files_are_told_from_requests);
}
