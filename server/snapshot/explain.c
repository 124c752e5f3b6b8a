#include "server/snapshot/explain.h"

#include <inttypes.h>
#include <stdio.h>

#include "render/base/memory.h"
#include "render/base/version.h"
#include "server/base/text.h"
#include "server/snapshot/infer.h"

typedef struct size_words {
    char text[64];
} size_words;

static size_words size_of(const vx_plate *plate, uint32_t frames)
{
    size_words words;
    if (frames > 1)
        snprintf(words.text, sizeof words.text, "%u frames of %ux%u", frames, plate->width,
                 plate->height / frames);
    else
        snprintf(words.text, sizeof words.text, "%ux%u", plate->width, plate->height);
    return words;
}

vx_status vx_explain_size(vx_context *context, vx_check *check)
{
    uint32_t frames = vx_baseline_number(&check->before, vx_note_keys[VX_NOTE_FRAMES]);
    check->verdict.cause = "size";
    return vx_verdict_say(context, &check->verdict, "the size changed from %s to %s",
                          size_of(&check->before.plate, frames).text,
                          size_of(&check->now.plate, check->now.frames).text);
}

static vx_likeness likeness(const vx_check *check, vx_note note)
{
    return vx_baseline_likeness(&check->before, &check->now, note);
}

/* A frame drawn once more, for what each pixel hits. Owns its buffers. */
typedef struct second_look {
    vx_frame frame;
    vx_evidence evidence;
    float *depth;
    int32_t *hits;
    uint8_t *marks;
    vx_color *extremes;
} second_look;

static vx_status look_again(vx_context *context, const vx_check *check, second_look *look)
{
    size_t area = (size_t)check->now.plate.width * check->now.frame_height;
    look->depth = vx_alloc(context, area, sizeof *look->depth);
    look->hits = vx_alloc(context, area, VX_HIT_FIELDS * sizeof *look->hits);
    if (!look->depth || !look->hits)
        return VX_NO_MEMORY;
    vx_likeness actors = likeness(check, VX_NOTE_ACTORS);
    look->evidence = (vx_evidence){
        .frame = &look->frame,
        .pair = vx_check_pair(check),
        .marks = vx_check_marks(check),
        .hits = look->hits,
        .same_world = likeness(check, VX_NOTE_WORLD) == VX_ALIKE,
        .actors_moved = actors == VX_NOT_NOTED ? look->frame.actor_count > 0 : actors == VX_UNLIKE,
    };
    return vx_frame_draw(context, &look->frame,
                         &(vx_buffers){.depth = look->depth, .hits = look->hits},
                         &(vx_frame_report){0});
}

static vx_status draw_extremes_of_shade(vx_context *context, const vx_check *check,
                                        second_look *look)
{
    const float deepest = 0.3f; /* of today's ambient light, at the foot of a wall that went */
    size_t area = (size_t)check->now.plate.width * check->now.frame_height;
    look->extremes = vx_alloc(context, area, 2 * sizeof *look->extremes);
    if (!look->extremes)
        return VX_NO_MEMORY;
    vx_frame bright = look->frame;
    bright.look.shadows = bright.look.ambient_occlusion = false;
    vx_frame dim = look->frame;
    dim.look.shadows = false;
    dim.light.sun = (vx_rgb){0};
    for (size_t face = 0; face < VX_COUNT(dim.light.ambient); face++) {
        vx_rgb full = dim.light.ambient[face];
        dim.light.ambient[face] = (vx_rgb){full.r * deepest, full.g * deepest, full.b * deepest};
    }
    look->evidence.brightest = look->extremes;
    look->evidence.dimmest = look->extremes + area;
    vx_frame_report report;
    VX_TRY(vx_loaded_scene_draw(context, check->now.scene, &bright,
                                &(vx_buffers){.color = look->extremes}, &report));
    return vx_loaded_scene_draw(context, check->now.scene, &dim,
                                &(vx_buffers){.color = look->extremes + area}, &report);
}

static vx_status tell_pixels(vx_context *context, vx_verdict *verdict, uint64_t count,
                             const char *subject)
{
    if (count == 0)
        return VX_OK;
    return vx_verdict_say(context, verdict, "%s changed in %" PRIu64 " pixel%s", subject, count,
                          vx_plural(count));
}

