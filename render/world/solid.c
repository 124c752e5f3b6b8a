#include "render/world/solid.h"

#include <stdlib.h>

#include "render/world/builder_private.h"

/* Keeps rounding from dropping a voxel that lies just on a surface. */
static const double SLACK = 1e-6;

/* The points whose distance from a centre, or from a segment of an axis, is between `hole` and
 * `radius`. */
typedef struct round_solid {
    vx_vec3 origin;
    vx_vec3 axis; /* of unit length */
    double length, radius, hole;
} round_solid;

static round_solid round_solid_of(const vx_edit *edit, vx_vec3 origin)
{
    /* No voxel of the hole touches the outside, so the wall has no gaps. */
    double hole = edit->hollow ? edit->radius - 1 + SLACK : -1;
    return (round_solid){.origin = origin, .radius = edit->radius + SLACK, .hole = hole};
}

static vx_vec3 position_of(const int32_t at[3])
{
    return vx_vec(at[0], at[1], at[2]);
}

/* Tells how much the solid covers of voxels whose distances all lie between these two. */
static vx_cover cover_between(const round_solid *solid, double nearest, double farthest)
{
    if (nearest > solid->radius || farthest <= solid->hole)
        return VX_COVERS_NONE;
    return farthest <= solid->radius && nearest > solid->hole ? VX_COVERS_ALL : VX_COVERS_SOME;
}

static vx_cover sphere_cover(const void *argument, vx_box box)
{
    const round_solid *solid = argument;
    vx_vec3 nearest, farthest;
    for (int axis = 0; axis < 3; axis++) {
        double low = box.from[axis] - solid->origin.at[axis];
        double high = box.to[axis] - solid->origin.at[axis];
        nearest.at[axis] = vx_clamp(0, low, high);
        farthest.at[axis] = vx_max(-low, high);
    }
    return cover_between(solid, vx_length(nearest), vx_length(farthest));
}

static vx_cover cylinder_cover(const void *argument, vx_box box)
{
    const round_solid *solid = argument;
    vx_vec3 half = vx_scale(vx_sub(position_of(box.to), position_of(box.from)), 0.5);
    vx_vec3 middle = vx_sub(vx_add(position_of(box.from), half), solid->origin);
    double along = vx_dot(middle, solid->axis), reach_along = 0, reach_across = 0;
    for (int axis = 0; axis < 3; axis++) {
        double share = solid->axis.at[axis];
        reach_along += half.at[axis] * fabs(share);
        reach_across += half.at[axis] * sqrt(vx_max(1 - share * share, 0));
    }
    reach_across = vx_min(reach_across, vx_length(half));
    if (along + reach_along < -SLACK || along - reach_along > solid->length + SLACK)
        return VX_COVERS_NONE;
    double across = vx_length(vx_sub(middle, vx_scale(solid->axis, along)));
    vx_cover cover = cover_between(solid, vx_max(across - reach_across, 0), across + reach_across);
    bool past_an_end = along - reach_along < -SLACK || along + reach_along > solid->length + SLACK;
    return cover == VX_COVERS_ALL && past_an_end ? VX_COVERS_SOME : cover;
}

/* Finds the voxels within `reach` of the box that two points span. */
static vx_status bounds_around(vx_context *context, vx_vec3 a, vx_vec3 b, vx_vec3 reach,
                               vx_box *bounds)
{
    const double far = 1e18; /* still out of range, and safe to convert */
    int64_t from[3], to[3];
    for (int axis = 0; axis < 3; axis++) {
        double low = vx_min(a.at[axis], b.at[axis]) - reach.at[axis];
        double high = vx_max(a.at[axis], b.at[axis]) + reach.at[axis];
        from[axis] = (int64_t)ceil(vx_clamp(low, -far, far));
        to[axis] = (int64_t)floor(vx_clamp(high, -far, far));
    }
    return vx_checked_box(context, from, to, bounds);
}

