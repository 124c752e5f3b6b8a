#include "server/snapshot/case.h"

#include <fcntl.h>

#include "render/world/survey.h"
#include "server/base/file.h"
#include "server/snapshot/judge.h"
#include "server/snapshot/rename.h"

typedef struct case_run {
    const vx_suite *suite;
    vx_case *subject;
    vx_open_item opened;
    char paths[VX_BASELINE_FILES][PATH_MAX];
    vx_input stored[VX_BASELINE_FILES];
    vx_check check;
} case_run;

static vx_status open_baseline(vx_context *context, case_run *self)
{
    for (size_t file = 0; file < VX_BASELINE_FILES; file++) {
        char *path = self->paths[file];
        VX_TRY(vx_baseline_path(context, self->suite, self->subject->item->name, file, path));
        vx_status status = vx_input_open(context, AT_FDCWD, path, &self->stored[file]);
        if (status != VX_NOT_FOUND)
            VX_TRY(status);
        self->check.files[file] =
            (vx_baseline_file){path, status == VX_OK, self->stored[file].bytes};
    }
    return VX_OK;
}

static bool has_any_baseline(const case_run *self)
{
    for (size_t file = 0; file < VX_BASELINE_FILES; file++)
        if (self->check.files[file].present)
            return true;
    return false;
}

/* A file that has a baseline was a request once, so it must fail instead of being skipped. */
static bool is_foreign_json(const vx_context *context, const case_run *self)
{
    return !has_any_baseline(self) &&
           vx_item_is_foreign(context, &self->opened, self->subject->item);
}

/* An LFS pointer stands for a sound baseline that was not fetched, so an update must keep it. */
static bool may_replace_damaged(const case_run *self)
{
    for (size_t file = 0; file < VX_BASELINE_FILES; file++)
        if (vx_is_lfs_pointer(self->check.files[file].bytes))
            return false;
    return self->suite->options.update;
}

/* Gives a reference to the case's world, in memory if it fits. One that does not is judged by its
 * pixels, unless its baseline has voxels. */
static vx_status hold_world(vx_context *context, const case_run *self, const vx_world **world)
{
    vx_status status = vx_world_whole(context, self->opened.world, "store", world);
    if (status != VX_TOO_LARGE || self->check.files[VX_VOXELS_FILE].present)
        return status;
    if (vx_request_is_voxel_file(self->opened.request))
        vx_warn(context, "it is too large for a baseline of its voxels, so only its pixels are "
                         "checked: crop it, or raise --max-memory");
    *world = vx_keep(self->opened.world);
    return VX_OK;
}

static vx_status judge(vx_context *context, case_run *self)
{
    vx_open_item *opened = &self->opened;
    vx_check *check = &self->check;
    VX_TRY(vx_item_digest(context, opened, NULL));
    VX_TRY(vx_item_load(context, opened));
    const vx_world *world;
    VX_TRY(hold_world(context, self, &world));
    const vx_capture_source source = {opened->request, world, &opened->of_world,
                                      vx_request_is_voxel_file(opened->request) && !world->pages};
    vx_status captured = vx_capture_case(context, &source, &check->now, &(vx_costs){0});
    vx_drop(world);
    VX_TRY(captured);
    check->tolerance = self->suite->options.tolerance;
    vx_status status = vx_check_run(context, check);
    if (status != VX_INVALID || !may_replace_damaged(self))
        return status;
    vx_baseline_free(&check->before);
    vx_verdict_free(&check->verdict);
    check->verdict.status = VX_CASE_MISSING;
    return vx_verdict_add_line(context, &check->verdict, "%s", context->error.detail);
}

static vx_status write_outdated_files(vx_context *context, const case_run *self)
{
    for (size_t file = 0; file < VX_BASELINE_FILES; file++)
        if (self->check.outdated[file])
            VX_TRY(vx_file_write(context, self->paths[file],
                                 vx_buffer_bytes(&self->check.now.files[file]), VX_CACHED));
    return VX_OK;
}

static vx_status keep_result(vx_context *context, case_run *self)
{
    vx_check *check = &self->check;
    vx_case *subject = self->subject;
    const vx_suite_options *options = &self->suite->options;
    VX_TRY(vx_case_begin(context, subject, check->verdict.status));
    vx_case_result *result = subject->result;
    result->verdict = check->verdict;
    check->verdict = (vx_verdict){0};
    if (result->verdict.status == VX_CASE_PASSED)
        return VX_OK;
    subject->resolved = options->update;
    if (!has_any_baseline(self)) {
        result->signature = vx_capture_signature(&check->now);
        if (options->update) /* The message says that there is no baseline, and now there is. */
            vx_buffer_free(&result->verdict.message);
    }
    if (!options->report)
        return VX_OK;
    return vx_pictures_write(context, options->report, subject->item->name, check,
                             &result->pictures);
}

static vx_status conclude(vx_context *context, case_run *self)
{
    const vx_verdict *verdict = &self->check.verdict;
    bool passed = verdict->status == VX_CASE_PASSED;
    if (!passed || verdict->difference.pixels > 0 || verdict->difference.color_delta > 0)
        VX_TRY(keep_result(context, self));
    self->subject->lacks_voxels = passed && self->check.outdated[VX_VOXELS_FILE];
    return self->suite->options.update ? write_outdated_files(context, self) : VX_OK;
}

static vx_status run(vx_context *context, case_run *self)
{
    VX_TRY(open_baseline(context, self));
    vx_status status =
        vx_item_open(context, self->suite->loader, self->subject->item, &self->opened);
    self->subject->skipped = is_foreign_json(context, self);
    if (self->subject->skipped)
        return VX_OK;
    if (status == VX_OK)
        status = judge(context, self);
    self->subject->skipped = !self->check.files[VX_COLOR_FILE].present &&
                             vx_item_is_stray(context, self->subject->item, status);
    if (self->subject->skipped)
        return VX_OK;
    VX_TRY(status);
    return conclude(context, self);
}

vx_status vx_case_run(vx_context *context, const vx_suite *suite, vx_case *self)
{
    case_run work = {.suite = suite, .subject = self};
    vx_status status = run(context, &work);
    if (status != VX_OK)
        vx_case_reset(self);
    vx_check_free(&work.check);
    for (size_t file = 0; file < VX_BASELINE_FILES; file++)
        vx_input_close(&work.stored[file]);
    vx_item_close(&work.opened);
    return status;
}
