#include "server/snapshot/judge.h"

#include <string.h>

#include "render/base/memory.h"
#include "server/snapshot/explain.h"
#include "server/snapshot/voxel_baseline.h"

static size_t frame_area(const vx_capture *now)
{
    return (size_t)now->rgbd.width * now->frame_height;
}

/* Most cases pass by this test, because encoding is several times faster than decoding. */
static bool has_todays_bytes(const vx_check *check, size_t file)
{
    vx_bytes stored = check->files[file].bytes;
    const vx_buffer *fresh = &check->now.files[file];
    return fresh->size == 0 ||
           (stored.size == fresh->size && memcmp(stored.data, fresh->data, fresh->size) == 0);
}

static vx_status report_missing(vx_context *context, vx_check *check)
{
    const vx_baseline_file *color = &check->files[VX_COLOR_FILE];
    const vx_baseline_file *depth = &check->files[VX_DEPTH_FILE];
    check->verdict.status = VX_CASE_MISSING;
    if (!color->present && !depth->present)
        return vx_verdict_add_line(context, &check->verdict, "there is no baseline %s, nor %s",
                                   color->name, depth->name);
    return vx_verdict_add_line(context, &check->verdict, "there is no baseline %s",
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

static vx_status compare_voxels(vx_context *context, vx_check *check)
{
    const vx_baseline_file *stored = &check->files[VX_VOXELS_FILE];
    const vx_buffer *fresh = &check->now.files[VX_VOXELS_FILE];
    if (!stored->present || fresh->size == 0)
        return VX_OK;
    if (check->outdated[VX_VOXELS_FILE]) {
        VX_TRY(vx_refuse_lfs_pointer(context, stored));
        vx_status status = vx_voxel_baseline_compare(context, stored->bytes, vx_buffer_bytes(fresh),
                                                     &check->verdict);
        if (status == VX_INVALID)
            vx_explain(context, "the baseline %s is damaged", stored->name);
        VX_TRY(status);
    }
    check->same_voxels = check->verdict.status == VX_CASE_PASSED;
    return VX_OK;
}

static vx_status compare_pixels(vx_context *context, vx_check *check)
{
    vx_verdict *verdict = &check->verdict;
    size_t area = frame_area(&check->now) * check->now.frames;
    check->marks = vx_alloc(context, area, 1);
    if (!check->marks)
        return VX_NO_MEMORY;
    const vx_comparison whole = {check->before.rgbd, check->now.rgbd, check->before.depth_scale,
                                 (unsigned)check->tolerance.max_color_delta};
    verdict->difference = vx_compare(&whole, check->marks);
    bool voxels_changed = verdict->status == VX_CASE_CHANGED;
    if (!voxels_changed && verdict->difference.pixels <= check->tolerance.max_pixels_changed) {
        check->outdated[VX_COLOR_FILE] = check->outdated[VX_DEPTH_FILE] = false;
        return VX_OK;
    }
    verdict->status = VX_CASE_CHANGED;
    /* The colour file is rewritten even if only depth changed, because it holds the notes. */
    check->outdated[VX_DEPTH_FILE] = verdict->difference.depth_pixels > 0;
    check->frame = most_changed_frame(check);
    if (!voxels_changed)
        VX_TRY(vx_explain_change(context, check));
    if (verdict->difference.pixels == 0)
        return vx_verdict_add_line(context, verdict, "the picture does not show the change");
    return vx_verdict_add_difference(context, verdict, area, check->tolerance);
}

static vx_status compare_pictures(vx_context *context, vx_check *check)
{
    if (check->verdict.status == VX_CASE_PASSED && !check->outdated[VX_COLOR_FILE] &&
        !check->outdated[VX_DEPTH_FILE])
        return VX_OK;
    VX_TRY(vx_baseline_read(context, check->files, &check->now, &check->before));
    const vx_rgbd *before = &check->before.rgbd, *now = &check->now.rgbd;
    if (before->width == now->width && before->height == now->height)
        return compare_pixels(context, check);
    check->verdict.status = VX_CASE_CHANGED;
    check->verdict.difference.pixels = (uint64_t)now->width * now->height;
    return vx_explain_size(context, check);
}

/* An older baseline never had voxels, and is judged by its pixels. A newer one notes that it has
 * them, so that losing the file cannot weaken the check in silence. */
static bool has_lost_its_voxels(const vx_check *check)
{
    if (check->files[VX_VOXELS_FILE].present || check->now.files[VX_VOXELS_FILE].size == 0)
        return false;
    return has_todays_bytes(check, VX_COLOR_FILE) ||
           vx_baseline_match_note(&check->before, &check->now, VX_NOTE_VOXELS) != VX_NOTE_ABSENT;
}

vx_status vx_check_run(vx_context *context, vx_check *check)
{
    for (size_t file = 0; file < VX_BASELINE_FILES; file++)
        check->outdated[file] = !has_todays_bytes(check, file);
    if (!check->files[VX_COLOR_FILE].present || !check->files[VX_DEPTH_FILE].present)
        return report_missing(context, check);
    check->verdict.status = VX_CASE_PASSED;
    VX_TRY(compare_voxels(context, check));
    VX_TRY(compare_pictures(context, check));
    if (check->same_voxels)
        check->outdated[VX_VOXELS_FILE] = false;
    if (check->verdict.status != VX_CASE_PASSED || !has_lost_its_voxels(check))
        return VX_OK;
    check->verdict.status = VX_CASE_MISSING;
    return vx_verdict_add_line(context, &check->verdict, "there is no baseline %s",
                               check->files[VX_VOXELS_FILE].name);
}

void vx_check_free(vx_check *check)
{
    vx_capture_free(&check->now);
    vx_verdict_free(&check->verdict);
    vx_baseline_free(&check->before);
    vx_free(check->marks);
}
