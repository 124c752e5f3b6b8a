#include "render/pipeline/reach.h"

#include <assert.h>

#include "render/pipeline/prepare/lamps.h"
#include "render/trace/trace.h"

enum {
    /* How far a block can affect the look of another, besides by its shadow: a model may reach out
     * of its cell, and lamps and ambient occlusion reach through the next chunk. */
    VOXEL_MARGIN = 4,
    LIGHT_MARGIN = VX_CHUNK_SIDE,
    PIXEL_MARGIN = 2, /* Anti-aliasing, relief and outlines depend on the pixels beside them. */
    /* A shadow is looked up within five texels of its point. A texel is at most as large as a
     * pixel in a parallel view, and as 2.5 pixels, or a sixteenth of a voxel, in perspective. */
    PARALLEL_SHADOW_PIXELS = 5,
    PERSPECTIVE_SHADOW_PIXELS = 13,
};

/* Light is found only for a window's own samples, which lie an eighth of a pixel inside it. So a
 * tile that follows the chunks' grid needs one ring of chunks around it, and not two. */
#define LIT_MARGIN (-1.0 / 16)

typedef struct ray {
    vx_vec3 origin, direction;
} ray;

/* Finds the rays through the corners of a window that is grown by some pixels, in a cycle. */
static void find_corners(const vx_view *view, vx_window window, double pixels, ray corners[4])
{
    for (int i = 0; i < 4; i++) {
        double x = i == 1 || i == 2 ? (double)window.x + window.width + pixels : window.x - pixels;
        double y = i >= 2 ? (double)window.y + window.height + pixels : window.y - pixels;
        vx_vec3 aside = vx_add(vx_scale(view->right, (x - view->center_x) / view->scale_x),
                               vx_scale(view->up, (view->center_y - y) / view->scale_y));
        corners[i] = view->orthographic ? (ray){vx_add(view->position, aside), view->forward}
                                        : (ray){view->position, vx_add(view->forward, aside)};
    }
}

static void add_side(vx_convex *convex, vx_vec3 normal, double limit)
{
    assert(convex->count < VX_MOST_SIDES);
    convex->sides[convex->count++] = (vx_half_space){normal, limit};
}

/* Adds the plane that holds one corner's ray and the direction `along`, if all four rays lie on one
 * side of it. */
static void add_tangent(vx_convex *convex, const ray corners[4], int corner, vx_vec3 along)
{
    vx_vec3 normal = vx_cross(corners[corner].direction, along);
    if (!(vx_length(normal) > 1e-6 * vx_length(corners[corner].direction) * vx_length(along)))
        return;
    normal = vx_normalize(normal);
    double least = 0, most = 0;
    for (int i = 0; i < 4; i++) {
        vx_vec3 step = vx_add(vx_sub(corners[i].origin, corners[corner].origin),
                              vx_sub(corners[i].direction, corners[corner].direction));
        double side = vx_dot(step, normal);
        least = vx_min(least, side);
        most = vx_max(most, side);
    }
    if (vx_min(-least, most) > 1e-9 * vx_max(-least, most))
        return;
    normal = most > -least ? vx_scale(normal, -1) : normal;
    add_side(convex, normal, vx_dot(normal, corners[corner].origin));
}

/* With a `sun`, the frustum also gets the planes of its outline as the sun sees it. */
static vx_convex frustum_of(const vx_frame *frame, double pixels, const vx_vec3 *sun)
{
    const vx_view *view = &frame->view;
    vx_convex frustum = {0};
    ray corners[4];
    find_corners(view, vx_frame_window(frame), pixels, corners);
    for (int i = 0; i < 4; i++) {
        add_tangent(&frustum, corners, i, i % 2 ? view->up : view->right);
        if (sun)
            add_tangent(&frustum, corners, i, *sun);
    }
    double eye = vx_dot(view->position, view->forward);
    double slack = vx_max(pixels, PIXEL_MARGIN) / vx_min(view->scale_x, view->scale_y);
    add_side(&frustum, vx_scale(view->forward, -1),
             slack * (view->orthographic ? 1 : view->near) - eye - view->near);
    if (isfinite(view->far))
        add_side(&frustum, view->forward,
                 slack * (view->orthographic ? 1 : view->far) + eye + view->far);
    return frustum;
}

