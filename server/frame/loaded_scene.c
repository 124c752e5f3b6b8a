#include "server/frame/loaded_scene.h"

#include <assert.h>

#include "render/base/memory.h"
#include "render/base/shared.h"
#include "render/import/import.h"
#include "render/paint/rain.h"
#include "render/scene/sphere_views.h"
#include "render/scene/turned_light.h"
#include "render/world/paged.h"
#include "render/world/survey.h"
#include "server/frame/empty_picture.h"

struct vx_loaded_scene {
    const vx_plan *plan;
    const vx_world *world;
    const vx_packs *packs;
    vx_scene_objects objects;
    vx_output output;
    vx_framing framing;
    uint32_t frames;
    const vx_world **poses; /* the frames of the world's file, if they are played */
    uint32_t pose_count;
};

static uint32_t directions_of(const vx_plan *plan)
{
    return plan->animation.directions ? plan->animation.directions : 1;
}

static vx_status size_by_scale(vx_context *context, vx_loaded_scene *scene)
{
    const vx_plan *plan = scene->plan;
    vx_output *output = &scene->output;
    if (!vx_plan_is_sized_by_scene(plan))
        return VX_OK;
    double size[2];
    VX_TRY(vx_camera_size_needed(context, &plan->camera, &scene->framing,
                                 plan->animation.turntable || plan->animation.directions, size));
    double width = output->has_width ? output->width : size[0];
    double height = output->has_height ? output->height : size[1];
    if (vx_max(width, height) > VX_LONGEST_SIDE ||
        width * height > (double)plan->settings->max_pixels)
        return vx_fail(context, VX_TOO_LARGE,
                       "at a scale of %g the scene needs %.0f x %.0f pixels, and a picture has at "
                       "most %d a side and %zu in all: lower camera.scale, crop the world, raise "
                       "--max-pixels, or make `voxshot tiles`",
                       plan->camera.scale, width, height, VX_LONGEST_SIDE,
                       plan->settings->max_pixels);
    scene->framing.width = output->width = (uint32_t)width;
    scene->framing.height = output->height = (uint32_t)height;
    return VX_OK;
}

/* Returns how much of a paged world must be known before it is drawn. */
static vx_survey survey_needed(const vx_plan *plan)
{
    const vx_output *output = &plan->output;
    if (vx_output_has(output, VX_HIT_NPY) || vx_output_has(output, VX_LABEL_PNG) ||
        vx_output_has(output, VX_FRAME_JSON))
        return VX_SURVEY_ALL;
    if (plan->points.count > 0 || plan->pixels.count > 0)
        return VX_SURVEY_ALL;
    const vx_camera_path path = vx_plan_path(plan);
    bool needs_bounds = vx_camera_path_needs_subject(&path) || vx_plan_is_sized_by_scene(plan) ||
                        plan->environment.ground.kind != VX_NO_GROUND ||
                        plan->animation.has_views || vx_output_has(output, VX_SHEET_JSON);
    return needs_bounds ? VX_SURVEY_BOUNDS : VX_SURVEY_NOTHING;
}

static vx_status survey_world(vx_context *context, vx_loaded_scene *scene, vx_survey survey)
{
    const vx_world *surveyed;
    VX_TRY(vx_world_survey(context, scene->world, survey, &surveyed));
    vx_drop(scene->world);
    scene->world = surveyed;
    return VX_OK;
}

/* An actor or the overlay may name a block, which a paged world knows only after a survey. */
static vx_status load_objects(vx_context *context, const vx_request *request,
                              vx_loaded_scene *scene)
{
    vx_status status = vx_request_objects(context, request, scene->world, &scene->objects);
    if (status != VX_INVALID || !scene->world->pages)
        return status;
    vx_cleanup_list_free(&scene->objects.cleanups);
    scene->objects = (vx_scene_objects){0};
    VX_TRY(survey_world(context, scene, VX_SURVEY_ALL));
    return vx_request_objects(context, request, scene->world, &scene->objects);
}

/* A guide cuts its world anew for each frame, so it needs all of it in memory. */
static vx_status count_layers(vx_context *context, vx_loaded_scene *scene)
{
    const vx_world *whole;
    VX_TRY(vx_world_whole(context, scene->world, "make a guide of", &whole));
    vx_drop(scene->world);
    scene->world = whole;
    const vx_box box = vx_world_visible_bounds(whole);
    const int64_t layers = vx_box_is_empty(box) ? 1 : (int64_t)vx_box_side(box, 1);
    if (layers > VX_MAX_FRAMES)
        return vx_fail(context, VX_TOO_LARGE,
                       "the world has %lld layers, and a guide at most %d: set min_y and max_y",
                       (long long)layers, VX_MAX_FRAMES);
    scene->frames = (uint32_t)layers;
    return VX_OK;
}