static vx_status explain_scene(vx_context *context, vx_check *check, second_look *look)
{
    vx_verdict *verdict = &check->verdict;
    VX_TRY(vx_loaded_scene_frame(context, check->now.scene, check->frame, &look->frame));
    VX_TRY(look_again(context, check, look));
    if (likeness(check, VX_NOTE_VIEWS) == VX_NOT_NOTED && !look->evidence.actors_moved &&
        vx_infer_camera_moved(&look->evidence)) {
        verdict->cause = "camera";
        return vx_verdict_say(context, verdict,
                              "the camera changed, it seems: the baseline does not name its own, "
                              "but its surfaces lie off the grid in this view");
    }

    vx_findings findings;
    VX_TRY(draw_extremes_of_shade(context, check, look));
    VX_TRY(vx_infer_changes(context, &look->evidence, &findings));
    verdict->cause = "scene";
    if (look->evidence.same_world)
        VX_TRY(vx_verdict_say(context, verdict, "the world is as it was, but %s",
                              look->evidence.actors_moved
                                  ? "actors moved, came or went"
                                  : "the light, the look, an actor or the overlay is not"));
    VX_TRY(vx_verdict_tell_changes(context, verdict, &findings.changes));
    VX_TRY(tell_pixels(context, verdict, findings.actor_pixels, "actors"));
    VX_TRY(tell_pixels(context, verdict, findings.background_pixels, "the background"));
    return tell_pixels(context, verdict, findings.shade_pixels, "the shading around them");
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

static vx_status tell_camera(vx_context *context, vx_verdict *verdict, const vx_view *was,
                             const vx_view *now)
{
    const vx_vec3 from = was->position, to = now->position;
    if (!face_one_way(was, now))
        return vx_verdict_say(context, verdict, "the camera changed: it looks another way");
    if (!is_same_vector(from, to))
        return vx_verdict_say(context, verdict,
                              "the camera changed: it moved from (%.10g, %.10g, %.10g) to (%.10g, "
                              "%.10g, %.10g)",
                              from.x, from.y, from.z, to.x, to.y, to.z);
    return vx_verdict_say(context, verdict, "the camera changed: it has another %s",
                          have_one_lens(was, now) ? "path" : "projection");
}

/* A fitted camera moves whenever the world's bounds do, and then the world is the news. Its depth
 * is drawn from where the camera was; its colours would not compare. */
static vx_status infer_from_old_view(vx_context *context, vx_check *check, const vx_view *was,
                                     second_look *look)
{
    vx_evidence *evidence = &look->evidence;
    look->frame.view = *was;
    VX_TRY(look_again(context, check, look));
    evidence->marks = look->marks = vx_alloc(context, was->width, was->height);
    if (!look->marks)
        return VX_NO_MEMORY;
    evidence->pair.after.color = evidence->pair.before.color;
    evidence->pair.after.depth = look->depth;
    vx_compare(&evidence->pair, look->marks);
    vx_findings findings;
    VX_TRY(vx_infer_changes(context, evidence, &findings));
    return vx_verdict_tell_changes(context, &check->verdict, &findings.changes);
}

static vx_status explain_camera(vx_context *context, vx_check *check, second_look *look)
{
    vx_verdict *verdict = &check->verdict;
    verdict->cause = "camera";
    check->frame = 0; /* the one whose camera is noted */
    vx_view was;
    bool known;
    VX_TRY(vx_baseline_view(context, &check->before, &check->now, &was, &known));
    if (!known)
        return vx_verdict_say(context, verdict, "the camera changed");
    VX_TRY(vx_loaded_scene_frame(context, check->now.scene, 0, &look->frame));
    const vx_view now = look->frame.view;
    const vx_plan *plan = vx_request_plan(check->now.request);
    if (!vx_camera_is_fitted(&plan->camera) || plan->animation.keys.count > 0 ||
        !face_one_way(&was, &now) || likeness(check, VX_NOTE_WORLD) != VX_UNLIKE)
        return tell_camera(context, verdict, &was, &now);
    VX_TRY(infer_from_old_view(context, check, &was, look));
    return vx_verdict_say(context, verdict,
                          "the camera changed with the world, to which it is fitted: give it a "
                          "position to keep it still");
}

vx_status vx_explain_change(vx_context *context, vx_check *check)
{
    if (likeness(check, VX_NOTE_FRAMES) == VX_UNLIKE)
        return vx_explain_size(context, check);
    uint32_t revision = vx_baseline_number(&check->before, "revision");
    if (revision != 0 && revision != VX_REVISION) {
        check->verdict.cause = "revision";
        return vx_verdict_say(context, &check->verdict,
                              "the revision changed from %" PRIu32 " to %d: this voxshot draws "
                              "otherwise than the one that made the baseline",
                              revision, VX_REVISION);
    }
    second_look look = {0};
    vx_status status = likeness(check, VX_NOTE_VIEWS) == VX_UNLIKE
                           ? explain_camera(context, check, &look)
                           : explain_scene(context, check, &look);
    vx_free(look.depth);
    vx_free(look.hits);
    vx_free(look.marks);
    vx_free(look.extremes);
    if (status == VX_OK && check->now.frames > 1)
        status =
            vx_verdict_say(context, &check->verdict, "as seen in frame %" PRIu32, check->frame);
    return status;
}
