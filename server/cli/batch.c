/* `voxshot batch` renders files, folders and JSON Lines into a folder of pictures. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "render/base/memory.h"
#include "render/import/import.h"
#include "server/base/clock.h"
#include "server/base/text.h"
#include "server/batch/folder.h"
#include "server/cli/runner.h"
#include "server/items/walk.h"

static const vx_override THUMBNAIL[] = {
    {"width", "512"}, {"height", "512"}, {"background", "transparent"}};

typedef struct batch {
    const vx_arguments *arguments;
    vx_runner runner;
    vx_items items;
    vx_input *lists; /* for each input, its text if it is JSON Lines */
    vx_batch_folder folder;
    size_t tally[VX_ITEM_VERDICTS];
} batch;

/* A pipe is read as JSON Lines now, because an item is opened again later. */
static bool must_be_list(const char *path)
{
    struct stat info;
    return strcmp(path, "-") == 0 || vx_has_extension(path, ".jsonl") ||
           vx_has_extension(path, ".ndjson") || (stat(path, &info) == 0 && S_ISFIFO(info.st_mode));
}

static vx_status add_input(vx_context *context, batch *self, const char *path, vx_input *list)
{
    const vx_settings *settings = &self->arguments->settings;
    vx_local local = {0};
    if (must_be_list(path))
        VX_TRY(vx_local_open(context, settings, path, &local));
    else if (vx_import_recognizes(path, (vx_bytes){0}) ||
             vx_local_open(context, settings, path, &local) != VX_OK ||
             !vx_text_is_lines(local.input.bytes)) {
        vx_local_close(&local);
        return vx_walk(context, &self->items, path, self->arguments->output);
    }
    *list = local.input;
    vx_status status = vx_items_add_lines(context, &self->items, settings, list->bytes, path);
    if (status != VX_OK)
        vx_explain(context, "%s", path);
    return status;
}

static vx_status find_items(vx_context *context, batch *self)
{
    const vx_arguments *arguments = self->arguments;
    const char *first = arguments->inputs[0];
    struct stat info;
    if (arguments->input_count == 1 && strcmp(first, "-") != 0 && stat(first, &info) != 0)
        return vx_fail_system(context, "open", first);
    self->lists = vx_alloc_zeroed(context, arguments->input_count, sizeof *self->lists);
    if (!self->lists)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < arguments->input_count; i++)
        VX_TRY(add_input(context, self, arguments->inputs[i], &self->lists[i]));
    if (self->items.count == 0)
        return vx_fail(context, VX_INVALID,
                       "there is no voxel file, world or request in %s%s. PNGs and JSON Lines "
                       "count only when they are given by name",
                       first, arguments->input_count > 1 ? " or the other inputs" : "");
    return vx_items_index(context, &self->items, &self->folder.index);
}

static vx_status run(vx_context *context, batch *self)
{
    const vx_arguments *arguments = self->arguments;
    vx_item_loader *loader = &self->runner.loader;
    VX_TRY(vx_check_output_folder(context, arguments, VX_GALLERY_PAGE));
    VX_TRY(vx_runner_open(context, arguments, &self->runner));
    loader->common.defaults = THUMBNAIL;
    loader->common.default_count = VX_COUNT(THUMBNAIL);
    VX_TRY(find_items(context, self));
    VX_TRY(vx_item_loader_check(context, loader, &self->items));
    VX_TRY(vx_ledger_open(context, arguments->output, "batch", arguments->shard,
                          &self->folder.ledger));
    return vx_batch_folder_update(context, self->runner.pool, &self->folder, self->tally);
}

static void print_summary(const batch *self, double seconds)
{
    const size_t *tally = self->tally;
    fprintf(stderr, "%zu rendered, %zu unchanged, %zu failed", tally[VX_ITEM_OK],
            tally[VX_ITEM_UNCHANGED], tally[VX_ITEM_ERROR]);
    size_t others = tally[VX_ITEM_PASSED_OVER] + self->items.other_files;
    if (others && self->arguments->shard.count == 0)
        fprintf(stderr, ", %zu other file%s passed over", others, vx_plural(others));
    if (self->folder.pruned)
        fprintf(stderr, ", %zu file%s pruned", self->folder.pruned, vx_plural(self->folder.pruned));
    vx_end_summary(self->arguments, seconds);
}

vx_exit vx_command_batch(vx_context *context, const vx_arguments *arguments)
{
    double began = vx_seconds();
    char title[NAME_MAX + 1] = "Gallery";
    if (arguments->input_count == 1 && strcmp(arguments->inputs[0], "-") != 0)
        vx_own_name(arguments->inputs[0], title);
    batch self = {.arguments = arguments};
    self.folder = (vx_batch_folder){.path = arguments->output,
                                    .title = title,
                                    .loader = &self.runner.loader,
                                    .items = &self.items,
                                    .shard = arguments->shard,
                                    .force = arguments->force,
                                    .prune = arguments->prune};
    vx_status status = run(context, &self);
    if (status == VX_OK)
        print_summary(&self, vx_seconds() - began);

    vx_runner_close(&self.runner);
    vx_ledger_free(self.folder.ledger);
    vx_free(self.folder.index.sorted);
    vx_items_free(&self.items);
    for (size_t i = 0; self.lists && i < arguments->input_count; i++)
        vx_input_close(&self.lists[i]);
    vx_free(self.lists);
    if (status != VX_OK)
        return vx_print_error(context, NULL);
    return self.tally[VX_ITEM_ERROR] ? VX_EXIT_SOME_FAILED : VX_EXIT_DONE;
}
