#include "server/snapshot/run.h"

#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "render/base/memory.h"
#include "server/base/text.h"
#include "server/items/walk.h"
#include "server/items/work_list.h"
#include "server/pages/page.h"
#include "server/request/accents.h"
#include "server/snapshot/case.h"
#include "server/snapshot/obsolete.h"
#include "server/snapshot/rename.h"
#include "server/snapshot/summary.h"

/* A filter that is the name of a case chooses that case only. */
static bool filter_chooses(const vx_suite *suite, const char *filter, const char *name)
{
    if (vx_item_index_has(&suite->index, filter))
        return strcmp(name, filter) == 0;
    return strstr(name, filter) || fnmatch(filter, name, 0) == 0;
}

static bool is_chosen(const vx_suite *suite, const char *name)
{
    for (size_t i = 0; i < suite->options.filter_count; i++)
        if (filter_chooses(suite, suite->options.filters[i], name))
            return true;
    return suite->options.filter_count == 0;
}

static bool chooses_any(const vx_suite *suite, const char *filter, const vx_items *items)
{
    for (size_t i = 0; i < items->count; i++)
        if (filter_chooses(suite, filter, items->all[i].name))
            return true;
    return false;
}

static vx_status refuse_empty_suite(vx_context *context, const vx_suite *suite, const char *filter)
{
    if (filter)
        return vx_fail(context, VX_INVALID,
                       "--filter %s leaves no case of %s: give a case's path below that folder, a "
                       "part of one, or a pattern such as 'town/*.json'%s",
                       filter, suite->folder, vx_is_ascii(filter) ? "" : "; " VX_ACCENT_ADVICE);
    return vx_fail(context, VX_INVALID, "%s has no case: put requests or voxel files below it",
                   suite->folder);
}

static vx_status find_cases(vx_context *context, vx_suite *suite)
{
    struct stat facts;
    if (stat(suite->folder, &facts) != 0)
        return vx_fail_system(context, "open", suite->folder);
    VX_TRY(vx_walk(context, &suite->items, suite->folder, suite->options.report));
    if (suite->items.count == 0)
        return refuse_empty_suite(context, suite, NULL);
    if (!suite->items.all[0].discovered)
        return vx_fail(context, VX_INVALID,
                       "%s is one case, but snapshot takes a folder of cases: give the folder that "
                       "holds it, and choose it with --filter",
                       suite->folder);
    VX_TRY(vx_items_index(context, &suite->items, &suite->index));
    VX_TRY(vx_obsolete_find(context, suite));
    suite->cases =
        vx_alloc_zeroed(context, suite->items.count + suite->obsolete.count, sizeof(vx_case));
    return suite->cases ? VX_OK : VX_NO_MEMORY;
}

/* Fails before any work is done. In a container the usual cause is the wrong user. */
static vx_status check_writable(vx_context *context, const char *folder)
{
    vx_status status = vx_make_folders(context, folder);
    if (status == VX_OK && access(folder, W_OK) != 0)
        status = vx_fail_system(context, "write to", folder);
    if (status != VX_OK && errno == EACCES) {
        const vx_error cause = context->error;
        return vx_fail(context, VX_IO,
                       "%s (in a container, run as the folder's owner: docker run --user "
                       "\"$(id -u):$(id -g)\" ...)",
                       cause.detail);
    }
    return status;
}

static vx_status prepare_outputs(vx_context *context, vx_suite *suite)
{
    if (suite->options.update) {
        char folder[PATH_MAX];
        VX_TRY(vx_path_print(context, folder, "%s/" VX_BASELINE_FOLDER, suite->folder));
        VX_TRY(check_writable(context, access(folder, F_OK) == 0 ? folder : suite->folder));
    }
    if (!suite->options.report)
        return VX_OK;
    VX_TRY(vx_page_check_replaceable(context, suite->options.report, VX_REPORT_PAGE,
                                     "give --report another folder"));
    VX_TRY(vx_summary_check_replaceable(context, suite->options.report));
    VX_TRY(check_writable(context, suite->options.report));
    return vx_pictures_clear(context, suite->options.report);
}

typedef struct suite_run {
    vx_suite *suite;
    vx_progress_bar progress;
} suite_run;

