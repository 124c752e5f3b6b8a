#include "render/pipeline/prepare/shadow_tile.h"

#include "render/base/memory.h"
#include "render/base/shared.h"

/* A cache takes at most 48 MiB, and an eighth of the budget. A frame of 1920 x 1080 needs about 150
 * tiles for each sun. */
enum { MOST_TILES = 768, FEWEST_TILES = 8, BUDGET_SHARE = 8 };

vx_cache *vx_shadow_cache_new(vx_context *context)
{
    size_t fit = context->budget->limit / BUDGET_SHARE /
                 (sizeof(float) * VX_SHADOW_TILE_SIDE * VX_SHADOW_TILE_SIDE);
    return vx_cache_new(context, fit < FEWEST_TILES ? FEWEST_TILES
                                 : fit > MOST_TILES ? MOST_TILES
                                                    : fit);
}

static void release_tile(void *object)
{
    vx_free(((vx_shadow_tile *)object)->heights);
}

vx_shadow_tile *vx_shadow_tile_new(vx_context *context, bool empty)
{
    const size_t bytes = sizeof(float) * VX_SHADOW_TILE_SIDE * VX_SHADOW_TILE_SIDE;
    vx_shadow_tile *tile = vx_new(context, sizeof *tile, release_tile);
    if (!tile || empty || (tile->heights = vx_alloc_aligned(context, bytes)))
        return tile;
    vx_drop(tile);
    return NULL;
}
