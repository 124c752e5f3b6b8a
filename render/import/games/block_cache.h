/* A cache of the blocks that one import has met, with the materials of each. Looking a block up by
 * its name is slow (blocks/look_up.h), so the readers of game files go through this cache.
 * Materials are numbered in the order in which they are first asked for. */
#ifndef VX_IMPORT_GAMES_BLOCK_CACHE_H
#define VX_IMPORT_GAMES_BLOCK_CACHE_H

#include "render/base/buffer.h"
#include "render/import/blocks/block.h"
#include "render/world/builder.h"

enum { VX_BLOCK_NAME_SIZE = 256, VX_BLOCK_STATE_SIZE = 1024 };

enum { VX_MIX_PARTS = 5 };

/* A tint of which `parts` in VX_MIX_PARTS, but never all, come from another biome. */
typedef struct vx_biome_mix {
    vx_biome own, other;
    uint8_t parts;
} vx_biome_mix;

typedef struct vx_mixed_material {
    uint32_t key; /* the mix, as one number */
    vx_material_id id;
} vx_mixed_material;

/* One block name in one state. It has a material for each variant, which is the biome in Minecraft
 * and param2 in Luanti. */
typedef struct vx_cached_block {
    const char *name, *state;
    uint64_t hash;
    bool air;
    bool blends;              /* Its tint is blended across the borders between biomes. */
    vx_biome_color tint;      /* This is set if it blends. */
    vx_mixed_material *mixes; /* These are sorted by their keys. */
    size_t mix_count, mix_capacity;
    uint8_t variant_mask;       /* Only these bits of a variant change the look. */
    vx_material_id materials[]; /* An entry is VX_AIR until that variant is first used. */
} vx_cached_block;

/* The caller sets `game` and `builder`, zeroes the rest, and ends with vx_block_cache_free. */
typedef struct vx_block_cache {
    vx_game game;
    /* The builder is borrowed. While it is NULL the cache is read-only, so any number of threads
     * may use it, and a block that is not in it fails with VX_NOT_FOUND. */
    vx_builder *builder;
    bool old_names;  /* This is passed on to every vx_block. */
    char **id_names; /* By id, the names of mods' numeric blocks, or NULL. */
    size_t id_name_capacity;
    /* The biomes that the game does not have, numbered from VX_FIRST_ADDED_BIOME. The first
     * `defined_biomes` are those of the world's data packs. */
    vx_climate *biomes;
    size_t biome_count, biome_capacity, defined_biomes;
    vx_cached_block **slots;
    size_t count, capacity;
    size_t mixed_materials;
    size_t unknown_count, unknown_listed;
    char unknown_names[VX_WARNING_SIZE * 2 / 3];
} vx_block_cache;

void vx_block_cache_free(vx_block_cache *cache);

/* Finds or adds the entry for a name and a state. The cache owns the entry. A Minecraft name
 * without a namespace gets "minecraft:". */
vx_status vx_block_cache_get(vx_context *context, vx_block_cache *cache, vx_bytes name,
                             vx_bytes state, vx_cached_block **kind);

/* Records the name of a mod's numeric block id. The cache keeps a copy. The game's own blocks are
 * skipped, because their ids never change and their data values choose among several names. */
vx_status vx_block_cache_name_id(vx_context *context, vx_block_cache *cache, int64_t id,
                                 vx_bytes name);

/* Replaces an entry by that of the same block in water. */
vx_status vx_block_cache_waterlog(vx_context *context, vx_block_cache *cache,
                                  vx_cached_block **kind);

/* Records a biome of the world's data packs, before any is looked up. The cache keeps a copy. */
vx_status vx_block_cache_define_biome(vx_context *context, vx_block_cache *cache,
                                      const vx_climate *climate);

/* Finds a biome's number by its name. One that the game does not have is added, with the climate of
 * a biome of a like name, because a pack may know it. */
vx_status vx_block_cache_biome(vx_context *context, vx_block_cache *cache, vx_bytes name,
                               vx_biome *biome);

/* Returns a hash of the names of mods' blocks and of the defined biomes. */
uint64_t vx_block_cache_settings(const vx_block_cache *cache);

/* Makes a variant's material. Call vx_block_material, which tries the cache first. */
vx_status vx_block_add_material(vx_context *context, vx_block_cache *cache, vx_cached_block *kind,
                                uint8_t variant, vx_material_id *id);

/* Finds the material of a block's variant, or VX_AIR for any kind of air. */
static inline vx_status vx_block_material(vx_context *context, vx_block_cache *cache,
                                          vx_cached_block *kind, uint8_t variant,
                                          vx_material_id *id)
{
    variant &= kind->variant_mask;
    *id = kind->materials[variant];
    if (*id != VX_AIR || kind->air)
        return VX_OK;
    return vx_block_add_material(context, cache, kind, variant, id);
}

/* Finds the material of a block that blends, in a mix of two biomes. */
vx_status vx_block_mixed_material(vx_context *context, vx_block_cache *cache, vx_cached_block *kind,
                                  vx_biome_mix mix, vx_material_id *id);

/* Warns once of all the blocks whose looks had to be guessed, if there were any. */
void vx_block_cache_warn(vx_context *context, const vx_block_cache *cache);

#endif
