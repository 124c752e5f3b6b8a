#include "server/snapshot/check.h"

#include <string.h>

#include "render/base/memory.h"
#include "server/snapshot/explain.h"

static size_t frame_area(const vx_capture *now)
{
    return (size_t)now->plate.width * now->frame_height;
}

vx_comparison vx_check_pair(const vx_check *check)
{
    uint32_t height = check->now.frame_height, top = check->frame * height;
    return (vx_comparison){vx_plate_rows(&check->before.plate, top, height),
                           vx_plate_rows(&check->now.plate, top, height), check->before.depth_scale,
                           (unsigned)check->tolerance.max_color_delta};
}

const uint8_t *vx_check_marks(const vx_check *check)
{
    return check->marks + check->frame * frame_area(&check->now);
}

/* Encoding is several times quicker than decoding, so this is how most cases pass. */
static bool has_todays_bytes(const vx_check *check, size_t file)
{
    vx_bytes stored = check->files[file].bytes;
    const vx_buffer *fresh = &check->now.files[file];
    return stored.size == fresh->size && memcmp(stored.data, fresh->data, fresh->size) == 0;
}

static vx_status report_missing(vx_context *context, vx_check *check)
{
    const vx_baseline_file *color = &check->files[VX_COLOR_FILE];
    const vx_baseline_file *depth = &check->files[VX_DEPTH_FILE];
    check->verdict.status = VX_CASE_MISSING;
    if (!color->present && !depth->present)
        return vx_verdict_say(context, &check->verdict, "there is no baseline %s, nor %s",
                              color->name, depth->name);
    return vx_verdict_say(context, &check->verdict, "there is no baseline %s",
                          color->present ? depth->name : color->name);
}

static uint32_t most_changed_frame(const vx_check *check)
{
    size_t area = frame_area(&check->now), most = 0;
    uint32_t worst = 0;
    for (uint32_t frame = 0; frame < check->now.frames; frame++) {
        size_t changed = 0;
        for (size_t i = 0; i < area; i++)
            changed += check->marks[frame * area + i] != 0;
        if (changed > most) {
            most = changed;
            worst = frame;
        }
    }
    return worst;
}

static vx_status compare_pixels(vx_context *context, vx_check *check)
{
    vx_verdict *verdict = &check->verdict;
    size_t area = frame_area(&check->now) * check->now.frames;
    check->marks = vx_alloc(context, area, 1);
    if (!check->marks)
        return VX_NO_MEMORY;
    const vx_comparison whole = {check->before.plate, check->now.plate, check->before.depth_scale,
                                 (unsigned)check->tolerance.max_color_delta};
    verdict->difference = vx_compare(&whole, check->marks);
    if (verdict->difference.pixels <= check->tolerance.max_pixels_changed) {
        verdict->status = VX_CASE_PASSED;
        check->outdated[VX_COLOR_FILE] = check->outdated[VX_DEPTH_FILE] = false;
        return VX_OK;
    }
    /* The colour file also holds the notes, which must not outlive the depth that they explain. */
    check->outdated[VX_DEPTH_FILE] = verdict->difference.depth_pixels > 0;
    check->frame = most_changed_frame(check);
    VX_TRY(vx_explain_change(context, check));
    return vx_verdict_tell_difference(context, verdict, area, check->tolerance);
}

vx_status vx_check_run(vx_context *context, vx_check *check)
{
    for (size_t file = 0; file < VX_BASELINE_FILES; file++)
        check->outdated[file] = !has_todays_bytes(check, file);
    if (!check->files[VX_COLOR_FILE].present || !check->files[VX_DEPTH_FILE].present)
        return report_missing(context, check);
    check->verdict.status = VX_CASE_PASSED;
    if (!check->outdated[VX_COLOR_FILE] && !check->outdated[VX_DEPTH_FILE])
        return VX_OK;

    VX_TRY(vx_baseline_read(context, check->files, &check->now, &check->before));
    check->verdict.status = VX_CASE_CHANGED;
    const vx_plate *before = &check->before.plate, *now = &check->now.plate;
    if (before->width == now->width && before->height == now->height)
        return compare_pixels(context, check);
    check->verdict.difference.pixels = (uint64_t)now->width * now->height;
    return vx_explain_size(context, check);
}

void vx_check_free(vx_check *check)
{
    vx_capture_free(&check->now);
    vx_verdict_free(&check->verdict);
    vx_baseline_free(&check->before);
    vx_free(check->marks);
}
