/* Finds the regions of a Minecraft world's folder. */
#include <string.h>

#include "render/import/minecraft/forge.h"
#include "render/import/minecraft/region.h"
#include "render/import/minecraft/region_source.h"

/* The first of these folders that has regions is read: the overworld from 26.1 on, the overworld
 * before that, the Nether, the End, and a folder of regions that was given by itself. */
static const char *const region_folders[] = {"dimensions/minecraft/overworld/region", "region",
                                             "DIM-1/region", "DIM1/region", ""};

static bool is_region_name(const char *name)
{
    int32_t x, z;
    return vx_region_parse_name(name, &x, &z);
}

static const char *find_region_folder(const vx_files *files, size_t candidates)
{
    for (size_t i = 0; i < candidates; i++)
        if (vx_files_any(files, region_folders[i], is_region_name))
            return region_folders[i];
    return NULL;
}

static vx_status read_folder(const vx_import_job *job)
{
    vx_context *context = job->context;
    const char *folder = find_region_folder(job->files, VX_COUNT(region_folders));
    if (!folder && vx_files_has_folder(job->files, "db"))
        return vx_fail(context, VX_INVALID,
                       "it is Bedrock Edition's, whose LevelDB database cannot be read; export a "
                       "part of it with a structure block, or convert it to Java Edition");
    if (!folder)
        return vx_fail(context, VX_INVALID,
                       "it has no region files (region/r.X.Z.mca); "
                       ".mcr files need opening in the game once");
    return vx_import_regions(job, folder);
}

static vx_status list_folder(vx_context *context, const vx_files *files, vx_names *paths)
{
    const char *folder = find_region_folder(files, VX_COUNT(region_folders));
    vx_names names = {0};
    vx_status status = folder ? vx_files_list(context, files, folder, &names) : VX_OK;
    for (size_t i = 0; i < names.count && status == VX_OK; i++)
        if (is_region_name(names.items[i]) || strstr(names.items[i], ".mcc"))
            status = vx_names_add(context, paths, folder, names.items[i]);
    vx_names_free(&names);
    return status;
}

/* The game rewrites level.dat at every save, and only the names of mods' blocks reach a picture. */
static vx_status digest_settings(vx_context *context, const vx_files *files, uint64_t *digest)
{
    vx_block_cache names = {0};
    vx_status status = vx_forge_read_names(context, files, &names);
    *digest = vx_forge_names_digest(&names);
    vx_block_cache_free(&names);
    return status;
}

static bool recognizes_folder(const vx_files *files)
{
    return vx_files_has(files, VX_LEVEL_FILE, NULL) ||
           find_region_folder(files, VX_COUNT(region_folders) - 1) != NULL;
}

static bool resembles_folder(const vx_files *files)
{
    return vx_files_any(files, "", is_region_name);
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
