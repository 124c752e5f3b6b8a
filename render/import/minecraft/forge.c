#include "render/import/minecraft/forge.h"

#include "render/base/hash.h"
#include "render/import/minecraft/nbt.h"
#include "render/import/reader/unpack.h"

/* Reads a list of {K: name, V: id}, and takes the names that start with `prefix`. */
static vx_status read_ids(vx_context *context, const vx_nbt *list, const char *prefix,
                          vx_block_cache *cache)
{
    size_t skipped = strlen(prefix);
    VX_NBT_EACH(entry, list) {
        vx_bytes name = vx_nbt_bytes(vx_nbt_find(entry, "K"));
        int64_t id;
        if (name.size > skipped && vx_bytes_start_with(name, prefix) &&
            vx_nbt_number(vx_nbt_find(entry, "V"), &id))
            VX_TRY(vx_block_cache_name_id(context, cache, id,
                                          (vx_bytes){name.data + skipped, name.size - skipped}));
    }
    return VX_OK;
}

static vx_status read_registries(vx_context *context, const vx_nbt *root, vx_block_cache *cache)
{
    static const char *const block_registries[] = {"minecraft:blocks", "fml:blocks"};
    const vx_nbt *forge = vx_nbt_find(root, "FML"), *registries = vx_nbt_find(forge, "Registries");
    for (size_t i = 0; i < VX_COUNT(block_registries); i++)
        VX_TRY(read_ids(context, vx_nbt_find(vx_nbt_find(registries, block_registries[i]), "ids"),
                        "", cache));
    /* In 1.7 blocks and items share one list, where a block's name starts with the byte 1. */
    return read_ids(context, vx_nbt_find(forge, "ItemData"), "\1", cache);
}

vx_status vx_forge_read_names(vx_context *context, const vx_files *world, vx_block_cache *cache)
{
    vx_buffer packed = {0}, unpacked = {0};
    vx_nbt_document document = {0};
    vx_status status =
        vx_files_read(context, world, VX_LEVEL_FILE, 0, context->max_unpacked, &packed);
    if (status == VX_OK)
        status = vx_gunzip(context, vx_buffer_bytes(&packed), &unpacked);
    if (status == VX_OK)
        status = vx_nbt_parse(context, vx_buffer_bytes(&unpacked), VX_NBT_JAVA, &document);
    if (status == VX_OK)
        status = read_registries(context, document.tags, cache);
    vx_nbt_document_free(&document);
    vx_buffer_free(&unpacked);
    vx_buffer_free(&packed);
    /* A server often saves level.dat so that only its own user can read it. */
    return status == VX_NOT_FOUND || status == VX_INVALID || status == VX_IO ? VX_OK : status;
}

uint64_t vx_forge_names_digest(const vx_block_cache *cache)
{
    uint64_t digest = 0;
    for (size_t id = 0; id < cache->id_name_capacity; id++)
        if (cache->id_names[id])
            digest = vx_hash_bytes(vx_hash_mix(digest, id), cache->id_names[id],
                                   strlen(cache->id_names[id]));
    return digest;
}
