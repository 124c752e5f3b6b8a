#include "server/snapshot/explain.h"

#include <inttypes.h>
#include <stdio.h>

#include "render/base/memory.h"
#include "render/base/version.h"
#include "server/base/text.h"
#include "server/snapshot/infer.h"

typedef struct size_text {
    char text[64];
} size_text;

static size_text size_of(const vx_rgbd *rgbd, uint32_t frames)
{
    size_text size;
    if (frames > 1)
        snprintf(size.text, sizeof size.text, "%u frames of %ux%u", frames, rgbd->width,
                 rgbd->height / frames);
    else
        snprintf(size.text, sizeof size.text, "%ux%u", rgbd->width, rgbd->height);
    return size;
}

vx_status vx_explain_size(vx_context *context, vx_check *check)
{
    uint32_t frames = vx_baseline_number(&check->before, vx_note_keys[VX_NOTE_FRAMES]);
    check->verdict.cause = "size";
    return vx_verdict_add_line(context, &check->verdict, "the size changed from %s to %s",
                               size_of(&check->before.rgbd, frames).text,
                               size_of(&check->now.rgbd, check->now.frames).text);
}

static vx_note_match match_note(const vx_check *check, vx_note note)
{
    return vx_baseline_match_note(&check->before, &check->now, note);
}

/* A frame that is drawn again, to learn which voxel each pixel shows. It owns its buffers. */
typedef struct redraw {
    vx_frame frame;
    vx_evidence evidence;
    float *depth;
    int32_t *hits;
    uint8_t *marks;
    vx_color *extremes;
} redraw;

static vx_status draw_hits(vx_context *context, const vx_check *check, redraw *again)
{
    size_t area = (size_t)check->now.rgbd.width * check->now.frame_height;
    again->depth = vx_alloc(context, area, sizeof *again->depth);
    again->hits = vx_alloc(context, area, VX_HIT_FIELDS * sizeof *again->hits);
    if (!again->depth || !again->hits)
        return VX_NO_MEMORY;
    vx_note_match actors = match_note(check, VX_NOTE_ACTORS);
    again->evidence = (vx_evidence){
        .frame = &again->frame,
        .pair = vx_check_pair(check),
        .marks = vx_check_marks(check),
        .hits = again->hits,
        .same_world = check->same_voxels || match_note(check, VX_NOTE_WORLD) == VX_NOTE_SAME,
        .actors_moved =
            actors == VX_NOTE_ABSENT ? again->frame.actor_count > 0 : actors == VX_NOTE_DIFFERS,
    };
    return vx_frame_draw(context, &again->frame,
                         &(vx_buffers){.depth = again->depth, .hits = again->hits},
                         &(vx_frame_report){0});
}

static vx_status draw_extremes_of_shade(vx_context *context, const vx_check *check, redraw *again)
{
    const float deepest = 0.3f; /* The share of ambient light that reaches the foot of a wall. */
    size_t area = (size_t)check->now.rgbd.width * check->now.frame_height;
    again->extremes = vx_alloc(context, area, 2 * sizeof *again->extremes);
    if (!again->extremes)
        return VX_NO_MEMORY;
    vx_frame bright = again->frame;
    bright.look.shadows = bright.look.ambient_occlusion = false;
    vx_frame dim = again->frame;
    dim.look.shadows = false;
    dim.light.sun = (vx_rgb){0};
    for (size_t face = 0; face < VX_COUNT(dim.light.ambient); face++) {
        vx_rgb full = dim.light.ambient[face];
        dim.light.ambient[face] = (vx_rgb){full.r * deepest, full.g * deepest, full.b * deepest};
    }
    again->evidence.brightest = again->extremes;
    again->evidence.dimmest = again->extremes + area;
    vx_frame_report report;
    VX_TRY(vx_loaded_scene_draw(context, check->now.scene, &bright,
                                &(vx_buffers){.color = again->extremes}, &report));
    return vx_loaded_scene_draw(context, check->now.scene, &dim,
                                &(vx_buffers){.color = again->extremes + area}, &report);
}

static vx_status describe_pixels(vx_context *context, vx_verdict *verdict, uint64_t count,
                                 const char *subject)
{
    if (count == 0)
        return VX_OK;
    return vx_verdict_add_line(context, verdict, "%s changed in %" PRIu64 " pixel%s", subject,
                               count, vx_plural(count));
}

static vx_status explain_scene(vx_context *context, vx_check *check, redraw *again)
{
    vx_verdict *verdict = &check->verdict;
    VX_TRY(vx_loaded_scene_frame(context, check->now.scene, check->frame, &again->frame));
    VX_TRY(draw_hits(context, check, again));
    if (match_note(check, VX_NOTE_VIEWS) == VX_NOTE_ABSENT && !again->evidence.actors_moved &&
        vx_infer_camera_moved(&again->evidence)) {
        verdict->cause = "camera";
        return vx_verdict_add_line(
            context, verdict,
            "the camera changed, it seems: the baseline does not name its own, "
            "but its surfaces lie off the grid in this view");
    }

    vx_findings findings;
    VX_TRY(draw_extremes_of_shade(context, check, again));
    VX_TRY(vx_infer_changes(context, &again->evidence, &findings));
    verdict->cause = "scene";
    if (again->evidence.same_world)
        VX_TRY(vx_verdict_add_line(context, verdict, "the world is as it was, but %s",
                                   again->evidence.actors_moved
                                       ? "actors moved, came or went"
                                       : "the light, the look, an actor or the overlay is not"));
    VX_TRY(vx_verdict_add_changes(context, verdict, &findings.changes, ""));
    VX_TRY(describe_pixels(context, verdict, findings.actor_pixels, "actors"));
    VX_TRY(describe_pixels(context, verdict, findings.background_pixels, "the background"));
    return describe_pixels(context, verdict, findings.shade_pixels, "the shading around them");
}

