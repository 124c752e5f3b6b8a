#include "server/snapshot/survey.h"

#include <stdlib.h>

#include "render/math3d/bounds.h"
#include "server/snapshot/locate.h"

enum { PIXELS_A_POLL = 1 << 14 };

/* For or against a new colour. A pixel that shade may explain is weak evidence against one. */
enum { FULL_VOTE = 4, WEAK_VOTE = 1 };

typedef struct inquiry {
    vx_context *context;
    const vx_survey *survey;
    vx_depth_map before;
    vx_certainty certainty; /* of the removals that are being looked for */
    vx_tally tally;
    vx_findings *findings;
} inquiry;

typedef vx_status pixel_visitor(inquiry *self, size_t pixel);

static size_t area_of(const vx_survey *survey)
{
    return (size_t)survey->pair.after.width * survey->pair.after.height;
}

static vx_depth_map old_depths(const vx_survey *survey)
{
    return (vx_depth_map){survey->frame->view, survey->pair.before.depth, survey->pair.depth_scale};
}

/* Visits the pixels whose mark, among `bits`, is `wanted`. */
static vx_status visit_pixels(inquiry *self, unsigned bits, unsigned wanted, pixel_visitor *visit)
{
    for (size_t pixel = 0; pixel < area_of(self->survey); pixel++) {
        if (pixel % PIXELS_A_POLL == 0)
            VX_TRY(vx_poll(self->context));
        if ((self->survey->marks[pixel] & bits) == wanted)
            VX_TRY(visit(self, pixel));
    }
    return VX_OK;
}

/* The voxel that the pixel shows now; NULL for an actor or the background. */
static const int32_t *voxel_shown(const vx_survey *survey, size_t pixel)
{
    const int32_t *hit = survey->hits + pixel * VX_HIT_FIELDS;
    return survey->pair.after.depth[pixel] > 0 && hit[VX_HIT_FACE] != VX_FACE_OF_ACTOR ? hit : NULL;
}

static vx_status enter(inquiry *self, const int32_t at[3], vx_change_kind kind)
{
    return vx_tally_enter(self->context, &self->tally, at, kind) ? VX_OK : VX_NO_MEMORY;
}

static vx_status find_added(inquiry *self, size_t pixel)
{
    const int32_t *voxel = voxel_shown(self->survey, pixel);
    self->findings->actor_pixels += !voxel;
    return voxel && !self->survey->same_world ? enter(self, voxel, VX_ADDED) : VX_OK;
}

static bool is_accounted_for(const vx_tally *tally, const vx_location *place)
{
    for (int corner = 0; corner < VX_CORNERS; corner++) {
        int32_t at[3];
        for (int axis = 0; axis < 3; axis++)
            at[axis] = corner >> axis & 1 ? place->high[axis] : place->low[axis];
        if (vx_tally_find(tally, at))
            return true;
    }
    return false;
}

static bool is_filled(const vx_world *world, const int32_t at[3])
{
    vx_material_id material = vx_world_voxel(world, at);
    return material != VX_AIR && !world->materials[material].hidden;
}

/* A doubtful pixel counts only where no surer one has named a voxel that would explain it. */
static vx_status find_removed(inquiry *self, size_t pixel)
{
    const vx_survey *survey = self->survey;
    vx_location place = vx_locate(&self->before, pixel);
    if (place.certainty != self->certainty)
        return VX_OK;
    if (place.certainty > VX_IN_A_CELL && is_accounted_for(&self->tally, &place))
        return VX_OK;
    if (survey->actors_moved && (survey->same_world || place.certainty != VX_ON_A_FACE)) {
        self->findings->actor_pixels++;
        return VX_OK;
    }
    if (survey->same_world)
        return VX_OK;
    if (!is_filled(survey->frame->world, place.voxel))
        return enter(self, place.voxel, VX_REMOVED);
    /* It is still there, in another shape. */
    return place.certainty <= VX_IN_A_CELL ? enter(self, place.voxel, VX_RECOLORED) : VX_OK;
}

static bool borders_a_move(const vx_survey *survey, size_t pixel)
{
    int64_t width = survey->pair.after.width, height = survey->pair.after.height;
    int64_t column = (int64_t)pixel % width, row = (int64_t)pixel / width;
    for (int64_t y = row - 1; y <= row + 1; y++)
        for (int64_t x = column - 1; x <= column + 1; x++)
            if (x >= 0 && x < width && y >= 0 && y < height &&
                survey->marks[y * width + x] & VX_MOVED)
                return true;
    return false;
}

/* As less light does it: no channel rises. */
static bool is_darker(vx_color was, vx_color now)
{
    return now.r <= was.r && now.g <= was.g && now.b <= was.b;
}

static bool is_between(vx_color low, vx_color color, vx_color high)
{
    const int slack = 3; /* for rounding */
    return low.r - slack <= color.r && color.r <= high.r + slack && low.g - slack <= color.g &&
           color.g <= high.g + slack && low.b - slack <= color.b && color.b <= high.b + slack;
}

static bool is_faint(vx_color was, vx_color now)
{
    int before = was.r + was.g + was.b, after = now.r + now.g + now.b;
    return abs(after - before) <= 6 + (before + after) / 10;
}

