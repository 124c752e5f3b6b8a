#include "render/pipeline/shade/shadow_cache.h"

#include "render/base/memory.h"

/* At most 24 MiB and an eighth of the budget. A frame of 1920 x 1080 takes about 150 pages. */
enum { MOST_PAGES = 384, FEWEST_PAGES = 8, BUDGET_SHARE = 8 };

vx_cache *vx_shadow_cache_new(vx_context *context)
{
    size_t fit =
        context->budget->limit / BUDGET_SHARE / (sizeof(float) * VX_PAGE_SIDE * VX_PAGE_SIDE);
    return vx_cache_new(context, fit < FEWEST_PAGES ? FEWEST_PAGES
                                 : fit > MOST_PAGES ? MOST_PAGES
                                                    : fit);
}
