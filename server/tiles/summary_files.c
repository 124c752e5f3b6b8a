#include "server/tiles/summary_files.h"

#include <dirent.h>
#include <unistd.h>

#include "render/world/summaries.h"
#include "server/base/file.h"
#include "server/base/input.h"

#define NAME "summaries"

typedef vx_status visitor(vx_context *context, const char *path, const vx_world *world);

static vx_status for_each_file(vx_context *context, const char *folder, const char *prefix,
                               visitor *visit, const vx_world *world)
{
    char inner[PATH_MAX], path[PATH_MAX];
    VX_TRY(vx_path_print(context, inner, "%s/" VX_LEDGER_FOLDER, folder));
    DIR *listing = opendir(inner);
    if (!listing)
        return VX_OK;
    vx_status status = VX_OK;
    for (const struct dirent *entry; status == VX_OK && (entry = readdir(listing));) {
        if (!vx_bytes_start_with(vx_text_bytes(entry->d_name), prefix))
            continue;
        status = vx_path_print(context, path, "%s/%s", inner, entry->d_name);
        if (status == VX_OK)
            status = visit(context, path, world);
    }
    closedir(listing);
    return status;
}

static vx_status recall(vx_context *context, const char *path, const vx_world *world)
{
    vx_input file = vx_input_or_empty(context, path);
    vx_status status = vx_world_recall_summaries(context, world, file.bytes);
    vx_input_close(&file);
    return status;
}

static vx_status discard(vx_context *context, const char *path, const vx_world *world)
{
    (void)context, (void)world;
    unlink(path);
    return VX_OK;
}

vx_status vx_summary_files_read(vx_context *context, const char *folder, const vx_world *world)
{
    VX_TRY(vx_world_recall_summaries(context, world, (vx_bytes){0}));
    return folder ? for_each_file(context, folder, NAME, recall, world) : VX_OK;
}

vx_status vx_summary_files_write(vx_context *context, const char *folder, vx_shard shard,
                                 const vx_world *world)
{
    char path[PATH_MAX];
    VX_TRY(shard.count ? vx_path_print(context, path, "%s/" VX_LEDGER_FOLDER "/" NAME ".%zu",
                                       folder, shard.index)
                       : vx_path_print(context, path, "%s/" VX_LEDGER_FOLDER "/" NAME, folder));
    vx_buffer bytes = {0};
    vx_status status = vx_world_save_summaries(context, world, &bytes);
    if (status == VX_OK)
        status = vx_file_update(context, path, vx_buffer_bytes(&bytes));
    vx_buffer_free(&bytes);
    VX_TRY(status);
    return shard.count ? VX_OK : for_each_file(context, folder, NAME ".", discard, world);
}
