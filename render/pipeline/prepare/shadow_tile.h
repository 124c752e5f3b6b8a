/* A shadow tile is one square of the sun's shadow map. Tiles are drawn on demand, are
 * reference-counted, and are kept in a cache from frame to frame. */
#ifndef VX_PIPELINE_PREPARE_SHADOW_TILE_H
#define VX_PIPELINE_PREPARE_SHADOW_TILE_H

#include "render/base/cache.h"

/* Tiles overlap by one texel, so that the four texels around any point lie in one tile. */
enum { VX_SHADOW_TILE_SIDE = 128, VX_SHADOW_TILE_STRIDE = VX_SHADOW_TILE_SIDE - 1 };

/* The lowest bit of a height is set if the next texel across, down or diagonally is far from it. */
enum { VX_HEIGHT_AT_EDGE = 1 };

/* For each texel, how far toward the sun the first surface lies. The heights are stored in stamps
 * of 4 x 4, so that a row of pixels reads few cache lines whichever way it runs. A tile in which
 * the sun meets nothing has no heights. */
typedef struct vx_shadow_tile {
    float *heights;
} vx_shadow_tile;

/* Returns a tile whose heights are still to be written, or NULL without memory. */
vx_shadow_tile *vx_shadow_tile_new(vx_context *context, bool empty);

/* Makes a cache in which each shadow tile costs 1. Returns NULL if memory is short. */
vx_cache *vx_shadow_cache_new(vx_context *context);

#endif
