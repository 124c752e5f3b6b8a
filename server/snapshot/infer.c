#include "server/snapshot/infer.h"

#include <stdlib.h>

#include "render/math3d/bounds.h"
#include "server/snapshot/locate.h"

enum { PIXELS_A_POLL = 1 << 14 };

/* Each pixel votes for or against its voxel having a new colour. A pixel that shading may explain
 * is a weak vote against. */
enum { FULL_VOTE = 4, WEAK_VOTE = 1 };

typedef struct inference {
    vx_context *context;
    const vx_evidence *evidence;
    vx_depth_map before;
    vx_certainty certainty; /* The certainty of the removals that this pass looks for. */
    vx_voxel_set suspects;
    vx_findings *findings;
} inference;

typedef vx_status pixel_visitor(inference *self, size_t pixel);

static size_t area_of(const vx_evidence *evidence)
{
    return (size_t)evidence->pair.after.width * evidence->pair.after.height;
}

static vx_depth_map old_depths(const vx_evidence *evidence)
{
    return (vx_depth_map){evidence->frame->view, evidence->pair.before.depth,
                          evidence->pair.depth_scale};
}

/* Visits the pixels whose mark, among `bits`, is `wanted`. */
static vx_status visit_pixels(inference *self, unsigned bits, unsigned wanted, pixel_visitor *visit)
{
    for (size_t pixel = 0; pixel < area_of(self->evidence); pixel++) {
        if (pixel % PIXELS_A_POLL == 0)
            VX_TRY(vx_poll(self->context));
        if ((self->evidence->marks[pixel] & bits) == wanted)
            VX_TRY(visit(self, pixel));
    }
    return VX_OK;
}

/* Returns the voxel that the pixel shows now, or NULL for an actor or the background. */
static const int32_t *voxel_shown(const vx_evidence *evidence, size_t pixel)
{
    const int32_t *hit = evidence->hits + pixel * VX_HIT_FIELDS;
    return evidence->pair.after.depth[pixel] > 0 && hit[VX_HIT_FACE] != VX_FACE_OF_ACTOR ? hit
                                                                                         : NULL;
}

static vx_status enter(inference *self, const int32_t at[3], vx_change_kind kind)
{
    return vx_voxel_set_add(self->context, &self->suspects, at, kind) ? VX_OK : VX_NO_MEMORY;
}

static vx_status find_added(inference *self, size_t pixel)
{
    const int32_t *voxel = voxel_shown(self->evidence, pixel);
    self->findings->actor_pixels += !voxel;
    return voxel && !self->evidence->same_world ? enter(self, voxel, VX_ADDED) : VX_OK;
}

static bool is_accounted_for(const vx_voxel_set *suspects, const vx_location *place)
{
    for (int corner = 0; corner < VX_CORNERS; corner++) {
        int32_t at[3];
        for (int axis = 0; axis < 3; axis++)
            at[axis] = corner >> axis & 1 ? place->high[axis] : place->low[axis];
        if (vx_voxel_set_find(suspects, at))
            return true;
    }
    return false;
}

static bool is_filled(const vx_world *world, const int32_t at[3])
{
    vx_material_id material = vx_world_voxel(world, at);
    return material != VX_AIR && !world->materials[material].hidden;
}

/* An uncertain pixel counts only if no more certain pixel has named a voxel that would explain
 * it. */
static vx_status find_removed(inference *self, size_t pixel)
{
    const vx_evidence *evidence = self->evidence;
    vx_location place = vx_locate(&self->before, pixel);
    if (place.certainty != self->certainty)
        return VX_OK;
    if (place.certainty > VX_IN_A_CELL && is_accounted_for(&self->suspects, &place))
        return VX_OK;
    if (evidence->actors_moved && (evidence->same_world || place.certainty != VX_ON_A_FACE)) {
        self->findings->actor_pixels++;
        return VX_OK;
    }
    if (evidence->same_world)
        return VX_OK;
    if (!is_filled(evidence->frame->world, place.voxel))
        return enter(self, place.voxel, VX_REMOVED);
    /* The voxel is still there, so its shape changed. */
    return place.certainty <= VX_IN_A_CELL ? enter(self, place.voxel, VX_RECOLORED) : VX_OK;
}

