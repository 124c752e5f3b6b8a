/* `voxshot tiles` renders a world into a folder of map tiles. `voxshot map` does so for each of its
 * dimensions and views, under one page. With --watch, both repeat that until they are stopped. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "server/base/clock.h"
#include "server/base/text.h"
#include "server/cli/runner.h"
#include "server/tiles/map_scene.h"
#include "server/tiles/run.h"

static atomic_bool stop_asked;

/* The first signal lets the tiles that are under way finish, and a second does not wait. */
static void ask_to_stop(int received)
{
    if (atomic_exchange(&stop_asked, true))
        vx_exit_by_signal(received);
}

static vx_status read_views(vx_context *context, const vx_arguments *arguments,
                            vx_map_options *options)
{
    for (const char *rest = arguments->view; *(rest += strspn(rest, ", "));) {
        char name[64];
        size_t length = options->is_site ? strcspn(rest, ", ") : strlen(rest);
        snprintf(name, sizeof name, "%.*s", (int)length, rest);
        rest += length;
        vx_map_view view;
        VX_TRY(vx_map_view_find(context, name, arguments->direction, &view));
        bool is_new = true;
        for (size_t i = 0; i < options->view_count; i++)
            is_new &= strcmp(options->views[i].name, view.name) != 0;
        if (is_new)
            options->views[options->view_count++] = view;
    }
    if (options->view_count == 0)
        return vx_fail(context, VX_INVALID, "no view is named: use top or isometric");
    if (arguments->direction && options->view_count == 1 && !options->views[0].direction)
        return vx_fail(context, VX_INVALID,
                       "--direction is for --view isometric: from the top, north is always up");
    return VX_OK;
}

/* Takes the tiles' format from --files, and refuses the keys that a map decides for itself. */
static vx_status read_overrides(vx_context *context, const vx_arguments *arguments,
                                vx_map_options *options)
{
    static const char stem[] = "color";
    options->format = VX_PNG_TILES;
    for (size_t i = 0; i < arguments->override_count; i++) {
        const vx_override *given = &arguments->overrides[i];
        if (strcmp(vx_full_path(given->path), "output.files") != 0) {
            VX_TRY(vx_map_scene_check(context, given, 1));
            continue;
        }
        const bool is_color = strncmp(given->value, stem, strlen(stem)) == 0;
        options->format = is_color ? vx_tile_format_of(given->value + strlen(stem)) : NULL;
        if (!options->format)
            return vx_fail(
                context, VX_INVALID,
                "--files %.60s does not apply to tiles: name one of color.png, color.jpg "
                "and color.webp",
                given->value);
    }
    return VX_OK;
}

static vx_status check_options(vx_context *context, const vx_arguments *arguments,
                               vx_map_options *options)
{
    int exponent;
    if (frexp(arguments->scale, &exponent) != 0.5)
        return vx_fail(context, VX_INVALID,
                       "--scale must be a power of two, since each zoom doubles it: use %g or %g",
                       ldexp(0.5, exponent), ldexp(1, exponent));
    if (strcmp(options->input, "-") == 0 && (options->is_site || arguments->watch > 0))
        return vx_fail(context, VX_INVALID,
                       "%s reads its input more than once, so give a path instead of -",
                       options->is_site ? "map" : "--watch");
    if (arguments->dimensions && !arguments->dimensions[strspn(arguments->dimensions, ", ")])
        return vx_fail(context, VX_INVALID, "--dimensions names no dimension");
    VX_TRY(vx_check_output_folder(context, arguments, VX_MAP_PAGE));
    VX_TRY(read_views(context, arguments, options));
    return read_overrides(context, arguments, options);
}

static void print_report(const vx_arguments *arguments, const vx_map_report *report, double seconds)
{
    const vx_tile_counts *counts = &report->counts;
    size_t tiles = counts->written + counts->unchanged;
    fprintf(stderr, "%zu tile%s down to zoom %u: %zu written, %zu unchanged, %zu removed", tiles,
            vx_plural(tiles), report->max_zoom, counts->written, counts->unchanged,
            counts->removed);
    if (counts->moved)
        fprintf(stderr, " (%zu moved)", counts->moved);
    if (counts->compared)
        fprintf(stderr, " (%zu drawn again to compare)", counts->compared);
    vx_end_summary(arguments, seconds);
    if (arguments->json) {
        printf("{\"drawn\":%zu,\"written\":%zu,\"removed\":%zu,\"unchanged\":%zu}\n", counts->drawn,
               counts->written, counts->removed, counts->unchanged);
        fflush(stdout);
    }
}

/* While watching, a run that finds nothing to do prints nothing, and repeats no warning. */
static vx_status run_once(vx_context *context, const vx_arguments *arguments, vx_runner *runner,
                          const vx_map_options *options, bool is_first)
{
    double began = vx_seconds();
    const vx_warnings earlier = context->warnings;
    context->warnings = (vx_warnings){0};
    vx_map_report report;
    vx_status status = vx_map_run(context, runner->pool, runner->loader.worlds, options, &report);
    if (memcmp(&earlier, &context->warnings, sizeof earlier) != 0)
        vx_print_warnings(context, options->input);
    const vx_tile_counts *counts = &report.counts;
    if (status == VX_OK && (is_first || counts->drawn || counts->removed || counts->moved))
        print_report(arguments, &report, vx_seconds() - began);
    return status;
}

static void pause_for(double seconds)
{
    for (double end = vx_seconds() + seconds; !stop_asked && vx_seconds() < end;)
        nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
}

/* Only the first run's failure ends the watch. A later one may be a file caught in mid-save. */
static vx_status watch(vx_context *context, const vx_arguments *arguments, vx_runner *runner,
                       vx_map_options options)
{
    vx_on_stop_signals(ask_to_stop);
    options.stop = &stop_asked;
    vx_status status = run_once(context, arguments, runner, &options, true);
    if (status != VX_OK && !stop_asked)
        return status;
    options.force = false;
    for (pause_for(arguments->watch); !stop_asked; pause_for(arguments->watch))
        if (run_once(context, arguments, runner, &options, false) != VX_OK && !stop_asked)
            vx_print_error(context, NULL);
    return VX_OK;
}

static vx_exit run_command(vx_context *context, const vx_arguments *arguments, bool is_site)
{
    vx_map_options options = {.settings = &arguments->settings,
                              .overrides = arguments->overrides,
                              .override_count = arguments->override_count,
                              .input = arguments->inputs[0],
                              .output = arguments->output,
                              .is_site = is_site,
                              .dimensions = arguments->dimensions,
                              .markers = arguments->markers,
                              .players = arguments->players,
                              .force = arguments->force,
                              .scale = arguments->scale,
                              .shard = arguments->shard};
    vx_runner runner = {0};
    vx_status status = check_options(context, arguments, &options);
    if (status == VX_OK)
        status = vx_runner_open(context, arguments, &runner);
    if (status == VX_OK)
        status = arguments->watch > 0 ? watch(context, arguments, &runner, options)
                                      : run_once(context, arguments, &runner, &options, true);
    vx_runner_close(&runner);
    return status == VX_OK ? VX_EXIT_DONE : vx_print_error(context, NULL);
}

vx_exit vx_command_tiles(vx_context *context, const vx_arguments *arguments)
{
    return run_command(context, arguments, false);
}

vx_exit vx_command_map(vx_context *context, const vx_arguments *arguments)
{
    return run_command(context, arguments, true);
}
