#include "server/tiles/convert.h"

#include <stdio.h>
#include <unistd.h>

#include "render/base/hash.h"
#include "server/items/work_list.h"
#include "server/tiles/rearrange.h"

typedef struct conversion {
    const vx_folder_update *update;
    vx_tile_folder folder;
    const char *lossless;
    vx_tile_result *results;
    vx_tile_counts *counts;
    vx_progress_bar progress;
} conversion;

static vx_status copy_heights(vx_context *context, const conversion *self, vx_tile tile)
{
    char from[PATH_MAX], to[PATH_MAX];
    VX_TRY(vx_heights_path(context, self->lossless, tile, from));
    VX_TRY(vx_heights_path(context, self->folder.path, tile, to));
    vx_input heights = vx_input_or_empty(context, from);
    vx_status status = VX_OK;
    if (heights.bytes.size)
        status = vx_file_update(context, to, heights.bytes);
    else
        unlink(to);
    vx_input_close(&heights);
    return status;
}

static vx_status encode(vx_context *context, const conversion *self, vx_tile tile, vx_buffer *out)
{
    vx_canvas canvas;
    vx_status status = vx_canvas_open(context, self->folder.plan->pyramid, false, &canvas);
    if (status == VX_OK)
        status = vx_tile_file_read(context, self->lossless, tile, &canvas);
    if (status == VX_OK)
        status = self->update->format->encode(context, &canvas.image, self->update->quality, out);
    vx_canvas_free(&canvas);
    return status;
}

/* The entry comes before the file, so that a kill leaves no tile that would not be known as ours.
 */
static vx_status store(vx_context *context, const conversion *self, const char *path,
                       vx_receipt receipt, vx_bytes content)
{
    receipt.outputs = 0;
    vx_receipt_add(&receipt, content);
    VX_TRY(vx_ledger_add(context, self->folder.ledger, receipt, ""));
    return vx_file_update(context, path, content);
}

static vx_status convert_tile(vx_context *context, void *argument, size_t task)
{
    const conversion *self = argument;
    const vx_tile_plan *plan = self->folder.plan;
    const vx_tile tile = plan->tiles[plan->begin + task].tile;
    vx_tile_result *result = &self->results[plan->begin + task];
    result->change = VX_TILE_KEPT;
    if (vx_tile_plan_source(plan, plan->begin + task) == VX_FROM_ANOTHER_RUN)
        return VX_OK;
    if (tile.z == vx_tile_plan_heights_zoom(plan))
        VX_TRY(copy_heights(context, self, tile));
    if (!result->content)
        return VX_OK;

    const vx_tile_name name = vx_name_of_tile(tile, self->update->format->ending);
    char path[PATH_MAX];
    VX_TRY(vx_path_print(context, path, "%s/%s", self->folder.path, name.text));
    vx_receipt found = {vx_receipt_name(name.text),
                        vx_hash_mix(result->content, self->update->quality), 0};
    vx_receipt_add_file(context, &found, path);
    if (!self->update->force && vx_ledger_find(self->folder.ledger, found))
        return VX_OK;
    vx_buffer file = {0};
    vx_status status = encode(context, self, tile, &file);
    if (status == VX_OK)
        status = store(context, self, path, found, vx_buffer_bytes(&file));
    vx_buffer_free(&file);
    result->change = VX_TILE_WRITTEN;
    return status;
}

static vx_status count_tile(vx_context *context, void *argument, size_t task, vx_status status)
{
    conversion *self = argument;
    VX_TRY(status);
    const vx_tile_result *result = &self->results[self->folder.plan->begin + task];
    self->counts->written += result->change == VX_TILE_WRITTEN;
    self->counts->unchanged += result->content && result->change == VX_TILE_KEPT;
    self->progress.done++;
    if (self->update->stop && *self->update->stop)
        return vx_fail(context, VX_CANCELLED, "the run was stopped");
    return VX_OK;
}

static vx_status run_steps(vx_context *context, vx_pool *pool, conversion *self)
{
    const vx_tile_plan *plan = self->folder.plan;
    VX_TRY(vx_ledger_open(context, self->folder.path, "tiles", plan->shard, &self->folder.ledger));
    const vx_work_list list = {.count = plan->end - plan->begin,
                               .run = convert_tile,
                               .finish = count_tile,
                               .argument = self,
                               .timeout = self->update->timeout,
                               .progress = &self->progress};
    if (list.count)
        VX_TRY(vx_work_list_run(context, pool, &list));
    if (plan->shard.count == 0) {
        VX_TRY(vx_tiles_remove_stale(context, &self->folder, &self->counts->removed));
        VX_TRY(vx_tiles_keep_format(context, &self->folder, self->update->format, self->results,
                                    &self->counts->removed));
    }
    return vx_ledger_tidy(context, self->folder.ledger);
}

vx_status vx_tiles_convert(vx_context *context, vx_pool *pool, const vx_folder_update *update,
                           const char *lossless, vx_tile_result *results, vx_tile_counts *counts)
{
    const vx_tile_plan *plan = update->plan;
    conversion self = {
        .update = update,
        .folder = {.path = update->path, .plan = plan},
        .lossless = lossless,
        .results = results,
        .counts = counts,
        .progress = vx_progress_bar_start(stderr, "converted tiles", plan->end - plan->begin)};
    const vx_status status = run_steps(context, pool, &self);
    vx_ledger_free(self.folder.ledger);
    return status;
}
