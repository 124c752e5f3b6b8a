#include "server/snapshot/capture.h"

#include <inttypes.h>

#include "render/base/hash.h"
#include "render/image/encode.h"
#include "server/base/clock.h"
#include "server/snapshot/voxel_baseline.h"

const char *const vx_baseline_endings[VX_BASELINE_FILES] = {"color.png", "depth.png", "voxels"};
const char *const vx_note_keys[VX_NOTES] = {"camera", "frames", "views",
                                            "world",  "actors", "voxels"};

static uint64_t mix_numbers(uint64_t state, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        double number = numbers[i] + 0.0; /* This turns -0 into 0. */
        state = vx_hash_bytes(state, &number, sizeof number);
    }
    return state;
}

static uint64_t mix_view(uint64_t state, const vx_view *view)
{
    const vx_vec3 pose[] = {view->position, view->right, view->up, view->forward};
    const double lens[] = {view->orthographic, view->scale_x, view->scale_y, view->center_x,
                           view->center_y,     view->near,    view->far};
    for (size_t i = 0; i < VX_COUNT(pose); i++)
        state = mix_numbers(state, pose[i].at, 3);
    return mix_numbers(state, lens, VX_COUNT(lens));
}

/* Hashes where the actors are, but not how they look. */
static uint64_t mix_actors(uint64_t state, const vx_frame *frame)
{
    for (size_t i = 0; i < frame->actor_count; i++) {
        const vx_actor *actor = &frame->actors[i];
        vx_mat4 placement = vx_actor_placement(actor, frame->light.ticks);
        vx_bounds bounds = vx_actor_bounds(actor);
        state = mix_numbers(state, placement.at, VX_COUNT(placement.at));
        state = mix_numbers(mix_numbers(state, bounds.low.at, 3), bounds.high.at, 3);
        state = vx_hash_mix(state, actor->mesh.triangle_count);
    }
    return state;
}

static vx_status draw_frames(vx_context *context, vx_capture *self, vx_costs *costs)
{
    uint64_t views = 0, actors = 0;
    for (uint32_t index = 0; index < self->frames; index++) {
        vx_rgbd rows = vx_rgbd_rows(&self->rgbd, index * self->frame_height, self->frame_height);
        vx_frame frame;
        vx_frame_report report;
        VX_TRY(vx_poll(context));
        VX_TRY(vx_loaded_scene_frame(context, self->scene, index, &frame));
        VX_TRY(vx_loaded_scene_draw(context, self->scene, &frame,
                                    &(vx_buffers){.color = rows.color, .depth = rows.depth},
                                    &report));
        costs->chunks_rebuilt += report.chunks_rebuilt;
        views = mix_view(views, &frame.view);
        actors = mix_actors(actors, &frame);
    }
    VX_TRY(vx_buffer_printf(context, &self->notes[VX_NOTE_FRAMES], "%" PRIu32, self->frames));
    VX_TRY(vx_buffer_printf(context, &self->notes[VX_NOTE_VIEWS], "%016" PRIx64, views));
    return vx_buffer_printf(context, &self->notes[VX_NOTE_ACTORS], "%016" PRIx64, actors);
}

static vx_status note_camera(vx_context *context, vx_capture *self)
{
    vx_shot shot;
    VX_TRY(vx_loaded_scene_shot(context, self->scene, 0, &shot));
    vx_json json = vx_json_begin(context);
    vx_write_camera(&json, vx_json_object(&json, json.root, "camera"), &shot.camera);
    return vx_json_end(&json, &self->notes[VX_NOTE_CAMERA]);
}

static vx_status encode(vx_context *context, vx_capture *self)
{
    const vx_rgbd *rgbd = &self->rgbd;
    vx_png_text texts[VX_NOTES + 1] = {0};
    for (size_t i = 0; i < VX_NOTES && self->notes[i].size; i++)
        texts[i] = (vx_png_text){vx_note_keys[i], (const char *)self->notes[i].data};
    VX_TRY(vx_encode_color_png(context, &(vx_image){rgbd->width, rgbd->height, rgbd->color}, texts,
                               &self->files[VX_COLOR_FILE]));

    const vx_float_image depth = {rgbd->width, rgbd->height, rgbd->depth};
    double given = vx_request_plan(self->request)->output.depth_scale;
    self->depth_scale = given > 0 ? given : vx_depth_scale(&depth);
    return vx_encode_depth_png(context, &depth, self->depth_scale, &self->files[VX_DEPTH_FILE]);
}

static vx_status make_room(vx_context *context, const vx_plan *plan, const vx_output *output,
                           uint32_t frames, vx_rgbd *rgbd)
{
    uint64_t height = (uint64_t)output->height * frames;
    if (height > INT32_MAX || height * output->width > plan->settings->max_pixels)
        return vx_fail(context, VX_TOO_LARGE,
                       "a baseline holds all %" PRIu32 " frames, which is more than --max-pixels "
                       "allows (%zu): raise it, or ask for fewer or smaller frames",
                       frames, plan->settings->max_pixels);
    return vx_rgbd_create(context, output->width, (uint32_t)height, rgbd);
}

vx_status vx_capture_case(vx_context *context, const vx_capture_source *source, vx_capture *capture,
                          vx_costs *costs)
{
    const vx_request *request = source->request;
    const vx_plan *plan = vx_request_plan(request);
    *capture = (vx_capture){.request = request};
    double began = vx_seconds();
    VX_TRY(vx_loaded_scene_new(context, request, source->world, &capture->scene));
    const vx_output *output = vx_loaded_scene_output(capture->scene);
    capture->frame_height = output->height;
    capture->frames = vx_loaded_scene_frames(capture->scene);
    VX_TRY(make_room(context, plan, output, capture->frames, &capture->rgbd));
    double loaded = vx_seconds();
    VX_TRY(draw_frames(context, capture, costs));
    double drawn = vx_seconds();
    VX_TRY(note_camera(context, capture));
    VX_TRY(
        vx_buffer_printf(context, &capture->notes[VX_NOTE_WORLD], "%.16s", source->of_world->hex));
    if (source->with_voxels) {
        VX_TRY(vx_voxel_baseline_write(context, request, source->world,
                                       &capture->files[VX_VOXELS_FILE]));
        VX_TRY(vx_buffer_printf(context, &capture->notes[VX_NOTE_VOXELS], "yes"));
    }
    VX_TRY(encode(context, capture));
    costs->load += loaded - began;
    costs->render += drawn - loaded;
    costs->encode += vx_seconds() - drawn;
    return VX_OK;
}

void vx_capture_free(vx_capture *capture)
{
    for (size_t i = 0; i < VX_NOTES; i++)
        vx_buffer_free(&capture->notes[i]);
    for (size_t i = 0; i < VX_BASELINE_FILES; i++)
        vx_buffer_free(&capture->files[i]);
    vx_rgbd_free(&capture->rgbd);
    vx_loaded_scene_free(capture->scene);
    *capture = (vx_capture){0};
}
