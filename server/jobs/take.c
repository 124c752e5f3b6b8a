#include "server/jobs/take.h"

#include "render/base/memory.h"
#include "render/base/shared.h"
#include "render/paint/rain.h"

struct vx_take {
    const vx_plan *plan;
    const vx_world *world;
    vx_cast cast;
    vx_framing framing;
};

static vx_status prepare(vx_context *context, const vx_request *request, vx_take *take)
{
    if (!take->world)
        VX_TRY(vx_request_world(context, request, &take->world));
    VX_TRY(vx_request_cast(context, request, take->world, &take->cast));
    const vx_list *actors = &take->cast.actors;
    take->framing = (vx_framing){take->plan->output.width, take->plan->output.height,
                                 vx_scene_bounds(take->world, actors->items, actors->count)};
    return VX_OK;
}

vx_status vx_take_new(vx_context *context, const vx_request *request, const vx_world *world,
                      vx_take **take)
{
    *take = vx_alloc(context, 1, sizeof **take);
    if (!*take)
        return VX_NO_MEMORY;
    **take = (vx_take){.plan = vx_request_plan(request), .world = vx_keep(world)};
    vx_status status = prepare(context, request, *take);
    if (status != VX_OK) {
        vx_take_free(*take);
        *take = NULL;
    }
    return status;
}

void vx_take_free(vx_take *take)
{
    if (!take)
        return;
    vx_holdings_free(&take->cast.holdings);
    vx_drop(take->world);
    vx_free(take);
}

vx_status vx_take_shot(vx_context *context, const vx_take *take, uint32_t index, vx_shot *shot)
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

vx_status vx_take_frame(vx_context *context, const vx_take *take, uint32_t index, vx_frame *frame)
{
    vx_shot shot;
    VX_TRY(vx_take_shot(context, take, index, &shot));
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

/* A world's tight box, cut across one axis into as many slices as a word has bits. */
typedef struct slicing {
    int axis;
    int64_t start, thickness;
} slicing;

enum { SLICES = 64 };

/* A bit for each slice that the node reaches into. `corner` is the node's, on the axis. */
static uint64_t slices_reached(const slicing *cut, const vx_node *node, int level, int64_t corner)
{
    if (!node)
        return 0;
    int64_t first = (corner + node->low[cut->axis] - cut->start) / cut->thickness;
    int64_t last = (corner + node->high[cut->axis] - cut->start) / cut->thickness;
    uint64_t reached = 0;
    for (int child = 0; child < 8 && !node->chunk && last - first > 1; child++) {
        int64_t step = child >> cut->axis & 1 ? (int64_t)VX_CHUNK_SIDE << (level - 1) : 0;
        reached |= slices_reached(cut, node->children[child], level - 1, corner + step);
    }
    return reached ? reached : (UINT64_MAX << first) & (UINT64_MAX >> (SLICES - 1 - last));
}

/* Whether most of the world's longest side is empty. */
static bool is_mostly_gap(const vx_world *world, vx_box box)
{
    int axis = 0;
    for (int other = 1; other < 3; other++)
        if (vx_box_side(box, other) > vx_box_side(box, axis))
            axis = other;
    int64_t side = vx_box_side(box, axis);
    slicing cut = {axis, box.from[axis], (side + SLICES - 1) / SLICES};
    uint64_t reached = slices_reached(&cut, world->root, VX_ROOT_LEVEL, INT32_MIN);
    return __builtin_popcountll(reached) * cut.thickness * 4 < side;
}

static void warn_of_little(vx_context *context, const vx_take *take, uint64_t covered_pixels)
{
    const vx_plan *plan = take->plan;
    bool fitted = vx_camera_is_fitted(&plan->camera) && plan->animation.keys.count == 0;
    bool little = covered_pixels < (uint64_t)plan->output.width * plan->output.height / 50;
    vx_box box = fitted && little ? vx_world_bounds(take->world) : VX_NO_BOX;
    vx_bounds subject = take->framing.subject;
    if (vx_bounds_are_empty(subject))
        vx_warn(context, "the picture is empty: the scene has no visible voxel and no actor");
    else if (take->world->root && !vx_box_is_empty(box) && is_mostly_gap(take->world, box))
        vx_warn(context,
                "the picture shows next to nothing, because voxels far apart stretch the world "
                "from [%d, %d, %d] to [%d, %d, %d]: choose a part with scene.world.crop, or give "
                "the camera a position",
                box.from[0], box.from[1], box.from[2], box.to[0], box.to[1], box.to[2]);
    else if (covered_pixels == 0 && fitted && take->cast.actors.count)
        vx_warn(context,
                "the picture is empty: the voxels and actors that it frames lie from "
                "[%.10g, %.10g, %.10g] to [%.10g, %.10g, %.10g]; check the actors' positions, and "
                "that their triangles are counter-clockwise from outside",
                subject.low.x, subject.low.y, subject.low.z, subject.high.x, subject.high.y,
                subject.high.z);
    else if (covered_pixels == 0)
        vx_warn(context,
                "the picture is empty: the camera sees nothing of the scene, which lies from "
                "[%.10g, %.10g, %.10g] to [%.10g, %.10g, %.10g]; check its position (from inside a "
                "solid, no face shows), its direction (yaw 0 looks toward -z), near and far",
                subject.low.x, subject.low.y, subject.low.z, subject.high.x, subject.high.y,
                subject.high.z);
}

vx_status vx_take_draw(vx_context *context, const vx_take *take, const vx_frame *frame,
                       const vx_buffers *buffers, vx_frame_report *report)
{
    *report = (vx_frame_report){0};
    VX_TRY(vx_frame_draw(context, frame, buffers, report));
    warn_of_little(context, take, report->covered_pixels);
    if (!buffers->color)
        return VX_OK;
    vx_image image = {frame->view.width, frame->view.height, buffers->color};
    vx_rain_paint(&image, &frame->light);
    return vx_overlay_paint(context, &image, &frame->view, take->cast.overlay.items,
                            take->cast.overlay.count);
}
