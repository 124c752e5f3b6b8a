/* Reads a Minecraft world's folder. The regions of one dimension are divided into pages, which can
 * be evicted and loaded again if the world does not fit in memory. */

#include "render/base/memory.h"
#include "render/import/minecraft/forge.h"
#include "render/import/minecraft/region.h"
#include "render/import/reader/format.h"
#include "render/world/paged.h"

/* The first of these folders that has regions is read: the overworld from 26.1 on, the overworld
 * before that, the Nether, the End, and a folder of regions that was given by itself. */
static const char *const region_folders[] = {"dimensions/minecraft/overworld/region", "region",
                                             "DIM-1/region", "DIM1/region", ""};

/* This is reference-counted, because a paged world loads from it for as long as it lives. */
typedef struct anvil_world {
    vx_files files; /* This copy keeps the folder open, or the archive alive. */
    vx_box only;
    vx_region *regions;
    size_t region_count;
    vx_block_cache cache;
} anvil_world;

static void release_world(void *object)
{
    anvil_world *world = object;
    vx_files_release(&world->files);
    vx_free(world->regions);
    vx_block_cache_free(&world->cache);
}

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

static vx_status list_regions(vx_context *context, anvil_world *world, const char *folder)
{
    vx_names names = {0};
    vx_status status = vx_files_list(context, &world->files, folder, &names);
    if (status == VX_OK && !(world->regions = vx_alloc(context, names.count, sizeof(vx_region))))
        status = VX_NO_MEMORY;
    for (size_t i = 0; i < names.count && status == VX_OK; i++) {
        vx_region region = {.files = &world->files, .folder = folder, .only = &world->only};
        if (vx_region_parse_name(names.items[i], &region.x, &region.z))
            world->regions[world->region_count++] = region;
    }
    vx_names_free(&names);
    return status;
}

static vx_status read_page(vx_context *context, const anvil_world *world, size_t key,
                           vx_block_cache *cache, vx_damage *damage, vx_chunk_list *chunks)
{
    return vx_region_read_page(context, &world->regions[key / VX_REGION_PAGES],
                               key % VX_REGION_PAGES, cache, damage, chunks);
}

/* Loads a page that was evicted. The first pass has already warned of any damage. */
static vx_status read_page_again(vx_context *context, const void *source, size_t key,
                                 vx_chunk_list *chunks)
{
    const anvil_world *world = source;
    vx_block_cache cache = world->cache;
    vx_status status = read_page(context, world, key, &cache, &(vx_damage){0}, chunks);
    if (status == VX_NOT_FOUND)
        return vx_fail(context, VX_INVALID,
                       "the world changed while it was read (%s); work on a copy of it",
                       context->error.detail);
    return status;
}

static vx_status read_pages(const vx_import_job *job, anvil_world *world, vx_pages *pages)
{
    vx_context *context = job->context;
    vx_damage damage = {0};
    size_t total = world->region_count * VX_REGION_PAGES;
    for (size_t key = 0; key < total; key++) {
        vx_chunk_list chunks = {0};
        vx_status status = read_page(context, world, key, &world->cache, &damage, &chunks);
        if (status == VX_OK)
            status = vx_pages_add(pages, job->builder, key, &chunks);
        vx_chunk_list_free(&chunks);
        VX_TRY(status);
        VX_TRY(vx_poll(context));
        vx_progress(context, "reading regions", key + 1, total);
    }
    VX_TRY(vx_damage_report(context, &damage, "chunk", vx_pages_count(pages) > 0));
    vx_block_cache_warn(context, &world->cache);
    return vx_pages_build(pages, job->builder);
}

/* Unfinished chunks are read on request, and where the world has no finished chunk at all. */
static vx_status decide_on_unfinished(const vx_import_job *job, anvil_world *world)
{
    bool has_finished = false;
    for (size_t i = 0; i < world->region_count && !has_finished && !job->options->unfinished; i++)
        VX_TRY(vx_region_find_finished(job->context, &world->regions[i], &has_finished));
    for (size_t i = 0; i < world->region_count; i++)
        world->regions[i].unfinished = !has_finished;
    return VX_OK;
}

static vx_status read_world(const vx_import_job *job, anvil_world *world, const char *folder)
{
    VX_TRY(vx_files_retain(job->context, job->files, &world->files));
    VX_TRY(list_regions(job->context, world, folder));
    VX_TRY(decide_on_unfinished(job, world));
    world->cache = (vx_block_cache){.game = VX_GAME_JAVA, .builder = job->builder};
    VX_TRY(vx_forge_read_names(job->context, &world->files, &world->cache));
    vx_pages *pages = vx_pages_new(job->context, read_page_again, world);
    if (!pages)
        return VX_NO_MEMORY;
    vx_status status = read_pages(job, world, pages);
    world->cache.builder = NULL;
    vx_drop(pages);
    return status;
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

    anvil_world *world = vx_new(context, sizeof *world, release_world);
    if (!world)
        return VX_NO_MEMORY;
    world->only = job->options->only ? *job->options->only : VX_ALL_SPACE;
    vx_status status = read_world(job, world, folder);
    vx_drop(world);
    return status;
}

static vx_status list_folder(vx_context *context, const vx_files *files, vx_names *paths)
{
    const char *folder = find_region_folder(files, VX_COUNT(region_folders));
    vx_names names = {0};
    vx_status status = vx_names_add(context, paths, "", VX_LEVEL_FILE);
    if (status == VX_OK && folder)
        status = vx_files_list(context, files, folder, &names);
    for (size_t i = 0; i < names.count && status == VX_OK; i++)
        if (is_region_name(names.items[i]) || strstr(names.items[i], ".mcc"))
            status = vx_names_add(context, paths, folder, names.items[i]);
    vx_names_free(&names);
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
    .marker_file = VX_LEVEL_FILE,
};
