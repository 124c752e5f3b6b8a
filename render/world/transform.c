#include "render/world/transform.h"

#include <assert.h>

#include "render/world/builder_private.h"
#include "render/world/place.h"

static int64_t clamped(int64_t value, int64_t low, int64_t high)
{
    return value < low ? low : value > high ? high : value;
}

static vx_placement placement_of(const vx_transform *transform)
{
    const int64_t far = (int64_t)1 << 62; /* out of range for any voxel, and safe to add to */
    vx_placement placement = {.source = {0, 1, 2}};
    if (transform->z_up)
        placement = (vx_placement){.source = {0, 2, 1}, .mirrored = {false, false, true}};
    for (int axis = 0; axis < 3; axis++)
        placement.offset[axis] = clamped(transform->offset[axis], -far, far);
    return placement;
}

vx_box vx_transform_kept(const vx_transform *transform)
{
    vx_box kept = VX_ALL_SPACE;
    vx_placement placement = placement_of(transform);
    for (int axis = 0; transform->cropped && axis < 3; axis++) {
        int64_t low = transform->crop.from[axis] - placement.offset[axis];
        int64_t high = transform->crop.to[axis] - placement.offset[axis];
        int64_t from = placement.mirrored[axis] ? -1 - high : low;
        int64_t to = placement.mirrored[axis] ? -1 - low : high;
        if (from > to || from > INT32_MAX || to < INT32_MIN)
            return VX_NO_BOX;
        kept.from[placement.source[axis]] = (int32_t)clamped(from, INT32_MIN, INT32_MAX);
        kept.to[placement.source[axis]] = (int32_t)clamped(to, INT32_MIN, INT32_MAX);
    }
    return kept;
}

vx_box vx_transform_box(const vx_transform *transform, vx_box box)
{
    const int64_t *offset = transform->offset;
    if (!(transform->z_up || offset[0] || offset[1] || offset[2]) || vx_box_is_empty(box))
        return box;
    vx_placement placement = placement_of(transform);
    int64_t from[3], to[3];
    vx_placement_corners(&placement, box, from, to);
    for (int axis = 0; axis < 3; axis++) {
        box.from[axis] = (int32_t)clamped(from[axis], INT32_MIN, INT32_MAX);
        box.to[axis] = (int32_t)clamped(to[axis], INT32_MIN, INT32_MAX);
    }
    return box;
}

vx_status vx_transform_check(vx_context *context, const vx_transform *transform, vx_box box)
{
    if (vx_box_is_empty(box))
        return VX_OK;
    vx_placement placement = placement_of(transform);
    int64_t from[3], to[3];
    vx_placement_corners(&placement, box, from, to);
    return vx_checked_box(context, from, to, &box);
}

static vx_status move_cameras(vx_builder *builder, const vx_saved_cameras *cameras,
                              const vx_transform *transform)
{
    const int64_t *offset = transform->offset;
    vx_builder_forget_cameras(builder);
    for (size_t i = 0; cameras && i < cameras->count; i++) {
        vx_saved_camera camera = cameras->items[i];
        if (transform->z_up) {
            camera.focus = vx_from_z_up(camera.focus);
            camera.forward = vx_from_z_up(camera.forward);
            camera.up = vx_from_z_up(camera.up);
        }
        camera.focus =
            vx_add(camera.focus, vx_vec((double)offset[0], (double)offset[1], (double)offset[2]));
        VX_TRY(vx_builder_camera(builder, &camera));
    }
    return VX_OK;
}

static vx_status refill(vx_builder *builder, const vx_world *world, const vx_transform *transform)
{
    vx_placement placement = placement_of(transform);
    VX_TRY(vx_transform_check(builder->context, transform, vx_world_bounds(world)));
    VX_TRY(move_cameras(builder, world->cameras, transform));
    VX_TRY(vx_builder_fill(builder, VX_ALL_SPACE, VX_AIR));
    return vx_builder_place(builder, world, vx_transform_kept(transform), &placement, NULL);
}

vx_status vx_world_transform(vx_context *context, const vx_world *world,
                             const vx_transform *transform, const vx_world **result)
{
    assert(!world->pages);
    const int64_t *offset = transform->offset;
    bool changes = transform->z_up || transform->cropped || offset[0] || offset[1] || offset[2];
    if (!changes || !world->root) {
        *result = vx_keep(world);
        return VX_OK;
    }
    vx_builder *builder = vx_builder_new(context, world);
    return vx_builder_end(builder, builder ? refill(builder, world, transform) : VX_NO_MEMORY, NULL,
                          result);
}
