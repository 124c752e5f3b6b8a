#include "server/frame/loaded_scene.h"

#include "render/base/memory.h"
#include "render/base/shared.h"
#include "render/paint/rain.h"
#include "server/frame/emptiness.h"

struct vx_loaded_scene {
    const vx_plan *plan;
    const vx_world *world;
    vx_cast cast;
    vx_framing framing;
};

static vx_status prepare(vx_context *context, const vx_request *request, vx_loaded_scene *take)
{
    if (!take->world)
        VX_TRY(vx_request_world(context, request, &take->world));
    VX_TRY(vx_request_cast(context, request, take->world, &take->cast));
    const vx_list *actors = &take->cast.actors;
    take->framing = (vx_framing){take->plan->output.width, take->plan->output.height,
                                 vx_scene_bounds(take->world, actors->items, actors->count)};
    return VX_OK;
}

vx_status vx_loaded_scene_new(vx_context *context, const vx_request *request, const vx_world *world,
                              vx_loaded_scene **take)
{
    *take = vx_alloc(context, 1, sizeof **take);
    if (!*take)
        return VX_NO_MEMORY;
    **take = (vx_loaded_scene){.plan = vx_request_plan(request), .world = vx_keep(world)};
    vx_status status = prepare(context, request, *take);
    if (status != VX_OK) {
        vx_loaded_scene_free(*take);
        *take = NULL;
    }
    return status;
}

void vx_loaded_scene_free(vx_loaded_scene *take)
{
    if (!take)
        return;
    vx_holdings_free(&take->cast.holdings);
    vx_drop(take->world);
    vx_free(take);
}

vx_status vx_loaded_scene_shot(vx_context *context, const vx_loaded_scene *take, uint32_t index,
                               vx_shot *shot)
{
    const vx_camera *camera = &take->plan->camera;
    const vx_animation *animation = &take->plan->animation;
    if (animation->turntable)
        return vx_camera_turn(context, camera, &take->framing, 360.0 * index / animation->frames,
                              shot);
    if (animation->keys.count == 0)
        return vx_camera_resolve(context, camera, &take->framing, shot);
    vx_camera_path path = {camera, animation->keys.items, animation->keys.count};
    double progress = index ? (double)index / (animation->frames - 1) : 0;
    return vx_camera_follow(context, &path, &take->framing, progress, shot);
}

vx_status vx_loaded_scene_frame(vx_context *context, const vx_loaded_scene *take, uint32_t index,
                                vx_frame *frame)
{
    vx_shot shot;
    VX_TRY(vx_loaded_scene_shot(context, take, index, &shot));
    vx_environment environment = take->plan->environment;
    environment.ticks += index;
    *frame = (vx_frame){.world = take->world,
                        .actors = take->cast.actors.items,
                        .actor_count = take->cast.actors.count,
                        .light = vx_environment_light(&environment),
                        .view = shot.view,
                        .look = take->plan->output.look};
    return VX_OK;
}

vx_status vx_loaded_scene_draw(vx_context *context, const vx_loaded_scene *take,
                               const vx_frame *frame, const vx_buffers *buffers,
                               vx_frame_report *report)
{
    *report = (vx_frame_report){0};
    VX_TRY(vx_frame_draw(context, frame, buffers, report));
    vx_warn_of_emptiness(context, take->plan, frame, take->framing.subject, report->covered_pixels);
    if (!buffers->color)
        return VX_OK;
    vx_image image = {frame->view.width, frame->view.height, buffers->color};
    vx_rain_paint(&image, &frame->light);
    return vx_overlay_paint(context, &image, &frame->view, take->cast.overlay.items,
                            take->cast.overlay.count);
}
