#include "server/frame/probe.h"

#include "render/scene/export.h"
#include "server/base/clock.h"
#include "server/frame/loaded_scene.h"

/* A point on a face must not count as hidden by that face, whose depth is accurate to 0.02%. */
#define DEPTH_TOLERANCE 4e-4

typedef struct probe_state {
    vx_json json;
    vx_shot shot;
    vx_frame frame;
    vx_costs *costs;
} probe_state;

typedef struct sample {
    float depth;
    int32_t hit[VX_HIT_FIELDS];
} sample;

/* Finds the first surface on the ray through (x, y), which is inside the image, by drawing one
 * pixel. */
static vx_status cast_ray(probe_state *probe, double x, double y, sample *seen)
{
    vx_frame frame = probe->frame;
    frame.window = (vx_window){(uint32_t)vx_min(x, frame.view.width - 1),
                               (uint32_t)vx_min(y, frame.view.height - 1), 1, 1};
    frame.view.center_x += frame.window.x + 0.5 - x; /* Shift the pixel's centre onto the point. */
    frame.view.center_y += frame.window.y + 0.5 - y;
    vx_buffers buffers = {.depth = &seen->depth, .hits = seen->hit};
    vx_frame_report report = {0};
    VX_TRY(vx_poll(probe->json.context));
    VX_TRY(vx_frame_draw(probe->json.context, &frame, &buffers, &report));
    probe->costs->chunks_rebuilt += report.chunks_rebuilt;
    return VX_OK;
}

static vx_status answer_point(probe_state *probe, cJSON *answers, vx_vec3 point)
{
    vx_json *json = &probe->json;
    vx_image_point place;
    if (!vx_view_project(&probe->shot.view, point, &place)) {
        vx_json_text(json, answers, NULL, NULL);
        return VX_OK;
    }
    sample seen = {0};
    if (place.in_view)
        VX_TRY(cast_ray(probe, place.x, place.y, &seen));
    bool hidden = seen.depth != 0 && seen.depth < place.depth * (1 - DEPTH_TOLERANCE);
    vx_vec3 ndc = vx_shot_ndc(&probe->shot, &place);
    cJSON *answer = vx_json_object(json, answers, NULL);
    vx_json_numbers(json, answer, "pixel", (double[]){place.x, place.y}, 2);
    vx_json_number(json, answer, "depth", place.depth);
    vx_json_numbers(json, answer, "ndc", ndc.at, 3);
    vx_json_bool(json, answer, "in_view", place.in_view);
    vx_json_bool(json, answer, "visible", place.in_view && !hidden);
    return VX_OK;
}

static vx_status answer_pixel(probe_state *probe, cJSON *answers, const uint32_t pixel[2])
{
    static const char *const face_names[VX_FACES] = {"+x", "-x", "+y", "-y", "+z", "-z"};
    vx_json *json = &probe->json;
    const vx_view *view = &probe->frame.view;
    if (pixel[0] >= view->width || pixel[1] >= view->height)
        return vx_fail(json->context, VX_INVALID,
                       "the pixel [%u, %u] is outside the image: the last is [%u, %u]", pixel[0],
                       pixel[1], view->width - 1, view->height - 1);
    sample seen;
    VX_TRY(cast_ray(probe, pixel[0] + 0.5, pixel[1] + 0.5, &seen));
    if (seen.depth == 0) {
        vx_json_text(json, answers, NULL, NULL);
        return VX_OK;
    }
    const int32_t *hit = seen.hit, face = hit[VX_HIT_FACE], material = hit[VX_HIT_MATERIAL];
    cJSON *answer = vx_json_object(json, answers, NULL);
    if (face == VX_FACE_OF_ACTOR) {
        vx_json_number(json, answer, "actor", hit[0]);
    } else {
        vx_json_numbers(json, answer, "voxel", (double[]){hit[0], hit[1], hit[2]}, 3);
        vx_json_text(json, answer, "face", face_names[face]);
        vx_json_text(json, answer, "material", probe->frame.world->materials[material].name);
    }
    vx_json_number(json, answer, "depth", seen.depth);
    return VX_OK;
}

static vx_status answer_all(probe_state *probe, const vx_plan *plan, const vx_loaded_scene *scene)
{
    vx_json *json = &probe->json;
    VX_TRY(vx_loaded_scene_shot(json->context, scene, 0, &probe->shot));
    VX_TRY(vx_loaded_scene_frame(json->context, scene, 0, &probe->frame));
    const vx_vec3 *points = plan->points.items;
    cJSON *answers = vx_json_array(json, json->root, "points");
    for (size_t i = 0; i < plan->points.count; i++)
        VX_TRY(answer_point(probe, answers, points[i]));
    const uint32_t *pixels = plan->pixels.items;
    answers = vx_json_array(json, json->root, "pixels");
    for (size_t i = 0; i < plan->pixels.count; i++)
        VX_TRY(answer_pixel(probe, answers, pixels + 2 * i));
    return VX_OK;
}

vx_status vx_answer_probe(vx_context *context, const vx_request *request, vx_buffer *answer,
                          vx_costs *costs)
{
    double start = vx_seconds();
    vx_loaded_scene *scene;
    VX_TRY(vx_loaded_scene_new(context, request, NULL, &scene));
    double loaded = vx_seconds();
    probe_state probe = {.json = vx_json_begin(context), .costs = costs};
    vx_status status = answer_all(&probe, vx_request_plan(request), scene);
    if (status == VX_OK)
        status = vx_json_end(&probe.json, answer);
    cJSON_Delete(probe.json.root);
    vx_loaded_scene_free(scene);
    costs->load += loaded - start;
    costs->render += vx_seconds() - loaded;
    return status;
}
