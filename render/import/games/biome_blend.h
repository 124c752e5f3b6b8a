/* Blends tints across the borders between biomes. As in the game, a block's tint is the mean of the
 * 5 x 5 cells around it at its own height. It is rounded to fifths of two biomes, so that there are
 * few mixes. A chunk is decoded on its own, so its edge stands in for what lies beyond. */
#ifndef VX_IMPORT_GAMES_BIOME_BLEND_H
#define VX_IMPORT_GAMES_BIOME_BLEND_H

#include "render/import/games/block_cache.h"

/* The biomes of one layer of a chunk, by z and then x. A zeroed one is all plains. */
typedef struct vx_biome_layer {
    vx_biome biomes[VX_CHUNK_ROWS];
    bool has_border;
    /* Each place takes `parts` in VX_MIX_PARTS of its tint from another biome. */
    vx_biome others[VX_CHUNK_ROWS];
    uint8_t parts[VX_CHUNK_ROWS];
} vx_biome_layer;

/* Returns whether the biomes differ from those that it had. */
bool vx_biome_layer_set(vx_biome_layer *layer, const vx_biome biomes[VX_CHUNK_ROWS]);

/* Finds the material of a block at one place of the layer. */
static inline vx_status vx_blended_material(vx_context *context, vx_block_cache *cache,
                                            vx_cached_block *kind, const vx_biome_layer *layer,
                                            unsigned place, vx_material_id *id)
{
    if (!kind->blends || layer->parts[place] == 0)
        return vx_block_material(context, cache, kind, layer->biomes[place], id);
    const vx_biome_mix mix = {layer->biomes[place], layer->others[place], layer->parts[place]};
    return vx_block_mixed_material(context, cache, kind, mix, id);
}

#endif
