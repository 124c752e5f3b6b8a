/* Each kind of mistake in a request gets an error with its JSON pointer and a way to fix it. */
#include <string.h>

#include "render/base/shared.h"
#include "tests/support/request.h"

#define SCENE(members) "{'scene': {" members "}}"
#define WORLD(members) SCENE("'world': {" members "}")
#define MATERIAL(members) SCENE("'materials': {'a/b': {" members "}}")
#define EDIT(members) SCENE("'edits': [{" members "}]")
#define ACTOR(members) SCENE("'actors': [{}, {" members "}]")
#define OVERLAY(members) SCENE("'overlay': [{" members "}]")
#define TRIANGLE "'vertices': [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "

static const struct {
    const char *json, *pointer, *words;
} mistakes[] = {
    {"[]", "", "a request must be an object, not a list"},
    {"{'camra': {}}", "/camra", "did you mean \"camera\""},
    {"{'widht': 5}", "/widht", "did you mean \"output.width\""},
    {"{'edits': []}", "/edits", "belongs inside \"scene\""},
    {SCENE("'camera': {}"), "/scene/camera", "belongs at the top"},
    {"{'points': []}", "/points", "use one of scene, camera"},
    {"{'name': 5}", "/name", "a text in quotes, not 5"},
    {"{'camera': null}", "/camera", "an object, not null"},
    {"{'camera': {'yaw': 1, 'yaw': 2}}", "/camera/yaw", "given twice"},
    {"{'camera': {'Yaw': 1}}", "/camera/Yaw", "did you mean \"yaw\""},
    {"{'camera': {'yaw': '5'}}", "/camera/yaw", "a number, not the text \"5\""},
    {"{'camera': {'yaw': 1e999}}", "/camera/yaw", "not inf"},
    {"{'camera': {'position': [0, 0]}}", "/camera/position", "3 numbers, not a list of 2"},
    {"{'camera': {'position': [0, true, 0]}}", "/camera/position/1", "not true"},
    {"{'camera': {'preset': 'top', 'yaw': 1}}", "/camera/yaw", "contradicts"},
    {"{'camera': {'intrinsics': {'fx': 1}}}", "/camera/intrinsics", "\"fy\" is missing"},
    {"{'camera': {'rotation': {'quaternion': [0, 0, 0, 0]}}}", "/camera/rotation/quaternion",
     "zero"},
    {"{'camera': {'rotation': {'axis': [0, 0, 0]}}}", "/camera/rotation/axis", "nowhere"},
    {"{'camera': {'rotation': {'axis': [0, 1, 0], 'order': 'xyz'}}}", "/camera/rotation", "angle"},
    {"{'output': {'width': 10.5}}", "/output/width", "whole number from 1 up to 65536"},
    {"{'output': {'quality': 'hihg'}}", "/output/quality", "did you mean \"high\""},
    {"{'output': {'shadows': 1}}", "/output/shadows", "true or false"},
    {"{'output': {'background': '#12345'}}", "/output/background", "#rrggbb"},
    {"{'output': {'depth_scale': 0}}", "/output/depth_scale", "above 0"},
    {"{'output': {'files': []}}", "/output/files", "at least one"},
    {"{'output': {'files': ['hit.npy', 'hit.npy']}}", "/output/files/1", "twice"},
    {"{'output': {'files': ['sheet.png']}}", "/output/files/0", "add \"animation\""},
    {"{'animation': {'frames': 10001}}", "/animation/frames", "10000"},
    {"{'animation': {'keys': []}}", "/animation/keys", "at least one"},
    {"{'animation': {'turntable': true, 'keys': [{}]}}", "/animation/keys", "contradicts"},
    {WORLD("'id': 'a', 'file': 'b'"), "/scene/world/file", "contradicts \"id\""},
    {WORLD("'frame': 1"), "/scene/world", "how a file is read"},
    {WORLD("'data': 'data:;base64,AA=='"), "/scene/world/data", "not base64"},
    {WORLD("'offset': [0, 0, 3e9]"), "/scene/world/offset/2", "2147483647"},
    {WORLD("'crop': {'from': [0, 0, 0]}"), "/scene/world/crop", "\"to\" is missing"},
    {SCENE("'materials': {'a': {}, 'b': {}, 'a': {}}"), "/scene/materials/a", "twice"},
    {SCENE("'materials': {'air': {}}"), "/scene/materials/air", "not \"air\""},
    {MATERIAL("'opacity': 2"), "/scene/materials/a~1b/opacity", "from 0 up to 1"},
    {MATERIAL("'texture': 'brik'"), "/scene/materials/a~1b/texture", "\"brick\""},
    {MATERIAL("'texture': {'top': {'top': 'dirt'}}"), "/scene/materials/a~1b/texture/top/top",
     "file"},
    {MATERIAL("'texture': {'data': 'AAAA'}"), "/scene/materials/a~1b/texture/data", "PNG"},
    {MATERIAL("'shape': {'type': 'slab', 'open': true}"), "/scene/materials/a~1b/shape", "open"},
    {SCENE("'environment': {'hour': 25}"), "/scene/environment/hour", "up to 24"},
    {SCENE("'environment': {'fog': {'start': 9, 'end': 9}}"), "/scene/environment/fog", "farther"},
    {EDIT(""), "/scene/edits/0", "one of set, box"},
    {EDIT("'op': 'set', 'at': [0, 0, 0]"), "/scene/edits/0", "\"material\" is missing"},
    {EDIT("'op': 'set', 'radius': 1"), "/scene/edits/0/radius", "one of op, material, at"},
    {EDIT("'op': 'set', 'at': [0, 0, 0], 'material': 16"), "/scene/edits/0/material", "up to 15"},
    {EDIT("'op': 'set', 'at': [0, 0, 0], 'material': 'stoen'"), "/scene/edits/0/material", "stone"},
    {EDIT("'op': 'cylinder', 'radius': 1, 'material': 1"), "/scene/edits/0", "\"height\""},
    {EDIT("'op': 'replace', 'find': 1, 'material': 2, 'to': [0, 0, 0]"), "/scene/edits/0", "both"},
    {EDIT("'op': 'replace', 'find': 'air', 'material': 2"), "/scene/edits/0", "the box to fill"},
    {EDIT("'op': 'voxels', 'list': [[0, 0, 0]]"), "/scene/edits/0/list/0", "a material"},
    {EDIT("'op': 'layers', 'layers': [], 'legend': {'ab': 1}"), "/scene/edits/0/legend/ab", "one"},
    {EDIT("'op': 'paste', 'world': {}"), "/scene/edits/0/world", "add a source"},
    {ACTOR("'scale': [1, 0, 1]"), "/scene/actors/1/scale", "scale of 0"},
    {ACTOR("'yaw': 1, 'matrix': []"), "/scene/actors/1/matrix", "contradicts \"yaw\""},
    {ACTOR("'matrix': [1,0,0,0, 1,0,0,0, 0,0,1,0, 0,0,0,1]"), "/scene/actors/1/matrix", "singular"},
    {ACTOR("'matrix': [1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]"), "/scene/actors/1/matrix", "column"},
    {ACTOR("'material': 'air'"), "/scene/actors/1/material", "air"},
    {ACTOR("'mesh': {" TRIANGLE "'triangles': [[0, 1, 3]]}"), "/scene/actors/1/mesh/triangles/0/2",
     "no vertex 3"},
    {ACTOR("'mesh': {" TRIANGLE "'triangles': [], 'uvs': []}"), "/scene/actors/1/mesh/uvs", "each"},
    {OVERLAY("'type': 'image'"), "/scene/overlay/0", "add the PNG"},
    {OVERLAY("'type': 'hotbar', 'selected': 9"), "/scene/overlay/0", "there are 9"},
    {OVERLAY("'type': 'hotbar', 'slots': ['gras']"), "/scene/overlay/0/slots/0", "\"grass\""},
};