static bool borders_a_move(const vx_evidence *evidence, size_t pixel)
{
    int64_t width = evidence->pair.after.width, height = evidence->pair.after.height;
    int64_t column = (int64_t)pixel % width, row = (int64_t)pixel / width;
    for (int64_t y = row - 1; y <= row + 1; y++)
        for (int64_t x = column - 1; x <= column + 1; x++)
            if (x >= 0 && x < width && y >= 0 && y < height &&
                evidence->marks[y * width + x] & VX_MOVED)
                return true;
    return false;
}

/* Whether the change could come from less light: no channel rises. */
static bool is_darker(vx_color was, vx_color now)
{
    return now.r <= was.r && now.g <= was.g && now.b <= was.b;
}

static bool is_between(vx_color low, vx_color color, vx_color high)
{
    const int slack = 3; /* This allows for rounding. */
    return low.r - slack <= color.r && color.r <= high.r + slack && low.g - slack <= color.g &&
           color.g <= high.g + slack && low.b - slack <= color.b && color.b <= high.b + slack;
}

static bool is_faint(vx_color was, vx_color now)
{
    int before = was.r + was.g + was.b, after = now.r + now.g + now.b;
    return abs(after - before) <= 6 + (before + after) / 10;
}

/* Whether the ray from `point` passes within `slack` of the box. With a zero direction, whether the
 * point lies that near. */
static bool passes(vx_box box, double slack, vx_vec3 point, vx_vec3 direction)
{
    vx_bounds bounds = vx_bounds_of_box(box);
    double entry = 0, exit = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double low = bounds.low.at[axis] - slack - point.at[axis];
        double high = bounds.high.at[axis] + slack - point.at[axis];
        double step = direction.at[axis] != 0 ? direction.at[axis] : 1e-30;
        entry = vx_max(entry, vx_min(low / step, high / step));
        exit = vx_min(exit, vx_max(low / step, high / step));
    }
    return entry <= exit;
}

static bool may_shade(const vx_frame *frame, vx_box box, vx_vec3 point, bool faintly)
{
    /* Occlusion is strong within one voxel and fades over three. The extra tenth allows for
     * rounding. */
    if (frame->look.ambient_occlusion && passes(box, faintly ? 3.1 : 1.1, point, vx_vec(0, 0, 0)))
        return true;
    const double blur = 1, spread = vx_shadow_spread(&frame->look);
    double distance = vx_length(vx_sub(vx_bounds_of_box(box).high, point));
    return frame->look.shadows &&
           passes(box, blur + spread * distance, point, frame->light.sun_direction);
}

/* Whether the shadow, occlusion or edge of another change explains the pixel's new colour. */
static bool is_side_effect(const inference *self, size_t pixel)
{
    const vx_evidence *evidence = self->evidence;
    const vx_frame *frame = evidence->frame;
    if ((frame->look.antialias || frame->look.outline) && borders_a_move(evidence, pixel))
        return true;
    vx_color was = evidence->pair.before.color[pixel], now = evidence->pair.after.color[pixel];
    bool darker = is_darker(was, now), lighter = is_darker(now, was);
    if (!frame->look.lighting || !(evidence->pair.after.depth[pixel] > 0) || !(darker || lighter))
        return false;
    if (evidence->same_world && evidence->actors_moved)
        return true;
    if (!is_between(evidence->dimmest[pixel], was, evidence->brightest[pixel]))
        return false; /* No amount of shade gives today's material the old colour. */
    vx_vec3 point = vx_pixel_point(&frame->view, pixel, evidence->pair.after.depth[pixel]);
    const vx_changes *changes = &self->findings->changes;
    for (const vx_change *change = changes->all; change < changes->all + changes->count; change++)
        if ((change->kind == VX_ADDED ? darker : lighter) &&
            may_shade(frame, change->box, point, is_faint(was, now)))
            return true;
    return false;
}

