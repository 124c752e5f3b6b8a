#include "server/batch/item.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "render/base/memory.h"
#include "server/base/file.h"
#include "server/base/path.h"
#include "server/frame/frame.h"
#include "server/frame/loaded_scene.h"

typedef struct work {
    const vx_batch_folder *folder;
    const char *name;
    vx_receipt receipt;
    bool has_several_files;
} work;

static vx_status path_of(vx_context *context, const work *item, const char *file,
                         char path[PATH_MAX])
{
    return vx_path_print(context, path, "%s/%s.%s", item->folder->path, item->name,
                         vx_output_ending(file));
}

/* The depth.png of "hut" and the color.png of "hut.depth" would have the same file name. */
static vx_status check_clash(vx_context *context, const work *item, const char *file)
{
    if (!vx_has_extension(vx_output_ending(file), ".png"))
        return VX_OK;
    char other[PATH_MAX];
    VX_TRY(vx_path_print(context, other, "%s.%.*s", item->name, (int)strcspn(file, "."), file));
    if (vx_item_index_has(&item->folder->index, other))
        return vx_fail(context, VX_INVALID, "its %s would replace the picture of %s: rename one",
                       file, other);
    return VX_OK;
}

static vx_status write_file(vx_context *context, void *owner, vx_file *file)
{
    work *item = owner;
    char path[PATH_MAX];
    VX_TRY(check_clash(context, item, file->name));
    VX_TRY(path_of(context, item, file->name, path));
    vx_receipt_add(&item->receipt, vx_buffer_bytes(&file->body));
    if (item->has_several_files) { /* --prune must be able to recognise each file by itself. */
        vx_receipt part = {vx_receipt_part(item->receipt.name, vx_output_ending(file->name)), 0, 0};
        vx_receipt_add(&part, vx_buffer_bytes(&file->body));
        VX_TRY(vx_ledger_add(context, item->folder->ledger, part, ""));
    }
    return vx_file_write(context, path, vx_buffer_bytes(&file->body), VX_CACHED);
}

static vx_file_name saved_name(void *owner, const char *file)
{
    const work *item = owner;
    vx_file_name name;
    snprintf(name.text, sizeof name.text, "%s.%s", basename(item->name), vx_output_ending(file));
    return name;
}

/* Only its world tells how many files a guide or a played file has. */
static vx_status count_frames(vx_context *context, vx_open_item *opened, uint32_t *frames)
{
    const vx_animation *animation = &vx_request_plan(opened->request)->animation;
    *frames = animation->frames;
    if (!animation->counted_by_scene)
        return VX_OK;
    vx_loaded_scene *scene;
    VX_TRY(vx_item_load(context, opened));
    VX_TRY(vx_loaded_scene_open(context, opened->request, opened->world, &scene));
    *frames = vx_loaded_scene_frames(scene);
    vx_loaded_scene_free(scene);
    return VX_OK;
}

/* Sets `note` if the files on disk are those that the same inputs gave before. */
static vx_status find_earlier(vx_context *context, const work *item, vx_open_item *opened,
                              const char **note)
{
    vx_receipt found = item->receipt;
    if (item->folder->force || !vx_ledger_knows(item->folder->ledger, found.name))
        return VX_OK;
    const vx_plan *plan = vx_request_plan(opened->request);
    uint32_t frames;
    VX_TRY(count_frames(context, opened, &frames));
    for (size_t i = 0; i < vx_plan_file_count(plan, frames); i++) {
        char file[VX_FILE_NAME_SIZE], path[PATH_MAX];
        vx_plan_file_name(plan, frames, i, file);
        VX_TRY(path_of(context, item, file, path));
        vx_receipt_add_file(context, &found, path);
    }
    *note = vx_ledger_find(item->folder->ledger, found);
    return VX_OK;
}

static vx_status bring_up_to_date(vx_context *context, const vx_batch_folder *folder,
                                  vx_open_item *opened, vx_outcome *outcome)
{
    vx_digest digest;
    VX_TRY(vx_item_digest(context, opened, &digest));
    const char *name = outcome->item->name;
    work item = {folder,
                 name,
                 {vx_receipt_name(name), vx_receipt_inputs(&digest), 0},
                 vx_request_file_count(opened->request) > 1};
    VX_TRY(find_earlier(context, &item, opened, &outcome->text));
    if (outcome->text) {
        outcome->verdict = VX_ITEM_UNCHANGED;
        return VX_OK;
    }

    if (!opened->world)
        VX_TRY(vx_item_load(context, opened));
    VX_TRY(vx_render_to_target(context, opened->request, opened->world,
                               (vx_file_target){write_file, saved_name, &item}, &(vx_costs){0}));
    char *note = vx_caption_pack(context, opened->request, opened->world);
    vx_status status =
        note ? vx_ledger_add(context, folder->ledger, item.receipt, note) : VX_NO_MEMORY;
    if (status == VX_OK)
        *outcome = (vx_outcome){outcome->item, note, VX_ITEM_OK};
    else
        vx_free(note);
    return status;
}

/* If the output folder is the input folder, the walk finds hut.vox.depth.npy next to hut.vox. That
 * is an output, and not a model. */
static bool is_output_of_another(const vx_batch_folder *folder, const vx_item *item)
{
    char other[PATH_MAX], output[2 * PATH_MAX];
    snprintf(other, sizeof other, "%s", item->name);
    for (int extensions = 0; extensions < 2; extensions++) {
        char *dot = strrchr(other, '.');
        if (!dot)
            return false;
        *dot = '\0';
    }
    if (!vx_item_index_has(&folder->index, other) ||
        !vx_ledger_knows(folder->ledger, vx_receipt_name(other)))
        return false;
    struct stat read, written;
    snprintf(output, sizeof output, "%s/%s", folder->path, item->name);
    return stat(item->path, &read) == 0 && stat(output, &written) == 0 &&
           read.st_dev == written.st_dev && read.st_ino == written.st_ino;
}

vx_status vx_batch_item(vx_context *context, const vx_batch_folder *folder, vx_outcome *outcome)
{
    const vx_item *item = outcome->item;
    if (item->discovered && is_output_of_another(folder, item))
        return VX_OK;
    vx_open_item opened = {0};
    vx_status status = vx_item_open(context, folder->loader, item, &opened);
    if (item->discovered && vx_item_is_foreign(context, &opened, item))
        status = VX_OK;
    else if (status == VX_OK)
        status = bring_up_to_date(context, folder, &opened, outcome);
    vx_item_close(&opened);
    return vx_item_is_stray(context, item, status) ? VX_OK : status;
}
