/* `voxshot tiles` renders a world into a folder of map tiles. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "server/base/clock.h"
#include "server/base/path.h"
#include "server/base/text.h"
#include "server/cli/runner.h"
#include "server/tiles/folder.h"
#include "server/tiles/map_scene.h"

typedef struct map {
    const vx_arguments *arguments;
    const vx_map_view *view;
    vx_runner runner;
    vx_open_item opened;
    vx_map_scene map_scene;
    vx_tile_plan plan;
    vx_tile_folder folder;
    vx_tile_counts counts;
} map;

static vx_status check_options(vx_context *context, map *self)
{
    const vx_arguments *arguments = self->arguments;
    int exponent;
    if (frexp(arguments->scale, &exponent) != 0.5)
        return vx_fail(context, VX_INVALID,
                       "--scale must be a power of two, since each zoom doubles it: use %g or %g",
                       ldexp(0.5, exponent), ldexp(1, exponent));
    VX_TRY(vx_check_output_folder(context, arguments, VX_MAP_PAGE));
    VX_TRY(vx_map_view_find(context, arguments->view, &self->view));
    return vx_map_scene_check(context, arguments->overrides, arguments->override_count);
}

static unsigned deepest_zoom(const vx_pyramid *pyramid, double scale)
{
    int zoom = (int)pyramid->max_zoom + ilogb(scale / VX_FINEST_SCALE);
    return zoom > 0 ? (unsigned)zoom : 0;
}

static vx_status load(vx_context *context, void *argument)
{
    map *self = argument;
    const vx_item item = {.name = self->folder.title, .path = self->arguments->inputs[0]};
    vx_digest of_files;
    VX_TRY(vx_item_open(context, &self->runner.loader, &item, &self->opened));
    VX_TRY(vx_item_digest(context, &self->opened, &of_files));
    self->folder.digest = vx_digest_with(&of_files, self->view->name);
    VX_TRY(vx_item_load(context, &self->opened));
    VX_TRY(vx_map_scene_open(context, self->opened.request, self->opened.world, self->view,
                             &self->map_scene));
    if (vx_bounds_are_empty(self->map_scene.pyramid.bounds))
        vx_warn(context, "the map is empty: the scene has no visible voxel and no actor");
    self->plan =
        (vx_tile_plan){.pyramid = &self->map_scene.pyramid,
                       .max_zoom = deepest_zoom(&self->map_scene.pyramid, self->arguments->scale),
                       .shard = self->arguments->shard};
    return vx_tile_plan_make(context, &self->plan);
}

static vx_status run(vx_context *context, map *self)
{
    const vx_arguments *arguments = self->arguments;
    VX_TRY(check_options(context, self));
    VX_TRY(vx_runner_open(context, arguments, &self->runner));
    vx_pool *pool = self->runner.pool;
    vx_job loading = {.run = load, .argument = self, .timeout = arguments->settings.timeout};
    vx_pool_submit(pool, &loading);
    vx_status status = vx_pool_wait(context, pool, &loading);
    vx_print_warnings(context, arguments->inputs[0]);
    if (status != VX_OK) {
        vx_explain(context, "%s", arguments->inputs[0]);
        return status;
    }
    VX_TRY(vx_ledger_open(context, arguments->output, "tiles", arguments->shard,
                          &self->folder.ledger));
    return vx_tile_folder_update(context, pool, &self->folder, &self->counts);
}

vx_exit vx_command_tiles(vx_context *context, const vx_arguments *arguments)
{
    double began = vx_seconds();
    char title[NAME_MAX + 1] = "Map";
    if (strcmp(arguments->inputs[0], "-") != 0)
        vx_own_name(arguments->inputs[0], title);
    map self = {.arguments = arguments};
    self.folder = (vx_tile_folder){.path = arguments->output,
                                   .title = title,
                                   .plan = &self.plan,
                                   .force = arguments->force,
                                   .timeout = arguments->settings.timeout};
    vx_status status = run(context, &self);
    if (status == VX_OK) {
        const vx_tile_counts *counts = &self.counts;
        size_t tiles = counts->written + counts->unchanged;
        fprintf(stderr, "%zu tile%s down to zoom %u: %zu written, %zu unchanged, %zu removed",
                tiles, vx_plural(tiles), self.plan.max_zoom, counts->written, counts->unchanged,
                counts->removed);
        if (counts->redrawn)
            fprintf(stderr, " (%zu drawn again to compare)", counts->redrawn);
        vx_end_summary(arguments, vx_seconds() - began);
    }

    vx_ledger_free(self.folder.ledger);
    vx_tile_plan_free(&self.plan);
    vx_map_scene_close(&self.map_scene);
    vx_item_close(&self.opened);
    vx_runner_close(&self.runner);
    return status == VX_OK ? VX_EXIT_DONE : vx_print_error(context, NULL);
}
