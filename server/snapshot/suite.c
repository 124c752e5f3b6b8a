#include "server/snapshot/suite.h"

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
#include "server/snapshot/obsolete.h"
#include "server/snapshot/trial.h"

vx_status vx_baseline_path(vx_context *context, const vx_suite *suite, const char *name,
                           size_t file, char path[PATH_MAX])
{
    bool has_slash = suite->folder[strlen(suite->folder) - 1] == '/';
    return vx_path_print(context, path, "%s%s" VX_BASELINE_FOLDER "/%s.%s", suite->folder,
                         has_slash ? "" : "/", name, vx_baseline_endings[file]);
}

const vx_verdict *vx_case_verdict(const vx_case *self)
{
    static const vx_verdict passed = {.status = VX_CASE_PASSED};
    return self->verdict ? self->verdict : &passed;
}

bool vx_case_awaits_update(const vx_case *self)
{
    vx_case_status status = vx_case_verdict(self)->status;
    return !self->settled && (status == VX_CASE_CHANGED || status == VX_CASE_MISSING);
}

size_t vx_suite_awaiting_update(const vx_suite *suite)
{
    return suite->tally[VX_CASE_CHANGED] - suite->settled[VX_CASE_CHANGED] +
           suite->tally[VX_CASE_MISSING] - suite->settled[VX_CASE_MISSING];
}

vx_status vx_accept_command(vx_context *context, const vx_suite *suite, const vx_case *self,
                            vx_buffer *out)
{
    VX_TRY(vx_buffer_printf(context, out, "%s", suite->update_command));
    if (self)
        return vx_append_argument(context, out, "--filter", self->item->name);
    for (size_t i = 0; i < suite->options.filter_count; i++)
        VX_TRY(vx_append_argument(context, out, "--filter", suite->options.filters[i]));
    return VX_OK;
}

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

static void choose(vx_suite *suite, const vx_items *items)
{
    for (size_t i = 0; i < items->count; i++)
        if (is_chosen(suite, items->all[i].name))
            suite->cases[suite->count++].item = &items->all[i];
}

static vx_status refuse_emptiness(vx_context *context, const vx_suite *suite, const char *filter)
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
        return refuse_emptiness(context, suite, NULL);
    if (!suite->items.all[0].discovered)
        return vx_fail(context, VX_INVALID,
                       "%s is one case, but snapshot takes a folder of cases: give the folder that "
                       "holds it, and choose it with --filter",
                       suite->folder);
    VX_TRY(vx_items_index(context, &suite->items, &suite->index));
    VX_TRY(vx_leftovers_find(context, suite));
    suite->cases =
        vx_alloc_zeroed(context, suite->items.count + suite->leftovers.count, sizeof(vx_case));
    return suite->cases ? VX_OK : VX_NO_MEMORY;
}

/* Before any work is done, and with the usual cure. */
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
    VX_TRY(check_writable(context, suite->options.report));
    return vx_album_open(context, suite->options.report, &suite->album);
}

typedef struct session {
    vx_suite *suite;
    vx_progress_bar progress;
} session;

static vx_status run_case(vx_context *context, void *argument, size_t index)
{
    vx_suite *suite = ((session *)argument)->suite;
    return vx_trial_run(context, suite, &suite->cases[index]);
}

static vx_status count_case(vx_context *context, session *self, vx_case *done, vx_status status)
{
    if (status != VX_OK) {
        VX_TRY(vx_trial_fail(context, done));
        vx_progress_bar_say(&self->progress, done->item->name, "", vx_verdict_words(done->verdict));
    }
    if (!done->passed_over) {
        self->suite->tally[vx_case_verdict(done)->status]++;
        self->suite->settled[vx_case_verdict(done)->status] += done->settled;
    }
    return VX_OK;
}

static vx_status finish_case(vx_context *context, void *argument, size_t index, vx_status status)
{
    session *self = argument;
    vx_case *done = &self->suite->cases[index];
    if (status == VX_NO_SPACE)
        return status;
    for (size_t i = 0; i < context->warnings.count && status == VX_OK; i++)
        vx_progress_bar_say(&self->progress, done->item->name,
                            "warning: ", context->warnings.texts[i]);
    self->progress.done++;
    return count_case(context, self, done, status);
}

static void drop_passed_over(vx_suite *suite)
{
    size_t kept = 0;
    for (size_t i = 0; i < suite->count; i++)
        if (!suite->cases[i].passed_over)
            suite->cases[kept++] = suite->cases[i];
    memset(suite->cases + kept, 0, (suite->count - kept) * sizeof *suite->cases);
    suite->count = kept;
}

vx_status vx_suite_run(vx_context *context, vx_pool *pool, vx_suite *suite)
{
    VX_TRY(find_cases(context, suite));
    VX_TRY(vx_item_loader_check(context, suite->loader, &suite->items));
    VX_TRY(prepare_outputs(context, suite));
    choose(suite, &suite->items);
    session self = {suite, vx_progress_bar_start(stderr, "cases", suite->count)};
    VX_TRY(vx_work_list_run(context, pool,
                            &(vx_work_list){.count = suite->count,
                                            .run = run_case,
                                            .finish = finish_case,
                                            .argument = &self,
                                            .timeout = suite->loader->common.settings->timeout,
                                            .progress = &self.progress}));
    drop_passed_over(suite);

    size_t living = suite->count;
    choose(suite, &suite->leftovers);
    /* A filter may name obsolete baselines alone, to prune them; a check of nothing must fail. */
    if (living == 0 && !(suite->options.filter_count && suite->options.prune && suite->count > 0))
        return refuse_emptiness(context, suite,
                                suite->options.filter_count ? suite->options.filters[0] : NULL);
    for (vx_case *left = suite->cases + living; left < suite->cases + suite->count; left++)
        VX_TRY(count_case(context, &self, left, vx_leftover_settle(context, suite, left)));
    return VX_OK;
}

void vx_suite_free(vx_suite *suite)
{
    for (size_t i = 0; i < suite->count; i++)
        vx_trial_forget(&suite->cases[i]);
    vx_free(suite->cases);
    vx_free(suite->index.sorted);
    vx_items_free(&suite->items);
    vx_items_free(&suite->leftovers);
    vx_album_close(&suite->album);
}
