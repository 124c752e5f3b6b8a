#include "server/tiles/folder.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "render/base/memory.h"
#include "render/base/shared.h"
#include "render/image/encode.h"
#include "server/base/file.h"
#include "server/base/heap.h"
#include "server/items/work_list.h"
#include "server/tiles/map.h"

/* A metatile, from its first plot to its last. */
typedef struct sheet {
    vx_metatile metatile;
    vx_tile due[VX_METATILE_TILES];
    vx_receipt found[VX_METATILE_TILES]; /* on the disk, in their places */
    size_t due_count, stored_count, kept_count;
    uint32_t plots_left;
} sheet;

typedef struct update {
    const vx_tile_folder *folder;
    vx_progress_bar progress;
    pthread_mutex_t lock; /* for the sheets of several plots: opening them, and `plots_left` */
    sheet **sheets;       /* one a metatile; NULL unless it is under way */
    /* Of each plot's metatiles, since a plot that lacks memory is run again. */
    uint8_t *finished;
    atomic_size_t written, unchanged, removed, redrawn, done, skipped;
} update;

static vx_status path_of(vx_context *context, const vx_tile_folder *folder, vx_tile tile,
                         char path[PATH_MAX])
{
    return vx_path_print(context, path, "%s/%u/%u/%u.png", folder->path, tile.z, tile.x, tile.y);
}

static vx_status look_at(vx_context *context, const vx_tile_folder *folder, vx_tile tile,
                         vx_receipt *found)
{
    char path[PATH_MAX];
    VX_TRY(path_of(context, folder, tile, path));
    *found = (vx_receipt){.name = vx_receipt_name(path + strlen(folder->path) + 1),
                          .inputs = vx_receipt_inputs(&folder->digest)};
    vx_receipt_add_file(context, found, path);
    return VX_OK;
}

static bool is_nothing(vx_receipt receipt)
{
    vx_receipt nothing = {0};
    vx_receipt_add(&nothing, (vx_bytes){0});
    return receipt.outputs == nothing.outputs;
}

static vx_status remove_if_ours(vx_context *context, update *state, vx_tile tile, vx_receipt found)
{
    if (is_nothing(found) || !vx_ledger_wrote(state->folder->ledger, found))
        return VX_OK;
    char path[PATH_MAX];
    VX_TRY(path_of(context, state->folder, tile, path));
    if (unlink(path) != 0 && errno != ENOENT)
        return vx_fail_system(context, "remove", path);
    state->removed++;
    return VX_OK;
}

/* An empty `png` stands for an empty tile. */
static vx_status store_tile(vx_context *context, update *state, vx_tile tile, vx_receipt found,
                            vx_bytes png)
{
    vx_receipt made = {.name = found.name, .inputs = found.inputs};
    vx_receipt_add(&made, png);
    /* First, so that a kill leaves no tile that a later run would not know as ours. */
    VX_TRY(vx_ledger_add(context, state->folder->ledger, made, ""));
    if (png.size == 0)
        return remove_if_ours(context, state, tile, found);
    if (made.outputs == found.outputs) {
        state->unchanged++;
        state->redrawn++;
        return VX_OK;
    }
    char path[PATH_MAX];
    VX_TRY(path_of(context, state->folder, tile, path));
    VX_TRY(vx_file_write(context, path, png, VX_CACHED));
    state->written++;
    return VX_OK;
}

static void free_sheet(sheet *self)
{
    if (self)
        vx_metatile_free(&self->metatile);
    vx_free(self);
}

static vx_status find_due_tiles(vx_context *context, const vx_tile_folder *folder,
                                vx_planned_metatile planned, sheet *self)
{
    vx_tile tiles[VX_METATILE_TILES];
    for (size_t i = 0, count = vx_planned_tiles(planned, tiles); i < count; i++) {
        vx_receipt *found = &self->found[self->due_count];
        VX_TRY(look_at(context, folder, tiles[i], found));
        if (folder->force || !vx_ledger_find(folder->ledger, *found))
            self->due[self->due_count++] = tiles[i];
        else
            self->kept_count += !is_nothing(*found);
    }
    self->plots_left = planned.plots;
    return self->due_count ? vx_metatile_open(context, folder->plan->pyramid, self->due,
                                              self->due_count, &self->metatile)
                           : VX_OK;
}

