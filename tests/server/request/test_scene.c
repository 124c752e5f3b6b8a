/* Tests that a scene's keys set the values that they name. */
#include "render/base/shared.h"
#include "tests/support/request.h"

static const vx_material *material_at(const vx_world *world, int32_t x, int32_t y, int32_t z)
{
    return &world->materials[vx_world_voxel(world, (int32_t[]){x, y, z})];
}

static const vx_world *world_of(vx_request_desc desc, const char *json)
{
    vx_request *request;
    const vx_world *world;
    assert_ok(read_request(desc, json, &request));
    assert_ok(vx_request_world(context, request, &world));
    vx_request_free(request);
    return world;
}

START_TEST(edits_apply_in_order)
{
    const vx_world *world = world_of(
        (vx_request_desc){0},
        "{'scene': {'edits': ["
        "{'op': 'box', 'from': [2, 0, 2], 'to': [0, 0, 0], 'material': 'gold'},"
        "{'op': 'set', 'at': [1, 0, 1], 'material': 0},"
        "{'op': 'replace', 'find': 'gold', 'material': '#A0b', 'from': [0,0,0], 'to': [0,0,9]},"
        "{'op': 'cylinder', 'center': [9, 1, 0], 'height': 3, 'radius': 1, 'material': 4},"
        "{'op': 'voxels', 'list': [[-1, 0, 0], [-2, 0, 0, 'lava']], 'material': 'snow'},"
        "{'op': 'layers', 'at': [0, 5, 0], 'legend': {'é': 6}, 'layers': [[], ['', '.é']]}],"
        "'materials': {'gold': {'color': '#e0b020', 'emissive': true,"
        "                       'shape': {'type': 'stairs', 'facing': 'west', 'half': 'top'}}}}}");
    const vx_material *gold = material_at(world, 2, 0, 2);
    ck_assert_str_eq(gold->name, "gold");
    ck_assert(gold->emissive == 1 && gold->surfaces[VX_SIDE_TOP].color.g == 0xb0);
    ck_assert(gold->shape.kind == VX_SHAPE_STAIRS && gold->shape.turns == 3);
    ck_assert_int_eq(gold->shape.variant, VX_SHAPE_HANGING);
    ck_assert_str_eq(material_at(world, 1, 0, 1)->name, "air");
    ck_assert_str_eq(material_at(world, 0, 0, 1)->name, "#aa00bb");
    ck_assert_str_eq(material_at(world, 10, 3, 0)->name, "wood");
    ck_assert_str_eq(material_at(world, 9, 4, 0)->name, "air");
    ck_assert_str_eq(material_at(world, -1, 0, 0)->name, "snow");
    ck_assert_str_eq(material_at(world, -2, 0, 0)->name, "lava");
    ck_assert_str_eq(material_at(world, 1, 6, 1)->name, "brick");

    const vx_world *edited = world_of((vx_request_desc){.kind = VX_REQUEST_EDITS, .base = world},
                                      "{'materials': {'#A0B': {'hidden': true}}}");
    ck_assert(material_at(edited, 0, 0, 1)->hidden && !material_at(world, 0, 0, 1)->hidden);

    const vx_world *moved =
        world_of((vx_request_desc){.base = world},
                 "{'scene': {'world': {'crop': {'from': [8, 0, -1], 'to': [0, 0, -1]},"
                 "                     'offset': [10, 0, 0], 'up': 'z'}}}");
    ck_assert_str_eq(material_at(moved, 8, 0, -1)->name, "lava");
    ck_assert_str_eq(material_at(moved, 9, 0, -1)->name, "air");
    vx_drop(moved);
    vx_drop(edited);
    vx_drop(world);
}

START_TEST(switches_override_the_quality_wherever_they_stand)
{
    vx_request *request = valid_request(
        "{'output': {'shadows': false, 'background': '#11223344', 'quality': 'high'}}");
    vx_look look = vx_request_plan(request)->output.look;
    ck_assert(look.soft_shadows && look.antialias && !look.shadows && !look.sky);
    ck_assert_mem_eq(&look.background, "\x11\x22\x33\x44", 4);
    vx_request_free(request);
}

START_TEST(actors_are_placed_and_share_their_model)
{
    vx_request *request = valid_request(
        "{'scene': {'actors': [{'position': [1, 2, 3], 'yaw': 90, 'scale': 2, 'material': 'lamp'},"
        "{'world': {'generate': {'type': 'menger', 'size': [3, 3, 3]}}},"
        "{'world': {'generate': {'type': 'menger', 'size': [3, 3, 3]}}}]}}");
    const vx_world *world;
    vx_scene_objects objects;
    assert_ok(vx_request_world(context, request, &world));
    assert_ok(vx_request_objects(context, request, world, &objects));
    const vx_actor *actors = objects.actors.items;
    vx_vec3 ahead = vx_mat4_point(&actors[0].placement, vx_vec(0, 0, -1));
    ck_assert_double_lt(vx_length(vx_sub(ahead, vx_vec(3, 2, 3))), 1e-12);
    ck_assert_int_eq(actors[0].material_id, VX_LAMP);
    ck_assert(actors[1].world && actors[1].world == actors[2].world);
    vx_cleanup_list_free(&objects.cleanups);
    vx_drop(world);
    vx_request_free(request);
}

START_TEST(the_files_of_all_frames_come_last)
{
    static const char *const names[] = {"depth-preview-0000.png", "hit-0000.npy",
                                        "depth-preview-0001.png", "hit-0001.npy", "sheet.png"};
    vx_request *request = valid_request("{'output': {'files': ['sheet.png', 'depth-preview.png',"
                                        "'hit.npy']}, 'animation': {'frames': 2}}");
    ck_assert_uint_eq(vx_request_file_count(request), VX_COUNT(names));
    for (size_t i = 0; i < VX_COUNT(names); i++) {
        char name[VX_FILE_NAME_SIZE];
        vx_request_file_name(request, i, name);
        ck_assert_str_eq(name, names[i]);
    }
    vx_request_free(request);
}

void tests(TCase *all)
{
    tcase_add_test(all, edits_apply_in_order);
    tcase_add_test(all, switches_override_the_quality_wherever_they_stand);
    tcase_add_test(all, actors_are_placed_and_share_their_model);
    tcase_add_test(all, the_files_of_all_frames_come_last);
}