/* Returns how far the nearest point of a box lies outside a half-space. */
static double distance_outside(const vx_half_space *side, const vx_bounds *box)
{
    double least = 0;
    for (int axis = 0; axis < 3; axis++) {
        double part = side->normal.at[axis];
        least += part * (part > 0 ? box->low.at[axis] : box->high.at[axis]);
    }
    return least - side->limit;
}

/* Returns whether a box, grown by a margin on every side, may meet a convex body. */
static bool is_within(const vx_convex *convex, const vx_bounds *box, double margin)
{
    for (const vx_half_space *side = convex->sides; side < convex->sides + convex->count; side++) {
        const double spread = fabs(side->normal.x) + fabs(side->normal.y) + fabs(side->normal.z);
        if (!(distance_outside(side, box) <= margin * spread))
            return false;
    }
    return true;
}

/* Returns how far the shadow of a box reaches before all of it has left the receivers. */
static double shadow_length(const vx_reach *self, const vx_bounds *box)
{
    double length = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double toward_sun = self->sun.at[axis];
        double room = toward_sun > 0 ? box->high.at[axis] - self->receivers.low.at[axis]
                                     : self->receivers.high.at[axis] - box->low.at[axis];
        if (fabs(toward_sun) > self->spread)
            length = vx_min(length, room / (fabs(toward_sun) - self->spread));
    }
    return length;
}

static bool matters(const void *argument, vx_box voxels)
{
    const vx_reach *self = argument;
    const vx_vec3 margin = vx_vec(VOXEL_MARGIN, VOXEL_MARGIN, VOXEL_MARGIN);
    vx_bounds box = vx_bounds_of_box(voxels);
    box = (vx_bounds){vx_sub(box.low, margin), vx_add(box.high, margin)};
    if (self->path_reach > 0) /* A path that starts at any height nearby may come to the box. */
        box = (vx_bounds){vx_vec(box.low.x - self->path_reach, self->receivers.low.y,
                                 box.low.z - self->path_reach),
                          vx_vec(box.high.x + self->path_reach, self->receivers.high.y,
                                 box.high.z + self->path_reach)};
    bool is_seen = is_within(&self->seen, &box, 0) ||
                   (self->light_margin > 0 && is_within(&self->lit, &box, self->light_margin));
    bool holds_eye = !self->orthographic;
    for (int axis = 0; axis < 3; axis++)
        holds_eye &=
            box.low.at[axis] <= self->eye.at[axis] && self->eye.at[axis] <= box.high.at[axis];
    is_seen |= holds_eye; /* The camera may be in water or in rock. */
    if (is_seen || !self->interest.has_shadows)
        return is_seen;

    double length = shadow_length(self, &box);
    for (size_t i = 0; i < self->shaded.count && length >= 0; i++) {
        const vx_half_space *side = &self->shaded.sides[i];
        double approach = vx_max(vx_dot(side->normal, self->sun) + self->spread, 0);
        if (distance_outside(side, &box) > length * approach)
            return false;
    }
    return length >= 0;
}

/* Returns how far from the receivers their shadows may be looked up. */
static double lookup_distance(const vx_view *view, vx_bounds receivers, double pixels)
{
    double depth = 1;
    for (int i = 0; i < VX_CORNERS && !view->orthographic; i++)
        depth = vx_max(
            depth, vx_dot(vx_sub(vx_bounds_corner(receivers, i), view->position), view->forward));
    return pixels * vx_min(depth, vx_max(view->far, 1)) / vx_min(view->scale_x, view->scale_y);
}

static vx_bounds receivers_of(const vx_frame *frame, const vx_reach *reach)
{
    vx_bounds receivers = vx_bounds_of_box(reach->sight.seen);
    for (size_t i = 0; i < frame->actor_count; i++)
        receivers = vx_bounds_union(receivers, vx_actor_bounds(&frame->actors[i]));
    return receivers;
}

