/* The tiles of a shadow map, which are reference-counted, and the size of their cache. */
#ifndef VX_PIPELINE_SHADE_SHADOW_CACHE_H
#define VX_PIPELINE_SHADE_SHADOW_CACHE_H

#include "render/base/cache.h"

/* Pages overlap by a texel, so that the four around any point lie in one. */
enum { VX_PAGE_SIDE = 128, VX_PAGE_STRIDE = VX_PAGE_SIDE - 1 };

/* The lowest bit of a height tells that the next across, down or both is far from it. */
enum { VX_HEIGHT_AT_EDGE = 1 };

/* How far toward the sun the first surface lies, in cells of 4 x 4 texels, so that a row of pixels
 * reads few cache lines whichever way it runs. A page on which the sun meets nothing has none. */
typedef struct vx_shadow_page {
    bool empty;
    float heights[];
} vx_shadow_page;

/* Makes a cache in which each shadow tile costs 1. Returns NULL if memory is short. */
vx_cache *vx_shadow_cache_new(vx_context *context);

#endif
