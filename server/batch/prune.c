#include "server/batch/prune.h"

#include <fts.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/base/file.h"
#include "server/base/path.h"
#include "server/base/text.h"

/* Whether the item stands for others that could not be listed, and which would seem to be gone. */
static bool hides_items(const vx_item *item)
{
    if (item->line.size)
        return item->fault == VX_ITEM_NAMELESS || item->fault == VX_ITEM_UNREAD;
    struct stat facts;
    if (stat(item->path, &facts) != 0)
        return !item->discovered;
    return S_ISDIR(facts.st_mode) && access(item->path, R_OK | X_OK) != 0;
}

/* `below` is the path from the output folder: an item's name, a dot, and an ending that has one or
 * two parts. */
static bool belongs_to_lost_item(const vx_context *context, const vx_batch_folder *folder,
                                 const char *path, const char *below)
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s", below);
    char *dot;
    for (int parts = 1; parts <= 2 && (dot = strrchr(name, '.')); parts++) {
        *dot = '\0';
        vx_receipt only_file = {.name = vx_receipt_name(name)};
        if (!vx_ledger_knows(folder->ledger, only_file.name) ||
            !vx_shard_owns(folder->shard, only_file.name) ||
            vx_item_index_has(&folder->index, name))
            continue;
        vx_receipt_add_file(context, &only_file, path);
        vx_receipt one_of_several = {vx_receipt_part(only_file.name, below + (dot - name) + 1), 0,
                                     only_file.outputs};
        if (vx_ledger_wrote(folder->ledger, only_file) ||
            vx_ledger_wrote(folder->ledger, one_of_several))
            return true;
    }
    return false;
}

/* A folder's fts_number is set once a file below it was removed. Only such folders are removed
 * when they are empty. */
static vx_status visit(vx_context *context, vx_batch_folder *folder, FTSENT *entry, size_t name_at)
{
    if (entry->fts_info == FTS_DP && entry->fts_number && rmdir(entry->fts_path) == 0)
        entry->fts_parent->fts_number = 1;
    if (entry->fts_info != FTS_F ||
        !belongs_to_lost_item(context, folder, entry->fts_path, entry->fts_path + name_at))
        return VX_OK;
    if (unlink(entry->fts_path) != 0)
        return vx_fail_system(context, "remove", entry->fts_path);
    entry->fts_parent->fts_number = 1;
    folder->pruned++;
    return VX_OK;
}

vx_status vx_batch_prune(vx_context *context, vx_batch_folder *folder)
{
    for (const vx_item *item = folder->items->all; item < folder->items->all + folder->items->count;
         item++) {
        if (!hides_items(item))
            continue;
        char name[PATH_MAX];
        fprintf(stderr, "voxshot: nothing is pruned, because %s could not be read\n",
                vx_escape(name, sizeof name, item->name, VX_AS_LINE));
        return VX_OK;
    }
    char top[PATH_MAX];
    VX_TRY(vx_path_print(context, top, "%s/.", folder->path));
    /* Links are not followed, so nothing outside the folder can be removed. */
    FTS *walk = fts_open((char *[]){top, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!walk)
        return vx_fail_system(context, "list", folder->path);
    vx_status status = VX_OK;
    for (FTSENT *entry; status == VX_OK && (entry = fts_read(walk));)
        if (entry->fts_level > 0)
            status = visit(context, folder, entry, strlen(top) + 1);
    fts_close(walk);
    return status;
}
