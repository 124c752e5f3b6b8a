#include "render/import/minecraft/forge.h"

#include "render/import/minecraft/level.h"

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
            VX_TRY(vx_block_cache_name_id(context, cache, id, vx_bytes_from(name, skipped)));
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
    vx_dat_file level = {0};
    vx_status status = vx_dat_file_read(context, world, VX_LEVEL_FILE, &level);
    if (status == VX_OK)
        status = read_registries(context, level.root, cache);
    vx_dat_file_free(&level);
    return status;
}
