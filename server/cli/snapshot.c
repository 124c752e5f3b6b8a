/* `voxshot snapshot` checks a folder of cases against their baselines. */
#include <stdio.h>

#include "server/base/clock.h"
#include "server/base/text.h"
#include "server/cli/runner.h"
#include "server/items/progress_bar.h"
#include "server/snapshot/report.h"
#include "server/snapshot/run.h"

static vx_status append_override(vx_context *context, vx_buffer *command, vx_override override)
{
    vx_buffer pair = {0};
    vx_status status = vx_buffer_printf(context, &pair, "%s=%s", override.path, override.value);
    if (status == VX_OK)
        status = vx_append_argument(context, command, "--set", (const char *)pair.data);
    vx_buffer_free(&pair);
    return status;
}

/* Writes the command that updates the baselines, with every flag of this run that affects a
 * pixel. */
static vx_status format_update_command(vx_context *context, const vx_arguments *arguments,
                                       vx_buffer *command)
{
    const char *folder = arguments->inputs[0];
    char path[PATH_MAX];
    VX_TRY(vx_path_print(context, path, "%s%s", folder[0] == '-' ? "./" : "", folder));
    VX_TRY(vx_buffer_printf(context, command, "voxshot snapshot"));
    VX_TRY(vx_append_argument(context, command, NULL, path));
    if (arguments->template_path)
        VX_TRY(vx_append_argument(context, command, "--template", arguments->template_path));
    if (arguments->settings.data)
        VX_TRY(vx_append_argument(context, command, "--data", arguments->settings.data));
    for (size_t i = 0; i < arguments->override_count; i++)
        VX_TRY(append_override(context, command, arguments->overrides[i]));
    return vx_buffer_printf(context, command, " --update");
}

static vx_status run(vx_context *context, const vx_arguments *arguments, vx_runner *runner,
                     vx_suite *suite)
{
    double began = vx_seconds();
    VX_TRY(vx_runner_open(context, arguments, runner));
    VX_TRY(vx_suite_run(context, runner->pool, suite));
    VX_TRY(vx_report_print(context, suite, stdout));
    printf(", in %s\n", vx_duration_of(vx_seconds() - began).text);
    fflush(stdout);
    const char *report = suite->options.report;
    if (!report)
        return VX_OK;
    VX_TRY(vx_report_write(context, suite));
    vx_print_page_path(stdout, "report: ", report);
    return VX_OK;
}

vx_exit vx_command_snapshot(vx_context *context, const vx_arguments *arguments)
{
    vx_runner runner = {0};
    vx_buffer command = {0};
    vx_status status = format_update_command(context, arguments, &command);
    vx_suite suite = {.folder = arguments->inputs[0],
                      .options = arguments->suite,
                      .loader = &runner.loader,
                      .update_command = (const char *)command.data};
    if (status == VX_OK)
        status = run(context, arguments, &runner, &suite);
    bool failed = vx_suite_awaiting_update(&suite) > 0 || suite.counts[VX_CASE_ERROR] > 0;

    vx_runner_close(&runner);
    vx_suite_free(&suite);
    vx_buffer_free(&command);
    if (status != VX_OK)
        return vx_print_error(context, NULL);
    return failed ? VX_EXIT_SOME_FAILED : VX_EXIT_DONE;
}