static vx_status count_poses(vx_context *context, const vx_request *request,
                             const vx_loaded_scene *scene, uint32_t *count)
{
    vx_file_frame frame = {0};
    if (vx_import_is_animated(scene->world->format)) {
        const vx_world *first;
        VX_TRY(vx_request_world_at(context, request, &frame, &first));
        vx_drop(first);
    }
    *count = frame.count ? frame.count : 1;
    return VX_OK;
}

static vx_status load_poses(vx_context *context, const vx_request *request, vx_loaded_scene *scene)
{
    uint32_t count;
    VX_TRY(count_poses(context, request, scene, &count));
    const uint32_t directions = directions_of(scene->plan);
    if (scene->plan->animation.counted_by_scene) {
        if (count > VX_MAX_FRAMES / directions)
            return vx_fail(context, VX_TOO_LARGE,
                           "the file has %u frames, and all directions together may have %d: set "
                           "animation.frames",
                           count, VX_MAX_FRAMES);
        scene->frames = count * directions;
    }
    if (count == 1) {
        vx_warn(context, "animation.play finds one frame only: a .vox file can have more, but a "
                         "stored world does not keep them");
        return VX_OK;
    }
    count = count < vx_loaded_scene_steps(scene) ? count : vx_loaded_scene_steps(scene);
    scene->poses = vx_alloc(context, count, sizeof(vx_world *));
    if (!scene->poses)
        return VX_NO_MEMORY;
    for (; scene->pose_count < count; scene->pose_count++)
        VX_TRY(vx_request_world_at(context, request, &(vx_file_frame){.index = scene->pose_count},
                                   &scene->poses[scene->pose_count]));
    return VX_OK;
}

static void warn_if_nothing_moves(vx_context *context, const vx_loaded_scene *scene)
{
    const vx_animation *animation = &scene->plan->animation;
    if (scene->frames > 1 && vx_import_is_animated(scene->world->format) && !animation->play &&
        !animation->turntable && !animation->layers && !animation->has_views &&
        !animation->directions && animation->keys.count == 0)
        vx_warn(context, "every frame shows the model alike: set animation.play to step through "
                         "the file's frames, or animation.turntable to turn it");
}

static void frame_box(vx_loaded_scene *scene)
{
    const vx_camera_path path = vx_plan_path(scene->plan);
    if (vx_camera_path_is_fitted(&path))
        scene->framing.silhouette.world = NULL;
}

/* One camera must hold all poses, so it frames the box around them and no single silhouette. */
static void frame_poses(vx_loaded_scene *scene)
{
    vx_bounds *subject = &scene->framing.subject;
    for (uint32_t i = 0; i < scene->pose_count; i++)
        *subject = vx_bounds_union(*subject, vx_scene_bounds(scene->poses[i], NULL, 0));
    if (scene->pose_count > 0)
        frame_box(scene);
}

static vx_status prepare(vx_context *context, const vx_request *request, vx_survey survey,
                         vx_loaded_scene *scene)
{
    VX_TRY(vx_request_packs(context, request, &scene->packs));
    if (!scene->world)
        VX_TRY(vx_request_world(context, request, &scene->world));
    scene->frames = scene->plan->animation.frames;
    if (scene->plan->animation.layers)
        VX_TRY(count_layers(context, scene));
    if (scene->plan->animation.play)
        VX_TRY(load_poses(context, request, scene));
    warn_if_nothing_moves(context, scene);
    VX_TRY(survey_world(context, scene, survey));
    VX_TRY(load_objects(context, request, scene));
    const vx_list *actors = &scene->objects.actors;
    vx_bounds subject = vx_scene_bounds(scene->world, actors->items, actors->count);
    scene->output = scene->plan->output;
    scene->framing = (vx_framing){scene->output.width, scene->output.height, subject,
                                  .silhouette = {scene->world, actors->items, actors->count,
                                                 scene->packs, scene->output.look.shapes}};
    frame_poses(scene);
    return size_by_scale(context, scene);
}

static vx_status load(vx_context *context, const vx_request *request, const vx_world *world,
                      vx_survey survey, vx_loaded_scene **scene)
{
    *scene = vx_alloc(context, 1, sizeof **scene);
    if (!*scene)
        return VX_NO_MEMORY;
    **scene = (vx_loaded_scene){.plan = vx_request_plan(request), .world = vx_keep(world)};
    vx_status status = prepare(context, request, survey, *scene);
    if (status != VX_OK) {
        vx_loaded_scene_free(*scene);
        *scene = NULL;
    }
    return status;
}

vx_status vx_loaded_scene_new(vx_context *context, const vx_request *request, const vx_world *world,
                              vx_loaded_scene **scene)
{
    return load(context, request, world, survey_needed(vx_request_plan(request)), scene);
}

