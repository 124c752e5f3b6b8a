#include "render/pipeline/shade/shadow_cache.h"

#include <pthread.h>

#include "render/base/memory.h"
#include "render/base/shared.h"

/* At most 24 MiB and an eighth of the budget. A frame of 1920 x 1080 takes about 150 pages. */
enum { MOST_PAGES = 384, FEWEST_PAGES = 8, BUDGET_SHARE = 8 };

struct vx_shadow_cache {
    pthread_mutex_t lock;
    size_t count, capacity;
    uint64_t clock;
    uint64_t keys[MOST_PAGES], last_used[MOST_PAGES];
    const vx_shadow_page *pages[MOST_PAGES];
};

static void release_cache(void *object)
{
    vx_shadow_cache *cache = object;
    for (size_t i = 0; i < cache->count; i++)
        vx_drop(cache->pages[i]);
    pthread_mutex_destroy(&cache->lock);
}

vx_shadow_cache *vx_shadow_cache_new(vx_context *context)
{
    vx_shadow_cache *cache = vx_new(context, sizeof *cache, release_cache);
    if (!cache)
        return NULL;
    pthread_mutex_init(&cache->lock, NULL);
    size_t fit =
        context->budget->limit / BUDGET_SHARE / (sizeof(float) * VX_PAGE_SIDE * VX_PAGE_SIDE);
    cache->capacity = fit < FEWEST_PAGES ? FEWEST_PAGES : fit > MOST_PAGES ? MOST_PAGES : fit;
    return cache;
}

const vx_shadow_page *vx_shadow_cache_find(vx_shadow_cache *cache, uint64_t key)
{
    const vx_shadow_page *page = NULL;
    pthread_mutex_lock(&cache->lock);
    for (size_t i = 0; i < cache->count && !page; i++)
        if (cache->keys[i] == key) {
            cache->last_used[i] = ++cache->clock;
            page = vx_keep(cache->pages[i]);
        }
    pthread_mutex_unlock(&cache->lock);
    return page;
}

static size_t least_recently_used(const vx_shadow_cache *cache)
{
    size_t oldest = 0;
    for (size_t i = 1; i < cache->count; i++)
        if (cache->last_used[i] < cache->last_used[oldest])
            oldest = i;
    return oldest;
}

void vx_shadow_cache_add(vx_shadow_cache *cache, uint64_t key, const vx_shadow_page *page)
{
    pthread_mutex_lock(&cache->lock);
    size_t place = cache->count < cache->capacity ? cache->count++ : least_recently_used(cache);
    const vx_shadow_page *evicted = cache->pages[place];
    cache->keys[place] = key;
    cache->last_used[place] = ++cache->clock;
    cache->pages[place] = vx_keep(page);
    pthread_mutex_unlock(&cache->lock);
    vx_drop(evicted);
}