static vx_status read_and_load(const char *json)
{
    vx_request *request;
    VX_TRY(read_request((vx_request_desc){0}, json, &request));
    const vx_world *world;
    vx_scene_objects objects = {0};
    vx_status status = vx_request_world(context, request, &world);
    if (status == VX_OK)
        status = vx_request_objects(context, request, world, &objects);
    vx_cleanup_list_free(&objects.cleanups);
    vx_drop(world);
    vx_request_free(request);
    return status;
}

START_TEST(a_mistake_is_named)
{
    assert_fails(read_and_load(mistakes[_i].json), VX_INVALID, mistakes[_i].words);
    ck_assert_str_eq(context->error.pointer, mistakes[_i].pointer);
}

START_TEST(a_limit_names_its_flag)
{
    assert_fails(read_and_load("{'output': {'width': 2000, 'height': 2000}}"), VX_TOO_LARGE,
                 "--max-pixels");
    assert_fails(read_and_load(WORLD("'file': 'a.vox'")), VX_FORBIDDEN, "--root");
    ck_assert_str_eq(context->error.pointer, "/scene/world/file");
}

START_TEST(a_probed_pixel_lies_inside_the_image)
{
    vx_request *request;
    assert_fails(read_request((vx_request_desc){.kind = VX_REQUEST_PROBE},
                              "{'pixels': [[799, 599], [800, 0]]}", &request),
                 VX_INVALID, "[799, 599]");
    ck_assert_str_eq(context->error.pointer, "/pixels/1");
}