vx_status vx_loaded_scene_open(vx_context *context, const vx_request *request,
                               const vx_world *world, vx_loaded_scene **scene)
{
    VX_TRY(load(context, request, world, VX_SURVEY_NOTHING, scene));
    frame_box(*scene);
    return VX_OK;
}

void vx_loaded_scene_free(vx_loaded_scene *scene)
{
    if (!scene)
        return;
    vx_cleanup_list_free(&scene->objects.cleanups);
    for (uint32_t i = 0; i < scene->pose_count; i++)
        vx_drop(scene->poses[i]);
    vx_free(scene->poses);
    vx_drop(scene->world);
    vx_free(scene);
}

const vx_output *vx_loaded_scene_output(const vx_loaded_scene *scene)
{
    return &scene->output;
}

uint32_t vx_loaded_scene_frames(const vx_loaded_scene *scene)
{
    return scene->frames;
}

uint32_t vx_loaded_scene_steps(const vx_loaded_scene *scene)
{
    return scene->frames / directions_of(scene->plan);
}

/* Returns the degrees by which the direction of a frame is turned. */
static double direction_at(const vx_loaded_scene *scene, uint32_t index)
{
    const uint32_t direction = index / vx_loaded_scene_steps(scene);
    return 360.0 * direction / directions_of(scene->plan);
}

vx_status vx_loaded_scene_shot(vx_context *context, const vx_loaded_scene *scene, uint32_t index,
                               vx_shot *shot)
{
    const vx_camera *camera = &scene->plan->camera;
    const vx_animation *animation = &scene->plan->animation;
    assert(index < scene->frames);
    if (animation->turntable)
        return vx_camera_turn(context, camera, &scene->framing, 360.0 * index / scene->frames,
                              shot);
    if (animation->directions)
        return vx_camera_turn(context, camera, &scene->framing, direction_at(scene, index), shot);
    if (animation->has_views)
        return vx_camera_on_sphere(
            context, camera, &scene->framing,
            (vx_sphere_view){index, scene->frames, animation->views == VX_VIEWS_HEMISPHERE}, shot);
    if (animation->keys.count == 0)
        return vx_camera_resolve(context, camera, &scene->framing, shot);
    vx_camera_path path = vx_plan_path(scene->plan);
    double progress = index ? (double)index / (scene->frames - 1) : 0;
    return vx_camera_follow(context, &path, &scene->framing, progress, shot);
}

vx_status vx_loaded_scene_frame(vx_context *context, const vx_loaded_scene *scene, uint32_t index,
                                vx_frame *frame)
{
    vx_shot shot;
    VX_TRY(vx_loaded_scene_shot(context, scene, index, &shot));
    vx_environment environment = scene->plan->environment;
    const bool is_guide = scene->plan->animation.layers;
    const uint32_t step = index % vx_loaded_scene_steps(scene);
    /* The views of a data set must agree with each other, so no time passes between them. */
    environment.ticks += is_guide || scene->plan->animation.has_views ? 0 : step;
    environment.ground.height = vx_bounds_are_empty(shot.subject) ? 0 : shot.subject.low.y;
    if (scene->world->facts)
        environment.dimension = scene->world->facts->dimension->kind;
    *frame = (vx_frame){.world = scene->pose_count ? scene->poses[step % scene->pose_count]
                                                   : scene->world,
                        .actors = scene->objects.actors.items,
                        .actor_count = scene->objects.actors.count,
                        .packs = scene->packs,
                        .light = vx_environment_light(&environment),
                        .view = shot.view,
                        .look = scene->plan->output.look,
                        .has_top_layer = is_guide};
    vx_light_turn(&frame->light, direction_at(scene, index));
    if (is_guide)
        frame->top_layer = vx_world_visible_bounds(scene->world).from[1] + (int32_t)index;
    return VX_OK;
}

vx_status vx_loaded_scene_draw(vx_context *context, const vx_loaded_scene *scene,
                               const vx_frame *frame, const vx_buffers *buffers,
                               vx_frame_report *report)
{
    *report = (vx_frame_report){0};
    VX_TRY(vx_frame_draw(context, frame, buffers, report));
    vx_world_warn(context, frame->world);
    /* A guide's first layers may well be small. */
    if (!frame->has_top_layer || frame->top_layer >= vx_world_visible_bounds(frame->world).to[1])
        vx_warn_of_empty_picture(context, scene->plan, frame, scene->framing.subject,
                                 report->covered_pixels);
    if (!buffers->color)
        return VX_OK;
    vx_image image = {frame->view.width, frame->view.height, buffers->color};
    vx_rain_paint(&image, &frame->light);
    return vx_overlay_paint(context, &image, &frame->view, scene->objects.overlay.items,
                            scene->objects.overlay.count);
}
