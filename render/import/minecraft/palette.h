/* The ways in which Minecraft's files name blocks: palette entries, state strings and numbers. */
#ifndef VX_IMPORT_MINECRAFT_PALETTE_H
#define VX_IMPORT_MINECRAFT_PALETTE_H

#include "render/import/games/block_cache.h"
#include "render/import/minecraft/nbt.h"

enum { VX_LEGACY_VARIANTS = 16 };

/* Zeroed, it is empty; free `kinds`. Filling it again reuses its memory. */
typedef struct vx_palette {
    vx_block_kind **kinds; /* NULL at an index that the file leaves out */
    size_t count, capacity;
    bool tinted; /* some kind depends on the biome */
} vx_palette;

/* Makes it `count` absent entries. */
vx_status vx_palette_reset(vx_context *context, vx_palette *palette, size_t count);

/* From a list of entries in any of Java's forms, or in Bedrock's. */
vx_status vx_palette_read(vx_context *context, vx_block_cache *cache, const vx_nbt *list,
                          vx_palette *palette);

/* Sets cache->old_names if the palette uses the names of Java Edition 1.12. Files often state a
 * wrong `data_version` or none (NULL), so the names themselves count for more. */
vx_status vx_palette_detect_old_names(vx_context *context, vx_block_cache *cache,
                                      const vx_palette *palette, const vx_nbt *data_version);

vx_status vx_palette_refuse_index(vx_context *context, const vx_palette *palette, uint64_t index);

static inline vx_status vx_palette_material(vx_context *context, vx_block_cache *cache,
                                            const vx_palette *palette, uint64_t index,
                                            vx_biome biome, vx_material_id *id)
{
    if (index >= palette->count || !palette->kinds[index])
        return vx_palette_refuse_index(context, palette, index);
    return vx_block_material(context, cache, palette->kinds[index], biome, id);
}

/* The bits that an index into `count` entries takes, and no fewer than `least`. */
unsigned vx_palette_bits(size_t count, unsigned least);

/* Index number `place` of a long array whose indices run on from one long into the next. */
static inline uint64_t vx_spanning_index(const vx_nbt *longs, unsigned bits, uint64_t place)
{
    const uint8_t *word = longs->payload + place * bits / 64 * 8;
    unsigned shift = (unsigned)(place * bits % 64);
    uint64_t value = vx_load_number(word, 8, true) >> shift;
    if (shift + bits > 64)
        value |= vx_load_number(word + 8, 8, true) << (64 - shift);
    return value & ((UINT64_C(1) << bits) - 1);
}

/* From "minecraft:oak_stairs[facing=east]". */
vx_status vx_kind_of_text(vx_context *context, vx_block_cache *cache, vx_bytes text,
                          vx_block_kind **kind);

/* From the id and data value of before Minecraft 1.13. A mod's id gets the name that the
 * cache has for it, or else "unknown:id_ID". */
vx_status vx_kind_of_number(vx_context *context, vx_block_cache *cache, unsigned id, unsigned data,
                            vx_block_kind **kind);

vx_biome vx_biome_of_text(vx_bytes name);

#endif