START_TEST(changing_an_absent_material_warns)
{
    assert_ok(read_and_load(SCENE("'materials': {'water': {'hidden': true}}")));
    ck_assert_uint_eq(context->warnings.count, 0);
    assert_ok(read_and_load(SCENE("'materials': {'watr': {'hidden': true}}")));
    ck_assert_ptr_nonnull(strstr(context->warnings.texts[0], "the nearest name is water"));
}

START_TEST(recolouring_a_misspelt_material_warns)
{
    assert_ok(read_and_load(SCENE("'materials': {'stne': {'color': '#f00'}}, 'edits': []")));
    assert_ok(read_and_load(SCENE("'materials': {'porphyry': {'color': '#f00'}}")));
    ck_assert_uint_eq(context->warnings.count, 0);
    assert_ok(read_and_load(SCENE("'materials': {'stne': {'color': '#f00'}}")));
    ck_assert_ptr_nonnull(strstr(context->warnings.texts[0], "unused; the nearest name is stone"));
}

START_TEST(asking_for_shadows_without_lighting_warns)
{
    assert_ok(
        read_and_load("{'output': {'lighting': false, 'quality': 'high', 'shadows': false}}"));
    ck_assert_uint_eq(context->warnings.count, 0);
    assert_ok(read_and_load("{'output': {'lighting': false, 'shadows': true}}"));
    ck_assert_ptr_nonnull(strstr(context->warnings.texts[0], "shadows does nothing"));
}

#define DEFINE_AND_USE(defined, used) \
    SCENE("'materials': {'" defined "': {'color': '#f00'}}, 'actors': [{'material': '" used "'}]")
#define LAYERS(key, row) EDIT("'op': 'layers', 'legend': {'" key "': 1}, 'layers': [['" row "']]")

static const struct {
    const char *json;
    bool is_the_cause;
} accents[] = {
    {DEFINE_AND_USE("gr\u00e8s", "gre\u0300s"), true},
    {DEFINE_AND_USE("e\u0301te\u0301", "\u00e9t\u00e9"), true},
    {DEFINE_AND_USE("\u30ac\u30e9\u30b9", "\u30ab\u3099\u30e9\u30b9"), true},
    {DEFINE_AND_USE("\ub3cc", "\u1103\u1169\u11af"), true},
    {SCENE("'materials': {'\u00e9': {'color': '#f00'}}, "
           "'edits': [{'op': 'set', 'at': [0, 0, 0], 'material': 'e\u0301'}]"),
     true},
    {LAYERS("\u00e9", "e\u0301"), true},
    {LAYERS("e\u0301", "e\u0301"), true},
    {LAYERS("\u00e9", "\u00e8"), false},
    {DEFINE_AND_USE("gres", "gre\u0300s"), false},
    {DEFINE_AND_USE("gr\u00e8s", "gr\u00e9s"), false},
    {DEFINE_AND_USE("gr\u00e8s", "gre\u0300s rose"), false},
};

START_TEST(an_accent_in_another_form_is_named_as_the_cause)
{
    ck_assert_int_eq(read_and_load(accents[_i].json), VX_INVALID);
    ck_assert_int_eq(strstr(context->error.detail, "NFD") != NULL, accents[_i].is_the_cause);
}

START_TEST(changing_a_material_by_another_form_of_its_accents_warns)
{
    assert_ok(read_and_load(SCENE("'materials': {'gr\u00e8s': {'color': '#f00'}, "
                                  "'gre\u0300s': {'color': '#0f0'}}, 'edits': []")));
    ck_assert_uint_eq(context->warnings.count, 1);
    ck_assert_ptr_nonnull(strstr(context->warnings.texts[0], "NFD"));
}

void tests(TCase *all)
{
    tcase_add_loop_test(all, a_mistake_is_named, 0, VX_COUNT(mistakes));
    tcase_add_loop_test(all, an_accent_in_another_form_is_named_as_the_cause, 0, VX_COUNT(accents));
    tcase_add_test(all, changing_a_material_by_another_form_of_its_accents_warns);
    tcase_add_test(all, a_limit_names_its_flag);
    tcase_add_test(all, a_probed_pixel_lies_inside_the_image);
    tcase_add_test(all, changing_an_absent_material_warns);
    tcase_add_test(all, recolouring_a_misspelt_material_warns);
    tcase_add_test(all, asking_for_shadows_without_lighting_warns);
}