static vx_status run_case(vx_context *context, void *argument, size_t index)
{
    vx_suite *suite = ((suite_run *)argument)->suite;
    return vx_case_run(context, suite, &suite->cases[index]);
}

static vx_status count_case(vx_context *context, suite_run *self, vx_case *done, vx_status status)
{
    if (status != VX_OK) {
        VX_TRY(vx_case_fail(context, done));
        vx_progress_bar_say(&self->progress, done->item->name, "",
                            vx_verdict_message(vx_case_verdict(done)));
    }
    if (!done->skipped) {
        self->suite->counts[vx_case_verdict(done)->status]++;
        self->suite->resolved[vx_case_verdict(done)->status] += done->resolved;
    }
    return VX_OK;
}

static vx_status finish_case(vx_context *context, void *argument, size_t index, vx_status status)
{
    suite_run *self = argument;
    vx_case *done = &self->suite->cases[index];
    if (status == VX_NO_SPACE)
        return status;
    for (size_t i = 0; i < context->warnings.count && status == VX_OK; i++)
        vx_progress_bar_say(&self->progress, done->item->name,
                            "warning: ", context->warnings.texts[i]);
    self->progress.done++;
    return count_case(context, self, done, status);
}

static void drop_skipped(vx_suite *suite)
{
    size_t kept = 0;
    for (size_t i = 0; i < suite->count; i++)
        if (!suite->cases[i].skipped)
            suite->cases[kept++] = suite->cases[i];
    memset(suite->cases + kept, 0, (suite->count - kept) * sizeof *suite->cases);
    suite->count = kept;
}

/* The old name of a renamed case is listed even if the filters choose only the new name. */
static vx_status add_obsolete_cases(vx_context *context, vx_suite *suite)
{
    size_t living = suite->count;
    for (size_t i = 0; i < suite->obsolete.count; i++) {
        const vx_item *item = &suite->obsolete.all[i];
        const char *new_name = NULL;
        VX_TRY(vx_find_new_name(context, suite, living, item->name, &new_name));
        if (!new_name && !is_chosen(suite, item->name))
            continue;
        vx_case *added = &suite->cases[suite->count++];
        added->item = item;
        VX_TRY(vx_case_begin(context, added, VX_CASE_OBSOLETE));
        added->result->other_name = new_name;
    }
    return VX_OK;
}

/* A mistyped filter must not go unnoticed because another filter chooses something. */
static vx_status check_filters(vx_context *context, const vx_suite *suite)
{
    for (size_t i = 0; i < suite->options.filter_count; i++) {
        const char *filter = suite->options.filters[i];
        if (!chooses_any(suite, filter, &suite->items) &&
            !chooses_any(suite, filter, &suite->obsolete))
            return refuse_empty_suite(context, suite, filter);
    }
    return VX_OK;
}

vx_status vx_suite_run(vx_context *context, vx_pool *pool, vx_suite *suite)
{
    VX_TRY(find_cases(context, suite));
    VX_TRY(check_filters(context, suite));
    VX_TRY(vx_item_loader_check(context, suite->loader, &suite->items));
    VX_TRY(prepare_outputs(context, suite));
    for (size_t i = 0; i < suite->items.count; i++)
        if (is_chosen(suite, suite->items.all[i].name))
            suite->cases[suite->count++].item = &suite->items.all[i];
    suite_run self = {suite, vx_progress_bar_start(stderr, "cases", suite->count)};
    VX_TRY(vx_work_list_run(context, pool,
                            &(vx_work_list){.count = suite->count,
                                            .run = run_case,
                                            .finish = finish_case,
                                            .argument = &self,
                                            .timeout = suite->loader->common.settings->timeout,
                                            .progress = &self.progress}));
    drop_skipped(suite);

    size_t living = suite->count;
    VX_TRY(add_obsolete_cases(context, suite));
    /* A filter may choose only obsolete baselines, to prune them. Otherwise a run that checks
     * nothing must fail. */
    const vx_suite_options *options = &suite->options;
    if (living == 0 && !(options->filter_count && options->prune && suite->count > 0))
        return refuse_empty_suite(context, suite,
                                  options->filter_count ? options->filters[0] : NULL);
    for (vx_case *each = suite->cases + living; each < suite->cases + suite->count; each++)
        VX_TRY(count_case(context, &self, each, vx_obsolete_resolve(context, suite, each)));
    return VX_OK;
}
