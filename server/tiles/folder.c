#include "server/tiles/folder.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "server/items/work_list.h"
#include "server/tiles/convert.h"
#include "server/tiles/rearrange.h"
#include "server/tiles/refresh.h"

typedef struct run {
    const vx_folder_update *update;
    vx_tile_folder folder;
    vx_tile_result *results; /* one for each tile of the plan */
    uint32_t *tasks;         /* the indices of the tiles of the pass that is under way */
    vx_tile_counts *counts;
    vx_progress_bar progress;
    char lossless[PATH_MAX];
    vx_context *caller; /* It collects the warnings. */
} run;

static vx_status refresh_tile(vx_context *context, void *argument, size_t task)
{
    run *self = argument;
    return vx_tile_refresh(context, &self->folder, self->tasks[task], self->results);
}

static vx_status count_tile(vx_context *context, void *argument, size_t task, vx_status status)
{
    run *self = argument;
    VX_TRY(status);
    for (size_t i = 0; i < context->warnings.count; i++)
        vx_warn(self->caller, "%s", context->warnings.texts[i]);
    vx_tile_result result = self->results[self->tasks[task]];
    bool is_unchanged = result.content && result.change == VX_TILE_KEPT;
    self->counts->drawn += result.was_drawn;
    self->counts->written += result.change == VX_TILE_WRITTEN;
    self->counts->removed += result.change == VX_TILE_REMOVED;
    self->counts->unchanged += is_unchanged;
    self->counts->compared += is_unchanged && result.was_drawn;
    self->progress.skipped += !result.was_drawn;
    self->progress.done++;
    if (self->update->stop && *self->update->stop)
        return vx_fail(context, VX_CANCELLED, "the run was stopped");
    return VX_OK;
}

/* Refreshes the tiles of one source. Those that come from their children go zoom by zoom. */
static vx_status run_pass(vx_context *context, vx_pool *pool, run *self, vx_tile_source source,
                          unsigned zoom)
{
    const vx_tile_plan *plan = self->folder.plan;
    vx_work_list pass = {.run = refresh_tile,
                         .finish = count_tile,
                         .argument = self,
                         .timeout = self->update->timeout,
                         .progress = &self->progress};
    for (size_t i = plan->begin; i < plan->end; i++)
        if ((source == VX_FROM_WORLD || plan->tiles[i].tile.z == zoom) &&
            vx_tile_plan_source(plan, i) == source)
            self->tasks[pass.count++] = (uint32_t)i;
    return pass.count ? vx_work_list_run(context, pool, &pass) : VX_OK;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

/* Removes what a run in another format has left: its tiles, and their hidden originals. */
static vx_status return_to_png(vx_context *context, run *self)
{
    enum { OPEN_FOLDERS = 8 };
    VX_TRY(
        vx_tiles_keep_format(context, &self->folder, VX_PNG_TILES, NULL, &self->counts->removed));
    return nftw(self->lossless, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0
               ? VX_OK
               : vx_fail_system(context, "remove", self->lossless);
}

static vx_status run_steps(vx_context *context, vx_pool *pool, run *self)
{
    const vx_tile_plan *plan = self->folder.plan;
    const bool is_paged = plan->pyramid->frame.world->pages, is_alone = plan->shard.count == 0;
    VX_TRY(vx_ledger_open(context, self->folder.path, "tiles", plan->shard, &self->folder.ledger));
    if (is_paged && is_alone)
        VX_TRY(vx_tiles_move(context, &self->folder, &self->counts->moved));
    VX_TRY(run_pass(context, pool, self, VX_FROM_WORLD, 0));
    for (unsigned zoom = plan->max_zoom; zoom-- > 0;)
        VX_TRY(run_pass(context, pool, self, VX_FROM_CHILDREN, zoom));
    /* What a shard would remove of a paged world, the last run may be able to move. */
    if (is_alone || !is_paged)
        VX_TRY(vx_tiles_remove_stale(context, &self->folder, &self->counts->removed));
    if (is_alone && self->update->format == VX_PNG_TILES && access(self->lossless, F_OK) == 0)
        VX_TRY(return_to_png(context, self));
    return vx_ledger_tidy(context, self->folder.ledger);
}

static vx_status run_in_format(vx_context *context, vx_pool *pool, run *self)
{
    const vx_folder_update *update = self->update;
    VX_TRY(vx_path_print(context, self->lossless, "%s/" VX_LOSSLESS_FOLDER, update->path));
    if (update->format == VX_PNG_TILES)
        return run_steps(context, pool, self);
    vx_tile_counts *counts = self->counts, hidden = {0};
    self->folder.path = self->lossless;
    self->counts = &hidden;
    const vx_status status = run_steps(context, pool, self);
    self->counts = counts;
    counts->drawn += hidden.drawn;
    VX_TRY(status);
    return vx_tiles_convert(context, pool, update, self->lossless, self->results, counts);
}

/* A paged world's bounds are those of its files, so the tiles tell better where its blocks are. */
static vx_folder_contents contents_of(const vx_tile_plan *plan, const vx_tile_result *results)
{
    uint64_t version = vx_hash_point(0, plan->max_zoom, plan->pyramid->left, plan->pyramid->top);
    vx_map_area tiles = {INFINITY, INFINITY, 0, 0};
    for (size_t i = 0; i < plan->count; i++) {
        version = vx_hash_mix(version, results[i].content);
        const vx_tile tile = plan->tiles[i].tile;
        const double left = (double)tile.x * VX_MAP_TILE_SIDE,
                     top = (double)tile.y * VX_MAP_TILE_SIDE;
        if (tile.z == plan->max_zoom && results[i].content)
            tiles = (vx_map_area){vx_min(tiles.left, left), vx_min(tiles.top, top),
                                  vx_max(tiles.right, left + VX_MAP_TILE_SIDE),
                                  vx_max(tiles.bottom, top + VX_MAP_TILE_SIDE)};
    }
    vx_map_area shown = vx_pyramid_pixel_bounds(plan->pyramid, plan->max_zoom);
    if (tiles.right > 0)
        shown = (vx_map_area){vx_max(shown.left, tiles.left), vx_max(shown.top, tiles.top),
                              vx_min(shown.right, tiles.right), vx_min(shown.bottom, tiles.bottom)};
    return (vx_folder_contents){version, shown};
}

vx_status vx_tile_folder_update(vx_context *context, vx_pool *pool, const vx_folder_update *update,
                                vx_tile_counts *counts, vx_folder_contents *contents)
{
    const vx_tile_plan *plan = update->plan;
    run self = {
        .update = update,
        .folder = {update->path, plan, .options = update->options, .force = update->force},
        .results = vx_alloc_zeroed(context, plan->count + 1, sizeof(vx_tile_result)),
        .tasks = vx_alloc(context, plan->count + 1, sizeof(uint32_t)),
        .counts = counts,
        .progress = vx_progress_bar_start(stderr, "tiles", plan->end - plan->begin),
        .caller = context,
    };
    vx_status status =
        self.results && self.tasks ? run_in_format(context, pool, &self) : VX_NO_MEMORY;
    if (status == VX_OK)
        *contents = contents_of(plan, self.results);
    if (status == VX_OK && update->format != VX_PNG_TILES)
        contents->version = vx_hash_mix(contents->version, update->quality);
    vx_ledger_free(self.folder.ledger);
    vx_free(self.results);
    vx_free(self.tasks);
    return status;
}