static vx_status open_sheet(vx_context *context, update *state, size_t index)
{
    if (state->sheets[index])
        return VX_OK;
    sheet *fresh = vx_alloc_zeroed(context, 1, sizeof *fresh);
    if (!fresh)
        return VX_NO_MEMORY;
    vx_status status =
        find_due_tiles(context, state->folder, state->folder->plan->metatiles[index], fresh);
    if (status == VX_OK)
        state->sheets[index] = fresh;
    else
        free_sheet(fresh);
    return status;
}

static vx_status store_sheet(vx_context *context, update *state, sheet *self)
{
    vx_buffer png = {0};
    vx_status status = VX_OK;
    while (self->stored_count < self->due_count && status == VX_OK) {
        vx_tile tile = self->due[self->stored_count];
        vx_buffer_truncate(&png, 0);
        if (vx_metatile_cut(&self->metatile, tile))
            status = vx_encode_color_png(context, &self->metatile.tile, NULL, &png);
        if (status == VX_OK)
            status = store_tile(context, state, tile, self->found[self->stored_count],
                                vx_buffer_bytes(&png));
        self->stored_count += status == VX_OK;
    }
    vx_buffer_free(&png);
    return status;
}

static vx_status close_sheet(vx_context *context, update *state, size_t index)
{
    sheet *self = state->sheets[index];
    VX_TRY(store_sheet(context, state, self));
    size_t count = (size_t)__builtin_popcount(state->folder->plan->metatiles[index].tiles);
    state->unchanged += self->kept_count;
    state->done += count;
    state->skipped += count - self->due_count;
    free_sheet(self);
    state->sheets[index] = NULL;
    return VX_OK;
}

/* The first drawing of a plot, which is its coarsest, sets `part` for the others. */
static vx_status draw_place(vx_context *context, vx_pyramid pyramid, vx_tile place,
                            const vx_metatile *metatile, const vx_world **part)
{
    if (!*part)
        VX_TRY(vx_pyramid_part(context, &pyramid, place, metatile->first.z, part));
    pyramid.frame.world = *part;
    return vx_metatile_draw(context, &pyramid, place, metatile, &(vx_costs){0});
}

static vx_status draw_into_sheet(vx_context *context, update *state, vx_tile place, size_t index,
                                 const vx_world **part)
{
    const vx_tile_plan *plan = state->folder->plan;
    bool is_shared = plan->metatiles[index].plots > 1;
    if (is_shared)
        pthread_mutex_lock(&state->lock);
    vx_status status = open_sheet(context, state, index);
    if (is_shared)
        pthread_mutex_unlock(&state->lock);
    VX_TRY(status);

    sheet *self = state->sheets[index];
    if (self->due_count)
        VX_TRY(draw_place(context, *plan->pyramid, place, &self->metatile, part));
    pthread_mutex_lock(&state->lock);
    bool is_last = self->plots_left == 1;
    self->plots_left -= !is_last;
    pthread_mutex_unlock(&state->lock);
    return is_last ? close_sheet(context, state, index) : VX_OK;
}

static vx_status draw_plot(vx_context *context, void *argument, size_t index)
{
    update *state = argument;
    const vx_tile_plot *plot = &state->folder->plan->plots[index];
    const vx_world *part = NULL;
    vx_status status = VX_OK;
    for (uint8_t *next = &state->finished[index]; *next < plot->count; ++*next) {
        status = draw_into_sheet(context, state, plot->place, plot->metatiles[*next], &part);
        if (status != VX_OK)
            break;
    }
    vx_drop(part);
    /* Pages pass from one worker's heap to another's, and the gaps would add up past the limit. */
    if (part && state->folder->plan->pyramid->frame.world->pages)
        vx_heap_give_back();
    return status;
}

