#include "server/cli/runner.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "server/base/json.h"
#include "server/base/path.h"
#include "server/base/text.h"
#include "server/items/progress_bar.h"

enum { KEPT_WORLDS = 64 };

static vx_status open_template(vx_context *context, const vx_arguments *arguments,
                               vx_runner *runner)
{
    const char *path = arguments->template_path;
    VX_TRY(vx_local_open(context, &arguments->settings, path, &runner->template_file));
    if (!vx_json_is_likely(runner->template_file.input.bytes))
        return vx_fail(context, VX_INVALID, "--template needs a JSON request, and %s is none",
                       path);
    runner->loader.pattern = &runner->template_file;
    return VX_OK;
}

vx_status vx_runner_open(vx_context *context, const vx_arguments *arguments, vx_runner *runner)
{
    const vx_settings *settings = &arguments->settings;
    runner->loader.common = (vx_request_desc){.settings = settings,
                                              .overrides = arguments->overrides,
                                              .override_count = arguments->override_count};
    if (arguments->template_path)
        VX_TRY(open_template(context, arguments, runner));
    runner->loader.worlds = vx_cache_new(context, KEPT_WORLDS);
    if (!runner->loader.worlds)
        return VX_NO_MEMORY;
    VX_TRY(vx_pool_new(context, &(vx_pool_options){settings->workers, 1, settings->isa},
                       &runner->pool));
    vx_pool_add_cache(runner->pool, runner->loader.worlds);
    return VX_OK;
}

void vx_runner_close(vx_runner *runner)
{
    vx_pool_free(runner->pool);
    vx_drop(runner->loader.worlds);
    vx_item_loader_free(&runner->loader);
    vx_local_close(&runner->template_file);
}

static bool is_meant_as_file(const char *output)
{
    static const char *const extensions[] = {".png", ".html", ".tar", ".zip", ".mbtiles"};
    for (size_t i = 0; i < VX_COUNT(extensions); i++)
        if (vx_has_extension(output, extensions[i]))
            return access(output, F_OK) != 0;
    return strcmp(output, "-") == 0;
}

vx_status vx_check_output_folder(vx_context *context, const vx_arguments *arguments,
                                 vx_page_kind kind)
{
    const char *output = arguments->output;
    if (is_meant_as_file(output))
        return vx_fail(context, VX_INVALID,
                       "--output must be a folder (for one of this name, write %s/); voxshot "
                       "render makes a single picture",
                       output);
    if (arguments->force)
        return VX_OK;
    return vx_page_check_replaceable(context, output, kind,
                                     "choose another folder, or let --force replace it");
}

void vx_print_page_path(FILE *out, const char *before, const char *folder)
{
    char line[PATH_MAX];
    fprintf(out, "%s%s%sindex.html\n", before, vx_escape(line, sizeof line, folder, VX_AS_LINE),
            folder[strlen(folder) - 1] == '/' ? "" : "/");
}

void vx_end_summary(const vx_arguments *arguments, double seconds)
{
    fprintf(stderr, ", in %s", vx_duration_of(seconds).text);
    if (arguments->shard.count)
        fprintf(stderr, " (shard %zu/%zu)\n", arguments->shard.index, arguments->shard.count);
    else
        vx_print_page_path(stderr, ": ", arguments->output);
}
