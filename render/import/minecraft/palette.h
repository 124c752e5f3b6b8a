/* Reads Minecraft's palettes, which map the indices stored in a chunk or a schematic to blocks. It
 * also reads the other ways in which files name a block: as one string, or by a numeric id. */
#ifndef VX_IMPORT_MINECRAFT_PALETTE_H
#define VX_IMPORT_MINECRAFT_PALETTE_H

#include "render/import/games/block_cache.h"
#include "render/import/minecraft/nbt.h"

enum { VX_LEGACY_VARIANTS = 16 };

/* A zeroed palette is empty, and filling it again reuses its memory. The caller frees `kinds`. */
typedef struct vx_palette {
    vx_cached_block **kinds; /* An entry is NULL if the file does not define that index. */
    size_t count, capacity;
    bool tinted; /* The look of some entry depends on the biome. */
} vx_palette;

/* Resizes the palette to `count` entries, all of them NULL. */
vx_status vx_palette_reset(vx_context *context, vx_palette *palette, size_t count);

/* Fills the palette from an NBT list, in any of Java's forms or in Bedrock's. */
vx_status vx_palette_read(vx_context *context, vx_block_cache *cache, const vx_nbt *list,
                          vx_palette *palette);

/* Sets cache->old_names if the palette uses the names of Java Edition 1.12. Files often state a
 * wrong `data_version` or none (NULL), so the names themselves count for more. */
vx_status vx_palette_detect_old_names(vx_context *context, vx_block_cache *cache,
                                      const vx_palette *palette, const vx_nbt *data_version);

/* Fails with VX_INVALID for an index that the palette does not define. */
vx_status vx_palette_refuse_index(vx_context *context, const vx_palette *palette, uint64_t index);

/* Finds the material of a palette index in a biome. */
static inline vx_status vx_palette_material(vx_context *context, vx_block_cache *cache,
                                            const vx_palette *palette, uint64_t index,
                                            vx_biome biome, vx_material_id *id)
{
    if (index >= palette->count || !palette->kinds[index])
        return vx_palette_refuse_index(context, palette, index);
    return vx_block_material(context, cache, palette->kinds[index], biome, id);
}

/* Returns how many bits an index into `count` entries needs, but no fewer than `least`. */
unsigned vx_palette_bits(size_t count, unsigned least);

/* Returns the index at `place` in an array of longs, where an index may span two longs. */
static inline uint64_t vx_spanning_index(const vx_nbt *longs, unsigned bits, uint64_t place)
{
    const uint8_t *word = longs->payload + place * bits / 64 * 8;
    unsigned shift = (unsigned)(place * bits % 64);
    uint64_t value = vx_load_number(word, 8, true) >> shift;
    if (shift + bits > 64)
        value |= vx_load_number(word + 8, 8, true) << (64 - shift);
    return value & ((UINT64_C(1) << bits) - 1);
}

/* Finds the block for one entry of a palette. */
vx_status vx_block_of_entry(vx_context *context, vx_block_cache *cache, const vx_nbt *entry,
                            vx_cached_block **kind);

/* Finds the block for a string such as "minecraft:oak_stairs[facing=east]". */
vx_status vx_block_of_text(vx_context *context, vx_block_cache *cache, vx_bytes text,
                           vx_cached_block **kind);

/* Finds the block for an id and a data value from before Minecraft 1.13. A mod's id gets the name
 * that the cache has for it, or else "unknown:id_ID". */
vx_status vx_block_of_number(vx_context *context, vx_block_cache *cache, unsigned id, unsigned data,
                             vx_cached_block **kind);

#endif
