#include "server/snapshot/trial.h"

#include <fcntl.h>

#include "render/base/memory.h"
#include "server/base/path.h"
#include "server/base/problem.h"

typedef struct trial {
    vx_suite *suite;
    vx_case *subject;
    vx_open_item opened;
    char paths[VX_BASELINE_FILES][PATH_MAX];
    vx_input stored[VX_BASELINE_FILES];
    vx_check check;
} trial;

void vx_trial_forget(vx_case *self)
{
    if (self->verdict)
        vx_verdict_free(self->verdict);
    vx_free(self->verdict);
    *self = (vx_case){.item = self->item};
}

vx_status vx_trial_begin(vx_context *context, vx_case *self, vx_case_status status)
{
    vx_trial_forget(self);
    self->verdict = vx_alloc(context, 1, sizeof *self->verdict);
    if (!self->verdict)
        return VX_NO_MEMORY;
    *self->verdict = (vx_verdict){.status = status};
    return VX_OK;
}

vx_status vx_trial_fail(vx_context *context, vx_case *self)
{
    vx_problem problem;
    const char *line = vx_problem_line(&problem, &context->error);
    VX_TRY(vx_trial_begin(context, self, VX_CASE_ERROR));
    return vx_verdict_say(context, self->verdict, "%s", line);
}

static vx_status open_baseline(vx_context *context, trial *self)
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

/* A file that has a baseline was a request once, and must not drop out. */
static bool is_foreign_json(const vx_context *context, const trial *self)
{
    const vx_baseline_file *files = self->check.files;
    return !files[VX_COLOR_FILE].present && !files[VX_DEPTH_FILE].present &&
           vx_item_is_foreign(context, &self->opened, self->subject->item);
}

/* A pointer stands for a sound baseline that is elsewhere, so an update must not pass over it. */
static bool may_replace_damaged(const trial *self)
{
    const vx_baseline_file *files = self->check.files;
    return self->suite->options.update && !vx_is_lfs_pointer(files[VX_COLOR_FILE].bytes) &&
           !vx_is_lfs_pointer(files[VX_DEPTH_FILE].bytes);
}

static vx_status judge(vx_context *context, trial *self)
{
    vx_open_item *opened = &self->opened;
    vx_check *check = &self->check;
    VX_TRY(vx_item_digest(context, opened, NULL));
    VX_TRY(vx_item_load(context, opened));
    VX_TRY(vx_capture_case(context, opened->request, opened->world, &opened->of_world, &check->now,
                           &(vx_costs){0}));
    check->tolerance = self->suite->options.tolerance;
    vx_status status = vx_check_run(context, check);
    if (status != VX_INVALID || !may_replace_damaged(self))
        return status;
    vx_baseline_free(&check->before);
    check->verdict.status = VX_CASE_MISSING;
    return vx_verdict_say(context, &check->verdict, "%s", context->error.detail);
}

static vx_status conclude(vx_context *context, trial *self)
{
    vx_check *check = &self->check;
    vx_case *subject = self->subject;
    bool passed = check->verdict.status == VX_CASE_PASSED;
    if (passed && check->verdict.difference.pixels == 0 &&
        check->verdict.difference.color_delta == 0)
        return VX_OK;
    VX_TRY(vx_trial_begin(context, subject, check->verdict.status));
    *subject->verdict = check->verdict;
    check->verdict = (vx_verdict){0};
    if (passed)
        return VX_OK;
    if (self->suite->options.update && subject->verdict->status == VX_CASE_MISSING &&
        !(check->files[VX_COLOR_FILE].present && check->files[VX_DEPTH_FILE].present))
        vx_buffer_free(&subject->verdict->words); /* they say what will no longer be so */
    if (self->suite->options.report)
        VX_TRY(vx_album_add(context, &self->suite->album, check, &subject->pictures));
    subject->settled = self->suite->options.update;
    for (size_t file = 0; file < VX_BASELINE_FILES && subject->settled; file++)
        if (check->outdated[file])
            VX_TRY(vx_file_write(context, self->paths[file],
                                 vx_buffer_bytes(&check->now.files[file]), VX_CACHED));
    return VX_OK;
}

static vx_status run(vx_context *context, trial *self)
{
    VX_TRY(open_baseline(context, self));
    vx_status status =
        vx_item_open(context, self->suite->loader, self->subject->item, &self->opened);
    self->subject->passed_over = is_foreign_json(context, self);
    if (self->subject->passed_over)
        return VX_OK;
    if (status == VX_OK)
        status = judge(context, self);
    self->subject->passed_over = !self->check.files[VX_COLOR_FILE].present &&
                                 vx_item_is_stray(context, self->subject->item, status);
    if (self->subject->passed_over)
        return VX_OK;
    VX_TRY(status);
    return conclude(context, self);
}

vx_status vx_trial_run(vx_context *context, vx_suite *suite, vx_case *self)
{
    trial work = {.suite = suite, .subject = self};
    vx_status status = run(context, &work);
    if (status != VX_OK)
        vx_trial_forget(self);
    vx_check_free(&work.check);
    for (size_t file = 0; file < VX_BASELINE_FILES; file++)
        vx_input_close(&work.stored[file]);
    vx_item_close(&work.opened);
    return status;
}
