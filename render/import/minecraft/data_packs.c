#include "render/import/minecraft/data_packs.h"

#include <stdio.h>

#include "render/base/shared.h"
#include "render/base/word_list.h"
#include "render/import/games/save_facts.h"
#include "render/import/minecraft/level.h"
#include "render/import/packs/minecraft/biome_file.h"
#include "render/import/packs/pack.h"

enum { LARGEST_BIOME = 1 << 20, LARGEST_ZIP = 64 << 20, DEEPEST_FOLDER = 6 };

#define BIOME_FOLDER "/worldgen/biome/"
#define BIOME_FILES "data/*" BIOME_FOLDER "*.json"

/* `path` is from the pack's top, and matches BIOME_FILES. */
static vx_status add_biome(vx_context *context, const char *path, vx_buffer *text,
                           vx_block_cache *cache)
{
    const char *space = path + strlen("data/"), *folder = strstr(space, BIOME_FOLDER);
    const char *file = folder + strlen(BIOME_FOLDER);
    char name[VX_BLOCK_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s:%.*s", (int)(folder - space), space,
             (int)(strlen(file) - strlen(".json")), file);
    const vx_pack_json *json;
    VX_TRY(vx_pack_json_parse(context, text, &json));
    vx_climate climate = vx_climate_of_json(json->root);
    vx_drop(json);
    climate.name = name;
    return vx_block_cache_define_biome(context, cache, &climate);
}

static vx_status read_zip(vx_context *context, const vx_files *world, const char *path,
                          vx_block_cache *cache)
{
    vx_buffer bytes = {0}, text = {0};
    vx_pack *pack = NULL;
    vx_status status = vx_files_read(context, world, path, 0, LARGEST_ZIP, &bytes);
    if (status == VX_OK)
        status = vx_pack_open(context, vx_buffer_bytes(&bytes), &pack);
    for (size_t i = 0; status == VX_OK && i < pack->file_count; i++) {
        if (!vx_name_matches(pack->files[i].path, BIOME_FILES))
            continue;
        vx_buffer_truncate(&text, 0);
        status = vx_pack_read(context, pack, &pack->files[i], LARGEST_BIOME, &text);
        status = vx_unless_unreadable(
            status == VX_OK ? add_biome(context, pack->files[i].path, &text, cache) : status);
    }
    vx_drop(pack);
    vx_buffer_free(&text);
    vx_buffer_free(&bytes);
    return status;
}

typedef struct folder_pack {
    vx_context *context;
    const vx_files *world;
    vx_block_cache *cache;
    size_t top; /* the length of its own path in the world, with a slash */
} folder_pack;

static vx_status read_file(const folder_pack *pack, const char *path)
{
    if (!vx_name_matches(path + pack->top, BIOME_FILES))
        return VX_OK;
    vx_buffer text = {0};
    vx_status status = vx_files_read(pack->context, pack->world, path, 0, LARGEST_BIOME, &text);
    if (status == VX_OK)
        status = add_biome(pack->context, path + pack->top, &text, pack->cache);
    vx_buffer_free(&text);
    return status;
}

/* At depth 0 the folder is `data`, whose folders are namespaces. Below that it holds biomes. */
static vx_status read_folder(const folder_pack *pack, const char *folder, int depth)
{
    vx_names files = {0}, folders = {0};
    vx_status status = vx_files_list(pack->context, pack->world, folder, &files);
    if (status == VX_OK && depth < DEEPEST_FOLDER)
        status = vx_files_list_folders(pack->context, pack->world, folder, &folders);
    for (size_t i = 0; i < files.count + folders.count && status == VX_OK; i++) {
        const bool is_file = i < files.count;
        char path[VX_PACK_PATH_SIZE];
        int size = snprintf(path, sizeof path, "%s/%s%s", folder,
                            is_file ? files.items[i] : folders.items[i - files.count],
                            is_file || depth > 0 ? "" : "/worldgen/biome");
        if (size < (int)sizeof path)
            status = vx_unless_unreadable(is_file ? read_file(pack, path)
                                                  : read_folder(pack, path, depth + 1));
    }
    vx_names_free(&files);
    vx_names_free(&folders);
    return status;
}

static vx_status read_pack(vx_context *context, const vx_files *world, vx_bytes name,
                           vx_block_cache *cache)
{
    const size_t skipped = strlen("file/");
    if (!vx_bytes_start_with(name, "file/") || name.size > NAME_MAX)
        return vx_poll(context);
    char path[VX_PACK_PATH_SIZE];
    int length = snprintf(path, sizeof path, "datapacks/%.*s", (int)(name.size - skipped),
                          (const char *)name.data + skipped);
    if (vx_files_has(world, path, NULL))
        return read_zip(context, world, path, cache);
    stpcpy(path + length, "/data");
    return read_folder(&(folder_pack){context, world, cache, (size_t)length + 1}, path, 0);
}

vx_status vx_read_data_packs(vx_context *context, const vx_files *world, vx_block_cache *cache)
{
    if (!vx_files_has_folder(world, "datapacks"))
        return VX_OK;
    vx_dat_file level = {0};
    vx_status status = vx_dat_file_read(context, world, VX_LEVEL_FILE, &level);
    const vx_nbt *enabled =
        vx_nbt_find(vx_nbt_find(vx_nbt_find(level.root, "Data"), "DataPacks"), "Enabled");
    VX_NBT_EACH(name, enabled)
        if (status == VX_OK)
            status = vx_unless_unreadable(read_pack(context, world, vx_nbt_bytes(name), cache));
    vx_dat_file_free(&level);
    return status;
}
