/* The blocks that one import has met, each with its materials: what stands between a game's
 * reader and vx_block_look_up. Materials are numbered in the order in which they are asked for. */
#ifndef VX_IMPORT_GAMES_BLOCK_CACHE_H
#define VX_IMPORT_GAMES_BLOCK_CACHE_H

#include "render/base/buffer.h"
#include "render/import/blocks/blocks.h"
#include "render/world/builder.h"

enum { VX_BLOCK_NAME_SIZE = 256, VX_BLOCK_STATE_SIZE = 1024 };

/* A name in one state. Its variants are its biomes in Minecraft and its param2 in Luanti. */
typedef struct vx_block_kind {
    const char *name, *state;
    uint64_t hash;
    bool air;
    uint8_t variant_mask;       /* the bits of a variant that matter */
    vx_material_id materials[]; /* by variant; VX_AIR until one is asked for */
} vx_block_kind;

/* Set `game` and `builder`, and zero the rest. */
typedef struct vx_block_cache {
    vx_game game;
    /* Borrowed. While it is NULL nothing is added, so that any number of threads may use the
     * cache, and whatever is new is VX_NOT_FOUND. */
    vx_builder *builder;
    bool old_names; /* See vx_block. */
    char *
        *id_names; /* The names that the file gives to mods' numeric ids; NULL where it has none. */
    size_t id_name_capacity;
    vx_block_kind **slots;
    size_t count, capacity;
    size_t unknown_count, unknown_listed;
    char unknown_names[VX_WARNING_SIZE * 2 / 3];
} vx_block_cache;

void vx_block_cache_free(vx_block_cache *cache);

/* The kind belongs to the cache. A Minecraft name without a namespace gets "minecraft:". */
vx_status vx_block_kind_of(vx_context *context, vx_block_cache *cache, vx_bytes name,
                           vx_bytes state, vx_block_kind **kind);

/* Records the name of a mod's numeric block id. The cache keeps a copy. The game's own blocks are
 * skipped, because their ids never change and their data values choose among several names. */
vx_status vx_block_cache_name_id(vx_context *context, vx_block_cache *cache, int64_t id,
                                 vx_bytes name);

/* The slow half of vx_block_material. */
vx_status vx_block_add_material(vx_context *context, vx_block_cache *cache, vx_block_kind *kind,
                                uint8_t variant, vx_material_id *id);

static inline vx_status vx_block_material(vx_context *context, vx_block_cache *cache,
                                          vx_block_kind *kind, uint8_t variant, vx_material_id *id)
{
    variant &= kind->variant_mask;
    *id = kind->materials[variant];
    if (*id != VX_AIR || kind->air)
        return VX_OK;
    return vx_block_add_material(context, cache, kind, variant, id);
}

/* Names the blocks whose looks were guessed, if there were any, in one warning. */
void vx_block_cache_warn(vx_context *context, const vx_block_cache *cache);

#endif