static vx_status find_recolored(inference *self, size_t pixel)
{
    const int32_t *voxel = voxel_shown(self->evidence, pixel);
    if (is_side_effect(self, pixel)) {
        self->findings->shade_pixels++;
    } else if (voxel) {
        vx_suspect_voxel *entry =
            vx_voxel_set_add(self->context, &self->suspects, voxel, VX_RECOLORED);
        if (!entry)
            return VX_NO_MEMORY;
        entry->votes += FULL_VOTE;
    } else if (self->evidence->pair.after.depth[pixel] > 0) {
        self->findings->actor_pixels++;
    } else if (!self->evidence->frame->look.antialias || self->evidence->same_world) {
        self->findings->background_pixels++; /* Anti-aliasing would blend voxels into it. */
    }
    return VX_OK;
}

static vx_status vote_against(inference *self, size_t pixel)
{
    const int32_t *voxel = voxel_shown(self->evidence, pixel);
    vx_suspect_voxel *entry = voxel ? vx_voxel_set_find(&self->suspects, voxel) : NULL;
    if (entry && entry->votes > 0)
        entry->votes -= !self->evidence->marks[pixel] ? FULL_VOTE
                        : is_side_effect(self, pixel) ? WEAK_VOTE
                                                      : 0;
    return VX_OK;
}

/* Anti-aliasing, an overlay or a shadow's edge can change a few pixels of an unchanged voxel. So
 * only voxels that changed in most of their pixels count, provided that there are any. */
static vx_status drop_mostly_unchanged(inference *self)
{
    VX_TRY(visit_pixels(self, VX_MOVED, 0, vote_against));
    vx_suspect_voxel *voxels = self->suspects.voxels;
    bool others_remain = self->evidence->same_world || self->findings->changes.count > 0;
    for (size_t i = 0; i < self->suspects.count; i++)
        others_remain |= voxels[i].votes > 0;
    for (size_t i = 0; i < self->suspects.count && others_remain; i++)
        if (voxels[i].kind == VX_RECOLORED && voxels[i].votes <= 0)
            voxels[i].kind = VX_CHANGE_KINDS;
    return VX_OK;
}

static vx_status infer(inference *self)
{
    const vx_evidence *evidence = self->evidence;
    vx_changes *changes = &self->findings->changes;
    for (self->certainty = 0; self->certainty < VX_CERTAINTIES; self->certainty++)
        VX_TRY(visit_pixels(self, VX_MOVED, VX_FARTHER, find_removed));
    VX_TRY(visit_pixels(self, VX_MOVED, VX_NEARER, find_added));
    vx_voxel_set_summarize(&self->suspects, VX_ADDED, changes);
    vx_voxel_set_summarize(&self->suspects, VX_REMOVED, changes);

    VX_TRY(visit_pixels(self, UINT8_MAX, VX_RECOLORED_PIXEL, find_recolored));
    if (evidence->frame->look.antialias || evidence->same_world || changes->count > 0)
        VX_TRY(drop_mostly_unchanged(self));
    vx_voxel_set_summarize(&self->suspects, VX_RECOLORED, changes);
    return VX_OK;
}

vx_status vx_infer_changes(vx_context *context, const vx_evidence *evidence, vx_findings *findings)
{
    *findings = (vx_findings){0};
    inference self = {.context = context,
                      .evidence = evidence,
                      .before = old_depths(evidence),
                      .findings = findings};
    vx_status status = infer(&self);
    vx_voxel_set_free(&self.suspects);
    return status;
}

bool vx_infer_camera_moved(const vx_evidence *evidence)
{
    enum { MOST_SAMPLES = 1 << 14 };
    vx_depth_map before = old_depths(evidence);
    size_t surfaces = 0, strays = 0;
    for (size_t i = 0; i < area_of(evidence); i += area_of(evidence) / MOST_SAMPLES | 1) {
        if (!(before.depths[i] > 0))
            continue;
        surfaces++;
        strays += evidence->marks[i] & VX_MOVED && vx_locate(&before, i).certainty == VX_IN_A_CELL;
    }
    return strays * 2 > surfaces;
}
