#include "render/pipeline/prepare/shadow_tile.h"

#include "render/base/memory.h"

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