static vx_status finish_plot(vx_context *context, void *argument, size_t index, vx_status status)
{
    (void)context, (void)index;
    update *state = argument;
    state->progress.skipped = state->skipped; /* first, so that it is never the greater */
    state->progress.done = state->done;
    return status;
}

static vx_status draw_plots(vx_context *context, vx_pool *pool, update *state)
{
    const vx_tile_plan *plan = state->folder->plan;
    state->sheets = vx_alloc_zeroed(context, plan->metatile_count + 1, sizeof(sheet *));
    state->finished = vx_alloc_zeroed(context, plan->plot_count + 1, sizeof *state->finished);
    vx_work_list sweep = {.count = plan->plot_count,
                          .run = draw_plot,
                          .finish = finish_plot,
                          .argument = state,
                          .timeout = state->folder->timeout,
                          .progress = &state->progress};
    vx_status status =
        state->sheets && state->finished ? vx_work_list_run(context, pool, &sweep) : VX_NO_MEMORY;
    for (size_t i = 0; state->sheets && i < plan->metatile_count; i++)
        free_sheet(state->sheets[i]);
    vx_free(state->sheets);
    vx_free(state->finished);
    return status;
}

static vx_status remove_if_stale(vx_context *context, update *state, vx_tile tile)
{
    const vx_tile_plan *plan = state->folder->plan;
    if (!vx_tile_plan_owns(plan, tile) || vx_tile_plan_covers(plan, tile))
        return VX_OK;
    vx_receipt found;
    VX_TRY(look_at(context, state->folder, tile, &found));
    return remove_if_ours(context, state, tile, found);
}

/* Goes through the folder of a zoom, or with `in_column` through that of `tile.x` in it. Only
 * a process without a shard is alone in the folder, and may tidy it. */
static vx_status remove_stale(vx_context *context, update *state, const char *path, vx_tile tile,
                              bool in_column)
{
    DIR *listing = opendir(path);
    if (!listing)
        return VX_OK;
    vx_status status = VX_OK;
    for (const struct dirent *entry; status == VX_OK && (entry = readdir(listing));) {
        char column[PATH_MAX];
        if (!vx_tile_number(entry->d_name, in_column ? ".png" : "", in_column ? &tile.y : &tile.x))
            continue;
        if (in_column)
            status = remove_if_stale(context, state, tile);
        else if ((status = vx_path_print(context, column, "%s/%u", path, tile.x)) == VX_OK)
            status = remove_stale(context, state, column, tile, true);
    }
    closedir(listing);
    if (state->folder->plan->shard.count == 0) {
        vx_remove_partial_files(path);
        rmdir(path); /* only if it is empty */
    }
    return status;
}

static vx_status update_page(vx_context *context, void *argument)
{
    const vx_tile_folder *folder = argument;
    vx_remove_partial_files(folder->path);
    return vx_map_page_update(context, folder);
}

vx_status vx_tile_folder_update(vx_context *context, vx_pool *pool, const vx_tile_folder *folder,
                                vx_tile_counts *counts)
{
    update state = {.folder = folder,
                    .progress = vx_progress_bar_start(stderr, "tiles", folder->plan->tile_count),
                    .lock = PTHREAD_MUTEX_INITIALIZER};
    VX_TRY(draw_plots(context, pool, &state));
    for (uint32_t zoom = 0; zoom <= VX_MAX_ZOOM; zoom++) {
        char path[PATH_MAX];
        VX_TRY(vx_path_print(context, path, "%s/%u", folder->path, zoom));
        VX_TRY(remove_stale(context, &state, path, (vx_tile){.z = zoom}, false));
    }
    if (folder->plan->shard.count == 0) {
        vx_job job = {.run = update_page, .argument = (void *)folder, .background = true};
        vx_pool_submit(pool, &job);
        VX_TRY(vx_pool_wait(context, pool, &job));
    }
    *counts = (vx_tile_counts){state.written, state.unchanged, state.removed, state.redrawn};
    return vx_ledger_tidy(context, folder->ledger);
}
