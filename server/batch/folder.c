#include "server/batch/folder.h"

#include <string.h>

#include "render/base/memory.h"
#include "server/base/file.h"
#include "server/batch/prune.h"
#include "server/batch/report.h"
#include "server/items/work_list.h"

typedef struct update {
    vx_batch_folder *folder;
    vx_outcome *outcomes;
    vx_batch_report report;
    vx_progress_bar progress;
} update;

static vx_status run_item(vx_context *context, void *argument, size_t index)
{
    update *state = argument;
    return vx_batch_item(context, state->folder, &state->outcomes[index]);
}

static vx_status finish_item(vx_context *context, void *argument, size_t index, vx_status status)
{
    update *state = argument;
    vx_outcome *outcome = &state->outcomes[index];
    if (status == VX_NO_SPACE)
        return status;
    if (status != VX_OK) {
        vx_outcome_fail(context, outcome);
        vx_progress_bar_say(&state->progress, outcome->item->name, "", outcome->text);
    }
    for (size_t i = 0; i < context->warnings.count && outcome->verdict == VX_ITEM_OK; i++)
        vx_progress_bar_say(&state->progress, outcome->item->name,
                            "warning: ", context->warnings.texts[i]);
    state->report.tally[outcome->verdict]++;
    state->progress.done++;
    state->progress.skipped += outcome->verdict == VX_ITEM_UNCHANGED;
    return VX_OK;
}

/* Removes the half-written files that a killed run left behind. */
static void remove_leftovers(vx_context *context, const vx_batch_folder *folder)
{
    char path[PATH_MAX], here[PATH_MAX], last[PATH_MAX] = "";
    for (size_t i = 0; i < folder->index.count; i++) {
        vx_folder_of(folder->index.sorted[i]->name, here);
        if (strcmp(here, last) == 0 || strcmp(here, ".") == 0)
            continue;
        memcpy(last, here, sizeof last);
        if (vx_path_print(context, path, "%s/%s", folder->path, here) == VX_OK)
            vx_remove_partial_files(path);
    }
    vx_remove_partial_files(folder->path);
}

static vx_status write_reports(vx_context *context, const vx_batch_folder *folder,
                               const vx_batch_report *report)
{
    char path[PATH_MAX];
    if (folder->shard.count) {
        VX_TRY(vx_path_print(context, path, "%s/results.%zu.jsonl", folder->path,
                             folder->shard.index));
        return vx_results_write(context, path, report);
    }
    remove_leftovers(context, folder);
    VX_TRY(vx_path_print(context, path, "%s/results.jsonl", folder->path));
    VX_TRY(vx_results_write(context, path, report));
    VX_TRY(vx_path_print(context, path, "%s/index.html", folder->path));
    return vx_gallery_write(context, path, folder->title, report);
}

static vx_status run_all(vx_context *context, vx_pool *pool, update *state)
{
    const vx_batch_folder *folder = state->folder;
    for (size_t i = 0; i < folder->items->count; i++) {
        const vx_item *item = &folder->items->all[i];
        if (vx_shard_owns(folder->shard, vx_receipt_name(item->name)))
            state->outcomes[state->report.count++].item = item;
    }
    state->report.outcomes = state->outcomes;
    state->progress = vx_progress_bar_start(stderr, "items", state->report.count);
    VX_TRY(vx_work_list_run(context, pool,
                            &(vx_work_list){.count = state->report.count,
                                            .run = run_item,
                                            .finish = finish_item,
                                            .argument = state,
                                            .timeout = folder->loader->common.settings->timeout,
                                            .progress = &state->progress}));
    if (folder->prune)
        VX_TRY(vx_batch_prune(context, state->folder));
    VX_TRY(write_reports(context, folder, &state->report));
    return vx_ledger_tidy(context, folder->ledger);
}

vx_status vx_batch_folder_update(vx_context *context, vx_pool *pool, vx_batch_folder *folder,
                                 size_t tally[VX_ITEM_VERDICTS])
{
    update state = {.folder = folder,
                    .outcomes = vx_alloc_zeroed(context, folder->items->count, sizeof(vx_outcome))};
    if (!state.outcomes)
        return VX_NO_MEMORY;
    vx_status status = run_all(context, pool, &state);
    memcpy(tally, state.report.tally, sizeof state.report.tally);
    for (size_t i = 0; i < state.report.count; i++)
        vx_outcome_free(&state.outcomes[i]);
    vx_free(state.outcomes);
    return status;
}