/* Whether the ray from `point` passes within `slack` of the box; with no direction, the point. */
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
    /* Occlusion is strong for one voxel and fades over three; a tenth more is for rounding. */
    if (frame->look.ambient_occlusion && passes(box, faintly ? 3.1 : 1.1, point, vx_vec(0, 0, 0)))
        return true;
    const double blur = 1, spread = frame->look.quality == VX_HIGH ? 0.125 : 0;
    double distance = vx_length(vx_sub(vx_bounds_of_box(box).high, point));
    return frame->look.shadows &&
           passes(box, blur + spread * distance, point, frame->light.sun_direction);
}

/* Whether what came, went or moved accounts for the pixel's new colour. */
static bool is_side_effect(const inquiry *self, size_t pixel)
{
    const vx_survey *survey = self->survey;
    const vx_frame *frame = survey->frame;
    if ((frame->look.antialias || frame->look.outline) && borders_a_move(survey, pixel))
        return true;
    vx_color was = survey->pair.before.color[pixel], now = survey->pair.after.color[pixel];
    bool darker = is_darker(was, now), lighter = is_darker(now, was);
    if (!frame->look.lighting || !(survey->pair.after.depth[pixel] > 0) || !(darker || lighter))
        return false;
    if (survey->same_world && survey->actors_moved)
        return true;
    if (!is_between(survey->dimmest[pixel], was, survey->brightest[pixel]))
        return false; /* no shade gives today's material the old colour */
    vx_vec3 point = vx_pixel_point(&frame->view, pixel, survey->pair.after.depth[pixel]);
    const vx_changes *changes = &self->findings->changes;
    for (const vx_change *change = changes->all; change < changes->all + changes->count; change++)
        if ((change->kind == VX_ADDED ? darker : lighter) &&
            may_shade(frame, change->box, point, is_faint(was, now)))
            return true;
    return false;
}

static vx_status find_recolored(inquiry *self, size_t pixel)
{
    const int32_t *voxel = voxel_shown(self->survey, pixel);
    if (is_side_effect(self, pixel)) {
        self->findings->shade_pixels++;
    } else if (voxel) {
        vx_tallied *entry = vx_tally_enter(self->context, &self->tally, voxel, VX_RECOLORED);
        if (!entry)
            return VX_NO_MEMORY;
        entry->votes += FULL_VOTE;
    } else if (self->survey->pair.after.depth[pixel] > 0) {
        self->findings->actor_pixels++;
    } else if (!self->survey->frame->look.antialias || self->survey->same_world) {
        self->findings->background_pixels++; /* anti-aliasing blends voxels into it */
    }
    return VX_OK;
}

static vx_status vote_against(inquiry *self, size_t pixel)
{
    const int32_t *voxel = voxel_shown(self->survey, pixel);
    vx_tallied *entry = voxel ? vx_tally_find(&self->tally, voxel) : NULL;
    if (entry && entry->votes > 0)
        entry->votes -= !self->survey->marks[pixel]   ? FULL_VOTE
                        : is_side_effect(self, pixel) ? WEAK_VOTE
                                                      : 0;
    return VX_OK;
}

/* Anti-aliasing, an overlay or a shadow's edge touches the pixels of voxels that are as they
 * were. So only those count that changed in most of their pixels, if there are any such. */
static vx_status drop_the_barely_touched(inquiry *self)
{
    VX_TRY(visit_pixels(self, VX_MOVED, 0, vote_against));
    vx_tallied *voxels = self->tally.voxels;
    bool others_remain = self->survey->same_world || self->findings->changes.count > 0;
    for (size_t i = 0; i < self->tally.count; i++)
        others_remain |= voxels[i].votes > 0;
    for (size_t i = 0; i < self->tally.count && others_remain; i++)
        if (voxels[i].kind == VX_RECOLORED && voxels[i].votes <= 0)
            voxels[i].kind = VX_CHANGE_KINDS;
    return VX_OK;
}

static vx_status inquire(inquiry *self)
{
    const vx_survey *survey = self->survey;
    vx_changes *changes = &self->findings->changes;
    for (self->certainty = 0; self->certainty < VX_CERTAINTIES; self->certainty++)
        VX_TRY(visit_pixels(self, VX_MOVED, VX_FARTHER, find_removed));
    VX_TRY(visit_pixels(self, VX_MOVED, VX_NEARER, find_added));
    vx_tally_sum_up(&self->tally, VX_ADDED, changes);
    vx_tally_sum_up(&self->tally, VX_REMOVED, changes);

    VX_TRY(visit_pixels(self, UINT8_MAX, VX_RECOLORED_PIXEL, find_recolored));
    if (survey->frame->look.antialias || survey->same_world || changes->count > 0)
        VX_TRY(drop_the_barely_touched(self));
    vx_tally_sum_up(&self->tally, VX_RECOLORED, changes);
    return VX_OK;
}

vx_status vx_survey_changes(vx_context *context, const vx_survey *survey, vx_findings *findings)
{
    *findings = (vx_findings){0};
    inquiry self = {
        .context = context, .survey = survey, .before = old_depths(survey), .findings = findings};
    vx_status status = inquire(&self);
    vx_tally_free(&self.tally);
    return status;
}

bool vx_survey_suspects_camera(const vx_survey *survey)
{
    enum { MOST_SAMPLES = 1 << 14 };
    vx_depth_map before = old_depths(survey);
    size_t surfaces = 0, strays = 0;
    for (size_t i = 0; i < area_of(survey); i += area_of(survey) / MOST_SAMPLES | 1) {
        if (!(before.depths[i] > 0))
            continue;
        surfaces++;
        strays += survey->marks[i] & VX_MOVED && vx_locate(&before, i).certainty == VX_IN_A_CELL;
    }
    return strays * 2 > surfaces;
}