vx_status vx_builder_sphere(vx_builder *builder, const vx_edit *edit)
{
    round_solid solid = round_solid_of(edit, edit->center);
    vx_stroke stroke = {.cover = sphere_cover, .solid = &solid, .material = edit->material};
    vx_vec3 reach = vx_vec(solid.radius, solid.radius, solid.radius);
    VX_TRY(bounds_around(builder->context, solid.origin, solid.origin, reach, &stroke.bounds));
    return vx_builder_paint(builder, &stroke, vx_scale(reach, 2).at);
}

vx_status vx_builder_cylinder(vx_builder *builder, const vx_edit *edit)
{
    round_solid solid = round_solid_of(edit, position_of(edit->from));
    vx_vec3 end = position_of(edit->to), span = vx_sub(end, solid.origin), reach;
    solid.length = vx_length(span);
    solid.axis = solid.length > 0 ? vx_normalize(span) : vx_vec(0, 1, 0); /* a disc lies flat */
    for (int axis = 0; axis < 3; axis++) {
        double share = solid.axis.at[axis];
        reach.at[axis] = solid.radius * sqrt(vx_max(1 - share * share, 0));
    }
    vx_stroke stroke = {.cover = cylinder_cover, .solid = &solid, .material = edit->material};
    VX_TRY(bounds_around(builder->context, solid.origin, end, reach, &stroke.bounds));
    return vx_builder_paint(builder, &stroke,
                            (double[]){2 * solid.radius, 2 * solid.radius, solid.length + 1});
}

/* A line has one voxel for each step along its longest axis, and is stored so that it runs up that
 * axis. */
typedef struct line {
    int64_t start[3], span[3];
    int axis;
} line;

static int64_t line_coordinate(const line *path, int64_t step, int axis)
{
    uint64_t steps = (uint64_t)path->span[path->axis]; /* below 2^32, so the product fits */
    uint64_t moved = ((uint64_t)llabs(path->span[axis]) * (uint64_t)step + steps / 2) / steps;
    return path->start[axis] + (path->span[axis] < 0 ? -(int64_t)moved : (int64_t)moved);
}

static vx_cover line_cover(const void *argument, vx_box box)
{
    const line *path = argument;
    int64_t first = box.from[path->axis] - path->start[path->axis];
    int64_t last = box.to[path->axis] - path->start[path->axis];
    bool single = true;
    for (int axis = 0; axis < 3; axis++) {
        int64_t a = line_coordinate(path, first, axis), b = line_coordinate(path, last, axis);
        if ((a < b ? b : a) < box.from[axis] || (a < b ? a : b) > box.to[axis])
            return VX_COVERS_NONE;
        single = single && box.from[axis] == box.to[axis];
    }
    return single ? VX_COVERS_ALL : VX_COVERS_SOME;
}

vx_status vx_builder_line(vx_builder *builder, const vx_edit *edit)
{
    line path = {.axis = 0};
    for (int axis = 0; axis < 3; axis++) {
        path.span[axis] = (int64_t)edit->to[axis] - edit->from[axis];
        if (llabs(path.span[axis]) > llabs(path.span[path.axis]))
            path.axis = axis;
    }
    bool backward = path.span[path.axis] < 0; /* either order of the ends gives the same voxels */
    for (int axis = 0; axis < 3; axis++) {
        path.start[axis] = backward ? edit->to[axis] : edit->from[axis];
        path.span[axis] *= backward ? -1 : 1;
    }
    int64_t steps = path.span[path.axis];
    vx_stroke stroke = {
        .cover = steps ? line_cover : NULL, .solid = &path, .material = edit->material};
    VX_TRY(bounds_around(builder->context, position_of(edit->from), position_of(edit->to),
                         vx_vec(0, 0, 0), &stroke.bounds));
    return vx_builder_paint(builder, &stroke, (double[]){1, 1, (double)steps + 1});
}