/* Returns a box around the scene and all of its shadow on the ground. */
static vx_bounds with_ground(const vx_frame *frame, vx_bounds receivers)
{
    const vx_vec3 sun = frame->light.sun_direction;
    const vx_bounds scene =
        vx_bounds_union(receivers, vx_bounds_of_box(vx_world_visible_bounds(frame->world)));
    if (frame->light.ground.kind == VX_NO_GROUND || sun.y <= 0 || vx_bounds_are_empty(scene))
        return receivers;
    const double height = frame->light.ground.height;
    const double length =
        (scene.high.y - height) / vx_max(sun.y - vx_shadow_spread(&frame->look), 1e-3);
    return (vx_bounds){
        vx_vec(scene.low.x - length, vx_min(height, scene.low.y), scene.low.z - length),
        vx_vec(scene.high.x + length, scene.high.y, scene.high.z + length)};
}

static void add_shadows(const vx_frame *frame, vx_reach *reach)
{
    vx_bounds receivers = with_ground(frame, receivers_of(frame, reach));
    if (vx_bounds_are_empty(receivers))
        return;
    double pixels = frame->view.orthographic ? PARALLEL_SHADOW_PIXELS : PERSPECTIVE_SHADOW_PIXELS;
    double distance = lookup_distance(&frame->view, receivers, pixels);
    vx_vec3 margin = vx_vec(distance, distance, distance);
    reach->receivers = (vx_bounds){vx_sub(receivers.low, margin), vx_add(receivers.high, margin)};
    reach->sun = frame->light.sun_direction;
    reach->spread = vx_shadow_spread(&frame->look);
    reach->shaded = frustum_of(frame, PIXEL_MARGIN + pixels, &reach->sun);
    reach->interest.has_shadows = true;
    reach->interest.shadow_slope =
        vx_max(reach->sun.y - reach->spread, 0) /
        (vx_length(vx_vec(reach->sun.x, 0, reach->sun.z)) + reach->spread + 1e-3);
    reach->interest.shadow_margin = distance + VOXEL_MARGIN;
}

/* Widens the reach from what is seen to all that the paths of a photo can come to. */
static void add_paths(const vx_frame *frame, double voxels, vx_reach *reach)
{
    reach->receivers = receivers_of(frame, reach);
    if (frame->light.ground.kind != VX_NO_GROUND)
        reach->receivers =
            vx_bounds_including(reach->receivers, vx_vec(0, frame->light.ground.height, 0));
    if (vx_bounds_are_empty(reach->receivers))
        return;
    reach->receivers.low.y -= VOXEL_MARGIN;
    reach->receivers.high.y += VOXEL_MARGIN;
    reach->path_reach = voxels;
}

vx_status vx_reach_of(vx_context *context, const vx_frame *frame, vx_inspection how,
                      vx_reach *reach)
{
    const vx_view *view = &frame->view;
    const vx_trace_margins traced =
        frame->look.traced ? vx_trace_margins_of(frame) : (vx_trace_margins){0};
    const vx_look *look = &frame->look;
    const bool spreads_light =
        vx_look_has_lamps(look) || (look->lighting && look->ambient_occlusion);
    /* Actors and the ground may receive shadows below the floors of the columns. */
    const bool shades_more = look->shadows && look->lighting &&
                             (frame->actor_count > 0 || frame->light.ground.kind != VX_NO_GROUND);
    /* A pack may give holes to any block, so with one no floor is sure to end a ray. */
    bool from_above = !look->traced && !(frame->packs && look->shapes) && !shades_more &&
                      view->orthographic && view->forward.x == 0 && view->forward.z == 0 &&
                      view->forward.y < 0;
    *reach = (vx_reach){
        .interest = {matters, reach, from_above, .eye = view->position.y - view->near,
                     .cubes_only = !look->shapes && !look->ambient_occlusion},
        .light_margin = spreads_light ? LIGHT_MARGIN - VOXEL_MARGIN : 0,
        .eye = view->position,
        .orthographic = view->orthographic,
        .seen = frustum_of(frame, PIXEL_MARGIN + traced.pixels, NULL),
        .lit = frustum_of(frame, look->traced ? PIXEL_MARGIN + traced.pixels : LIT_MARGIN, NULL)};
    VX_TRY(vx_world_inspect(context, frame->world, &reach->interest, how, &reach->sight));
    if (frame->look.traced)
        add_paths(frame, traced.voxels, reach);
    else if (frame->look.shadows && frame->look.lighting)
        add_shadows(frame, reach);
    return VX_OK;
}
