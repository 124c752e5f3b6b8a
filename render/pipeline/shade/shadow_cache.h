/* Pages of shadow maps, the least recently used giving way. Both types are counted
 * (render/base/shared.h), and any thread may use a cache at any time. */
#ifndef VX_PIPELINE_SHADE_SHADOW_CACHE_H
#define VX_PIPELINE_SHADE_SHADOW_CACHE_H

#include <stdint.h>

#include "render/base/context.h"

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

typedef struct vx_shadow_cache vx_shadow_cache;

/* NULL is VX_NO_MEMORY. */
vx_shadow_cache *vx_shadow_cache_new(vx_context *context);

/* A new reference, or NULL. */
const vx_shadow_page *vx_shadow_cache_find(vx_shadow_cache *cache, uint64_t key);
/* Keeps a reference of its own. */
void vx_shadow_cache_add(vx_shadow_cache *cache, uint64_t key, const vx_shadow_page *page);

#endif
