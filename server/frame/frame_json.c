#include "server/frame/frame_json.h"

#include "render/base/version.h"
#include "render/scene/export.h"
#include "server/request/plan.h"

static void write_matrix(vx_json *json, const char *key, vx_mat4 matrix)
{
    vx_json_numbers(json, json->root, key, matrix.at, VX_COUNT(matrix.at));
}

static void write_rows(vx_json *json, const char *key, vx_mat4 matrix)
{
    cJSON *rows = vx_json_array(json, json->root, key);
    for (const double *row = matrix.at; row < matrix.at + 4; row++)
        vx_json_numbers(json, rows, NULL, (double[]){row[0], row[4], row[8], row[12]}, 4);
}

static void write_bounds(vx_json *json, vx_bounds bounds)
{
    if (vx_bounds_are_empty(bounds)) {
        vx_json_text(json, json->root, "bounds", NULL);
        return;
    }
    cJSON *object = vx_json_object(json, json->root, "bounds");
    vx_json_numbers(json, object, "min", bounds.low.at, 3);
    vx_json_numbers(json, object, "max", bounds.high.at, 3);
}

vx_status vx_write_frame_json(vx_context *context, const vx_shot *shot, const vx_world *world,
                              double depth_scale, vx_buffer *out)
{
    const vx_view *view = &shot->view;
    vx_quat quaternion = vx_view_quaternion(view);
    vx_intrinsics intrinsics = vx_view_intrinsics(view);
    vx_json json = vx_json_begin(context);
    vx_json_number(&json, json.root, "width", view->width);
    vx_json_number(&json, json.root, "height", view->height);
    vx_write_camera(&json, vx_json_object(&json, json.root, "camera"), &shot->camera);
    vx_json_numbers(&json, json.root, "quaternion", quaternion.at, VX_COUNT(quaternion.at));
    write_matrix(&json, "view", vx_view_matrix(view));
    write_matrix(&json, "projection_matrix", vx_shot_projection(shot, VX_MINUS_ONE_TO_ONE));
    write_matrix(&json, "projection_zero_to_one", vx_shot_projection(shot, VX_ZERO_TO_ONE));
    vx_write_intrinsics(&json, vx_json_object(&json, json.root, "intrinsics"), &intrinsics);
    write_rows(&json, "camera_to_world", vx_view_camera_to_world(view));
    write_bounds(&json, shot->subject);
    vx_json_number(&json, json.root, "depth_scale", depth_scale);
    cJSON *materials = vx_json_array(&json, json.root, "materials");
    for (size_t id = 0; id < world->material_count; id++)
        vx_json_text(&json, materials, NULL, world->materials[id].name);
    vx_json_number(&json, json.root, "revision", VX_REVISION);
    vx_json_warnings(&json, json.root);
    return vx_json_end(&json, out);
}
