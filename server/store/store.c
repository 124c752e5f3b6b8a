/* A world's file holds the world (render/world/stored.h), then its warnings, each ended by a NUL,
 * then the size of the warnings as two little-endian bytes. The file's name is its checksum. */
#include "server/store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "render/base/memory.h"
#include "render/world/builder.h"
#include "render/world/stored.h"
#include "server/base/path.h"

enum { CACHED_WORLDS = 1024, TRAILER_SIZE = 2 };

struct vx_store {
    vx_store_folder folder;
    vx_cache *cache;
};

vx_store *vx_store_new(vx_context *context, const vx_settings *settings)
{
    vx_store *store = vx_alloc(context, 1, sizeof *store);
    if (!store)
        return NULL;
    vx_store_folder_init(&store->folder, settings);
    store->cache = vx_cache_new(context, CACHED_WORLDS);
    if (store->cache)
        return store;
    vx_free(store);
    return NULL;
}

void vx_store_free(vx_store *store)
{
    if (store)
        vx_drop(store->cache);
    vx_free(store);
}

vx_cache *vx_store_cache(vx_store *store)
{
    return store->cache;
}

static vx_status encode(vx_context *context, const vx_world *world, vx_buffer *file)
{
    VX_TRY(vx_world_write(context, world, file));
    size_t start = file->size;
    for (size_t i = 0; i < context->warnings.count; i++) {
        const char *text = context->warnings.texts[i];
        VX_TRY(vx_buffer_append(context, file, text, strlen(text) + 1));
    }
    size_t size = file->size - start;
    const uint8_t trailer[TRAILER_SIZE] = {(uint8_t)size, (uint8_t)(size >> 8)};
    return vx_buffer_append(context, file, trailer, sizeof trailer);
}

static vx_status decode(vx_context *context, vx_bytes file, const vx_digest *id,
                        const vx_world **world)
{
    vx_digest checksum;
    VX_TRY(vx_digest_large(context, file, &checksum));
    if (file.size < TRAILER_SIZE || strcmp(checksum.hex, id->hex) != 0)
        return vx_fail(context, VX_INVALID,
                       "its file is damaged (the checksum differs): store it again, or delete it");
    size_t end = file.size - TRAILER_SIZE, size = file.data[end] | (size_t)file.data[end + 1] << 8;
    if (size > end || (size && file.data[end - 1] != '\0'))
        return vx_fail(context, VX_INVALID, "its file was not written by voxshot: delete it");
    const char *texts = (const char *)file.data;
    for (size_t at = end - size; at < end; at += strlen(texts + at) + 1)
        vx_warn(context, "%s", texts + at);
    return vx_world_read(context, (vx_bytes){file.data, end - size}, world);
}

typedef struct fresh_world {
    const vx_world *world;
    vx_warnings warnings;
} fresh_world;

static vx_status adopt(vx_context *context, void *argument, const vx_world **world)
{
    const fresh_world *fresh = argument;
    context->warnings = fresh->warnings;
    if (!fresh->world->facts && !fresh->world->cameras) {
        *world = vx_keep(fresh->world);
        return VX_OK;
    }
    /* The file holds no facts or cameras, and the cached world must be drawn as the file's would
     * be. */
    vx_builder *builder = vx_builder_new(context, fresh->world);
    if (builder) {
        vx_builder_facts(builder, NULL);
        vx_builder_forget_cameras(builder);
    }
    return vx_builder_end(builder, builder ? VX_OK : VX_NO_MEMORY, NULL, world);
}

/* A temporary world has a cache key of its own, which tells it from a cached world whose file was
 * deleted. */
static vx_digest temporary_key(const vx_digest *id)
{
    return vx_digest_with(id, "temporary");
}

vx_status vx_store_put(vx_context *context, vx_store *store, const vx_world *world,
                       vx_world_lifetime lifetime, vx_digest *id)
{
    vx_buffer file = {0};
    vx_status status = encode(context, world, &file);
    if (status == VX_OK)
        status = vx_digest_large(context, vx_buffer_bytes(&file), id);
    if (status == VX_OK && lifetime == VX_PERMANENT_WORLD)
        status = vx_store_folder_write(context, &store->folder, id, vx_buffer_bytes(&file));
    vx_buffer_free(&file);
    VX_TRY(status);

    /* Caching this world, instead of reading it back, keeps the chunks and meshes that it shares
     * with its parent. */
    const vx_world *cached;
    fresh_world fresh = {world, context->warnings};
    vx_digest key = lifetime == VX_TEMPORARY_WORLD ? temporary_key(id) : *id;
    VX_TRY(vx_world_cache_fetch(context, store->cache, &key, adopt, &fresh, &cached));
    vx_drop(cached);
    return VX_OK;
}

typedef struct world_file {
    vx_digest id;
    char path[PATH_MAX];
} world_file;

static vx_status refuse_id(vx_context *context, const char *id)
{
    return vx_fail(context, VX_NOT_FOUND,
                   "no stored world has the id \"%.80s\": POST /v1/worlds stores one", id);
}

/* Only the disk tells whether a world exists, because another replica may have deleted one that is
 * cached here. */
static vx_status locate(vx_context *context, vx_store *store, const char *id, world_file *file)
{
    if (!store->folder.path[0] || !vx_store_id_read(id, &file->id))
        return refuse_id(context, id);
    vx_store_folder_path(&store->folder, &file->id, file->path);
    if (access(file->path, F_OK) == 0)
        return VX_OK;
    if (vx_fail_system(context, "open", file->path) != VX_NOT_FOUND)
        return VX_IO;
    vx_world_cache_remove(store->cache, &file->id);
    return refuse_id(context, id);
}

static vx_status load(vx_context *context, void *argument, const vx_world **world)
{
    const world_file *file = argument;
    vx_input input;
    VX_TRY(vx_input_open(context, AT_FDCWD, file->path, &input));
    vx_status decoded = decode(context, input.bytes, &file->id, world);
    vx_status status = vx_input_check(context, &input, decoded);
    if (decoded == VX_OK && status != VX_OK)
        vx_drop(*world);
    vx_input_close(&input);
    if (status == VX_INVALID)
        vx_explain(context, "the stored world %s", file->id.hex);
    return status;
}

vx_status vx_store_get(vx_context *context, vx_store *store, const char *id, const vx_world **world)
{
    world_file file;
    vx_status status = locate(context, store, id, &file);
    if (status == VX_OK) {
        status = vx_world_cache_fetch(context, store->cache, &file.id, load, &file, world);
    } else if (status == VX_NOT_FOUND && vx_store_id_read(id, &file.id)) {
        vx_digest key = temporary_key(&file.id);
        *world = vx_world_cache_find(context, store->cache, &key);
        status = *world ? VX_OK : VX_NOT_FOUND;
    }
    return status == VX_NOT_FOUND ? refuse_id(context, id) : status;
}

vx_status vx_store_remove(vx_context *context, vx_store *store, const char *id)
{
    world_file file;
    VX_TRY(locate(context, store, id, &file));
    if (unlink(file.path) != 0)
        return errno == ENOENT ? refuse_id(context, id)
                               : vx_fail_system(context, "delete", file.path);
    vx_world_cache_remove(store->cache, &file.id);
    return VX_OK;
}

vx_status vx_store_list(vx_context *context, vx_store *store, const char *after, vx_stored *entries,
                        size_t *count)
{
    return vx_store_folder_list(context, &store->folder, after, entries, count);
}
