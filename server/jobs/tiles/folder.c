#include "server/jobs/tiles/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "render/image/encode.h"
#include "server/jobs/many/sweep.h"
#include "server/jobs/tiles/map.h"

typedef struct update {
    const vx_tile_folder *folder;
    vx_meter meter;
    atomic_size_t written, unchanged, removed, redrawn, drawn;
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
    state->drawn++;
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

static vx_status draw_tiles(vx_context *context, update *state, const vx_tile *tiles,
                            const vx_receipt *found, size_t count)
{
    vx_metatile metatile = {0};
    vx_buffer png = {0};
    vx_status status = vx_metatile_draw(context, state->folder->plan->pyramid, tiles, count,
                                        &metatile, &(vx_costs){0});
    for (size_t i = 0; i < count && status == VX_OK; i++) {
        vx_buffer_truncate(&png, 0);
        if (vx_metatile_cut(&metatile, tiles[i]))
            status = vx_encode_color_png(context, &metatile.tile, NULL, &png);
        if (status == VX_OK)
            status = store_tile(context, state, tiles[i], found[i], vx_buffer_bytes(&png));
    }
    vx_buffer_free(&png);
    vx_metatile_free(&metatile);
    return status;
}

static vx_status update_metatile(vx_context *context, void *argument, size_t index)
{
    update *state = argument;
    const vx_tile_folder *folder = state->folder;
    vx_tile tiles[VX_METATILE_TILES];
    vx_receipt found[VX_METATILE_TILES];
    size_t count = vx_planned_tiles(folder->plan->metatiles[index], tiles), due = 0, kept = 0;
    for (size_t i = 0; i < count; i++) {
        VX_TRY(look_at(context, folder, tiles[i], &found[due]));
        if (folder->force || !vx_ledger_find(folder->ledger, found[due]))
            tiles[due++] = tiles[i];
        else
            kept += !is_nothing(found[due]);
    }
    if (due)
        VX_TRY(draw_tiles(context, state, tiles, found, due));
    state->unchanged += kept;
    return VX_OK;
}

static vx_status finish_metatile(vx_context *context, void *argument, size_t index,
                                 vx_status status)
{
    (void)context;
    update *state = argument;
    vx_tile tiles[VX_METATILE_TILES];
    state->meter.done += vx_planned_tiles(state->folder->plan->metatiles[index], tiles);
    size_t drawn = state->drawn;
    state->meter.skipped = state->meter.done > drawn ? state->meter.done - drawn : 0;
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
                    .meter = vx_meter_start(stderr, "tiles", folder->plan->tile_count)};
    VX_TRY(vx_sweep_run(context, pool,
                        &(vx_sweep){.count = folder->plan->metatile_count,
                                    .run = update_metatile,
                                    .finish = finish_metatile,
                                    .argument = &state,
                                    .timeout = folder->timeout,
                                    .meter = &state.meter}));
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
