/* Finds the regions of a Minecraft world's folder. */
#include <string.h>

#include "render/import/games/save_facts.h"
#include "render/import/minecraft/data_packs.h"
#include "render/import/minecraft/dimensions.h"
#include "render/import/minecraft/forge.h"
#include "render/import/minecraft/level.h"
#include "render/import/minecraft/region.h"
#include "render/import/minecraft/region_source.h"

static vx_status read_folder(const vx_import_job *job)
{
    char folder[PATH_MAX];
    VX_TRY(vx_choose_region_folder(job, folder));
    return vx_import_regions(job, folder);
}

static vx_status list_regions(vx_context *context, const vx_files *files, const char *folder,
                              vx_names *paths)
{
    vx_names names = {0};
    vx_status status = vx_files_list(context, files, folder, &names);
    for (size_t i = 0; i < names.count && status == VX_OK; i++)
        if (vx_is_region_name(names.items[i]) || strstr(names.items[i], ".mcc"))
            status = vx_names_add(context, paths, folder, names.items[i]);
    vx_names_free(&names);
    return status;
}

static vx_status list_folder(vx_context *context, const vx_files *files, vx_names *paths)
{
    vx_names folders = {0};
    vx_status status = vx_list_region_folders(context, files, &folders);
    /* A folder that cannot be listed matters only to its own dimension, whose reader says so. */
    for (size_t i = 0; i < folders.count && status == VX_OK; i++)
        status = vx_unless_unreadable(list_regions(context, files, folders.items[i], paths));
    vx_names_free(&folders);
    return status;
}

/* The game rewrites level.dat at every save, and only the names of mods' blocks and the biomes of
 * data packs reach a picture. */
static vx_status digest_settings(vx_context *context, const vx_files *files, uint64_t *digest)
{
    vx_block_cache names = {0};
    vx_status status = vx_forge_read_names(context, files, &names);
    if (status == VX_OK)
        status = vx_read_data_packs(context, files, &names);
    *digest = vx_block_cache_settings(&names);
    vx_block_cache_free(&names);
    return status;
}

static bool recognizes_folder(const vx_files *files)
{
    return vx_files_has(files, VX_LEVEL_FILE, NULL) || vx_has_region_folder(files);
}

static bool resembles_folder(const vx_files *files)
{
    return vx_files_any(files, "", vx_is_region_name);
}

const vx_format vx_format_minecraft = {
    .name = "minecraft",
    .title = "Minecraft world",
    .recognizes_folder = recognizes_folder,
    .resembles_folder = resembles_folder,
    .read_folder = read_folder,
    .list_folder = list_folder,
    .digest_settings = digest_settings,
    .marker_file = VX_LEVEL_FILE,
};
