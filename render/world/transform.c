#include "render/world/transform.h"

#include "render/world/builder_private.h"
#include "render/world/paged.h"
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

static vx_status refill(vx_builder *builder, const vx_world *world, const vx_transform *transform)
{
    vx_placement placement = placement_of(transform);
    int64_t from[3], to[3];
    vx_box moved;
    vx_placement_corners(&placement, vx_world_bounds(world), from, to);
    VX_TRY(vx_checked_box(builder->context, from, to, &moved));
    VX_TRY(vx_builder_fill(builder, VX_ALL_SPACE, VX_AIR));
    return vx_builder_place(builder, world, vx_transform_kept(transform), &placement, NULL);
}

vx_status vx_world_transform(vx_context *context, const vx_world *world,
                             const vx_transform *transform, const vx_world **result)
{
    const int64_t *offset = transform->offset;
    bool changes = transform->z_up || transform->cropped || offset[0] || offset[1] || offset[2];
    if (!changes || (!world->root && !world->pages)) {
        *result = vx_keep(world);
        return VX_OK;
    }
    const vx_world *part;
    VX_TRY(vx_world_part_within(context, world, vx_transform_kept(transform), &part));
    vx_builder *builder = vx_builder_new(context, part);
    vx_status status = builder ? VX_OK : VX_NO_MEMORY;
    if (builder && part->root)
        status = refill(builder, part, transform);
    vx_drop(part);
    return vx_builder_end(builder, status, NULL, result);
}
