#include "server/cli/single.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "render/base/memory.h"
#include "server/base/clock.h"
#include "server/frame/local.h"
#include "server/pool/pool.h"

#define QUIET_SECONDS 0.5 /* A job that is quicker shows no progress. */
#define SECONDS_BETWEEN_LINES 0.1
#define CLEAR_LINE "\r\033[K"

typedef struct work {
    const vx_single *single;
    vx_request *request;
    const vx_warnings *warnings; /* from reading the request */
    _Atomic double next_line;
    atomic_bool line_shown;
} work;

/* The world is never freed, because freeing a large one takes far longer than exiting. */
static const vx_world *world_until_exit;

static void show_progress(void *argument, const char *what, size_t done, size_t total)
{
    work *job = argument;
    double now = vx_seconds(), due = atomic_load(&job->next_line);
    if (now < due || total == 0 ||
        !atomic_compare_exchange_strong(&job->next_line, &due, now + SECONDS_BETWEEN_LINES))
        return;
    atomic_store(&job->line_shown, true);
    fprintf(stderr, CLEAR_LINE "%s: %zu of %zu (%zu%%)\r", what, done, total, 100 * done / total);
}

static void clear_progress(work *job)
{
    if (atomic_exchange(&job->line_shown, false))
        fputs(CLEAR_LINE, stderr);
}

static vx_status run(vx_context *context, void *argument)
{
    work *job = argument;
    context->warnings = *job->warnings;
    vx_drop(world_until_exit); /* An attempt that ran short of memory may have left one. */
    VX_TRY(vx_request_world(context, job->request, &world_until_exit));
    clear_progress(job);
    return job->single->run(context, job->single->owner, job->request, world_until_exit);
}

static vx_status run_on_pool(vx_context *context, const vx_settings *settings, work *job)
{
    vx_pool *pool;
    VX_TRY(vx_pool_new(context, &(vx_pool_options){settings->workers, 1, settings->isa}, &pool));
    vx_job submitted = {.run = run,
                        .progress = isatty(STDERR_FILENO) ? show_progress : NULL,
                        .argument = job,
                        .timeout = settings->timeout};
    vx_pool_submit(pool, &submitted);
    vx_status status = vx_pool_wait(context, pool, &submitted);
    vx_pool_free(pool);
    clear_progress(job);
    return status;
}

vx_exit vx_run_single(vx_context *context, const vx_arguments *arguments, const vx_single *single)
{
    const char *path = arguments->inputs[0];
    vx_local local = {0};
    if (vx_local_open(context, &arguments->settings, path, &local) != VX_OK)
        return vx_print_error(context, NULL);
    vx_mistakes mistakes = {0};
    vx_request_desc desc = {.settings = &arguments->settings,
                            .defaults = &(vx_override){"files", single->files},
                            .default_count = single->files != NULL,
                            .input = &local.input,
                            .source = local.source,
                            .overrides = arguments->overrides,
                            .override_count = arguments->override_count,
                            .roof = single->roof,
                            .mistakes = &mistakes};
    work job = {.single = single,
                .warnings = &context->warnings,
                .next_line = vx_seconds() + QUIET_SECONDS};
    vx_status status = vx_request_read(context, &desc, &job.request);
    if (status == VX_OK && single->check)
        status = single->check(context, single->owner, job.request);
    if (status == VX_OK)
        status = run_on_pool(context, &arguments->settings, &job);
    vx_request_free(job.request);
    vx_local_close(&local);

    const char *subject = strcmp(path, "-") == 0 ? NULL : path;
    vx_print_warnings(context, subject);
    const vx_exit code = status == VX_OK ? VX_EXIT_DONE : vx_print_error(context, subject);
    for (size_t i = 1; i < mistakes.count; i++) {
        context->error = mistakes.items[i];
        vx_print_error(context, subject);
    }
    vx_free(mistakes.items);
    return code;
}