static bool is_same_vector(vx_vec3 a, vx_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool face_one_way(const vx_view *a, const vx_view *b)
{
    return is_same_vector(a->forward, b->forward) && is_same_vector(a->up, b->up);
}

static bool have_one_lens(const vx_view *a, const vx_view *b)
{
    return a->orthographic == b->orthographic && a->scale_x == b->scale_x &&
           a->scale_y == b->scale_y && a->center_x == b->center_x && a->center_y == b->center_y &&
           a->near == b->near && a->far == b->far;
}

static vx_status describe_camera(vx_context *context, vx_verdict *verdict, const vx_view *was,
                                 const vx_view *now)
{
    const vx_vec3 from = was->position, to = now->position;
    if (!face_one_way(was, now))
        return vx_verdict_add_line(context, verdict, "the camera changed: it looks another way");
    if (!is_same_vector(from, to))
        return vx_verdict_add_line(
            context, verdict,
            "the camera changed: it moved from (%.10g, %.10g, %.10g) to (%.10g, "
            "%.10g, %.10g)",
            from.x, from.y, from.z, to.x, to.y, to.z);
    return vx_verdict_add_line(context, verdict, "the camera changed: it has another %s",
                               have_one_lens(was, now) ? "path" : "projection");
}

/* A fitted camera moves whenever the world's bounds change, and then the user wants to know how the
 * world changed. So today's depth is drawn from the old camera. Colours are not compared, because
 * the light would differ. */
static vx_status infer_from_old_view(vx_context *context, vx_check *check, const vx_view *was,
                                     redraw *again)
{
    vx_evidence *evidence = &again->evidence;
    again->frame.view = *was;
    VX_TRY(draw_hits(context, check, again));
    evidence->marks = again->marks = vx_alloc(context, was->width, was->height);
    if (!again->marks)
        return VX_NO_MEMORY;
    evidence->pair.after.color = evidence->pair.before.color;
    evidence->pair.after.depth = again->depth;
    vx_compare(&evidence->pair, again->marks);
    vx_findings findings;
    VX_TRY(vx_infer_changes(context, evidence, &findings));
    return vx_verdict_add_changes(context, &check->verdict, &findings.changes, "");
}

static vx_status explain_camera(vx_context *context, vx_check *check, redraw *again)
{
    vx_verdict *verdict = &check->verdict;
    verdict->cause = "camera";
    check->frame = 0; /* The baseline notes only the first frame's camera. */
    vx_view was;
    bool known;
    VX_TRY(vx_baseline_view(context, &check->before, &check->now, &was, &known));
    if (!known)
        return vx_verdict_add_line(context, verdict, "the camera changed");
    VX_TRY(vx_loaded_scene_frame(context, check->now.scene, 0, &again->frame));
    const vx_view now = again->frame.view;
    const vx_plan *plan = vx_request_plan(check->now.request);
    if (!vx_camera_is_fitted(&plan->camera) || plan->animation.keys.count > 0 ||
        !face_one_way(&was, &now) || check->same_voxels ||
        match_note(check, VX_NOTE_WORLD) != VX_NOTE_DIFFERS)
        return describe_camera(context, verdict, &was, &now);
    VX_TRY(infer_from_old_view(context, check, &was, again));
    return vx_verdict_add_line(
        context, verdict,
        "the camera changed with the world, to which it is fitted: give it a "
        "position to keep it still");
}

vx_status vx_explain_change(vx_context *context, vx_check *check)
{
    if (match_note(check, VX_NOTE_FRAMES) == VX_NOTE_DIFFERS)
        return vx_explain_size(context, check);
    uint32_t revision = vx_baseline_number(&check->before, "revision");
    if (revision != 0 && revision != VX_REVISION) {
        check->verdict.cause = "revision";
        return vx_verdict_add_line(context, &check->verdict,
                                   "the revision changed from %" PRIu32
                                   " to %d: this voxshot draws "
                                   "otherwise than the one that made the baseline",
                                   revision, VX_REVISION);
    }
    redraw again = {0};
    vx_status status = match_note(check, VX_NOTE_VIEWS) == VX_NOTE_DIFFERS
                           ? explain_camera(context, check, &again)
                           : explain_scene(context, check, &again);
    vx_free(again.depth);
    vx_free(again.hits);
    vx_free(again.marks);
    vx_free(again.extremes);
    if (status == VX_OK && check->now.frames > 1)
        status = vx_verdict_add_line(context, &check->verdict, "as seen in frame %" PRIu32,
                                     check->frame);
    return status;
}
