#include "server/store/cache.h"

#include <pthread.h>
#include <string.h>
#include <sys/queue.h>

#include "render/base/memory.h"
#include "server/base/clock.h"

static const double SECONDS_A_POLL = 0.02;

typedef struct entry {
    TAILQ_ENTRY(entry) link;
    vx_digest key;
    const vx_world *world; /* NULL while it is loaded; until then only its loader removes it */
    vx_warnings warnings;
} entry;

struct vx_cache {
    vx_budget *budget;
    size_t capacity;
    pthread_mutex_t lock; /* nothing is allocated under it: allocating may reclaim */
    pthread_cond_t load_ended;
    TAILQ_HEAD(entry_list, entry) entries; /* the most recently used first */
    vx_cache_counts counts;
};

vx_cache *vx_cache_new(vx_context *context, size_t capacity)
{
    vx_cache *cache = vx_alloc_zeroed(context, 1, sizeof *cache);
    if (!cache)
        return NULL;
    cache->budget = context->budget;
    cache->capacity = capacity;
    pthread_mutex_init(&cache->lock, NULL);
    pthread_cond_init(&cache->load_ended, NULL);
    TAILQ_INIT(&cache->entries);
    return cache;
}

static void free_entry(entry *item)
{
    if (item)
        vx_drop(item->world);
    vx_free(item);
}

void vx_cache_free(vx_cache *cache)
{
    if (!cache)
        return;
    for (entry *item = TAILQ_FIRST(&cache->entries), *next; item; item = next) {
        next = TAILQ_NEXT(item, link);
        free_entry(item);
    }
    pthread_cond_destroy(&cache->load_ended);
    pthread_mutex_destroy(&cache->lock);
    vx_free(cache);
}

static entry *find(vx_cache *cache, const vx_digest *key)
{
    entry *item = TAILQ_FIRST(&cache->entries);
    while (item && strcmp(item->key.hex, key->hex) != 0)
        item = TAILQ_NEXT(item, link);
    return item;
}

/* A loaded entry, counting from the one that was used longest ago; NULL past the last. */
static entry *oldest(vx_cache *cache, size_t place, bool only_idle)
{
    entry *item = TAILQ_LAST(&cache->entries, entry_list);
    for (; item; item = TAILQ_PREV(item, entry_list, link))
        if (item->world && (!only_idle || vx_is_sole_owner(item->world)) && place-- == 0)
            break;
    return item;
}

/* Takes NULL. The caller frees the entry once it has let go of the lock. */
static entry *unlist(vx_cache *cache, entry *item)
{
    if (item) {
        TAILQ_REMOVE(&cache->entries, item, link);
        cache->counts.worlds -= item->world != NULL;
    }
    return item;
}

static void repeat_warnings(vx_context *context, const vx_warnings *warnings)
{
    for (size_t i = 0; i < warnings->count; i++)
        vx_warn(context, "%s", warnings->texts[i]);
}

/* Sets `world` on a hit. On a miss it lists `claim`, if that is not NULL. */
static vx_status look_up(vx_context *context, vx_cache *cache, const vx_digest *key, entry *claim,
                         const vx_world **world)
{
    vx_status status = VX_OK;
    pthread_mutex_lock(&cache->lock);
    entry *item;
    while ((item = find(cache, key)) && !item->world && (status = vx_poll(context)) == VX_OK)
        vx_wait_at_most(&cache->load_ended, &cache->lock, SECONDS_A_POLL);
    if (item && item->world) {
        TAILQ_REMOVE(&cache->entries, item, link);
        TAILQ_INSERT_HEAD(&cache->entries, item, link);
        cache->counts.hits++;
        *world = vx_keep(item->world);
        repeat_warnings(context, &item->warnings);
    } else if (!item && claim) {
        TAILQ_INSERT_HEAD(&cache->entries, claim, link);
        cache->counts.misses++;
    }
    pthread_mutex_unlock(&cache->lock);
    return status;
}

/* Ends a claim with its world, or with NULL after a failure. */
static void settle(vx_cache *cache, entry *claim, const vx_world *world)
{
    entry *leaving = NULL;
    pthread_mutex_lock(&cache->lock);
    claim->world = vx_keep(world);
    if (!world) {
        leaving = unlist(cache, claim);
    } else if (++cache->counts.worlds > cache->capacity) {
        leaving = unlist(cache, oldest(cache, 0, false));
        cache->counts.evictions++;
    }
    pthread_cond_broadcast(&cache->load_ended);
    pthread_mutex_unlock(&cache->lock);
    free_entry(leaving);
}

vx_status vx_cache_fetch(vx_context *context, vx_cache *cache, const vx_digest *key,
                         vx_cache_loader *load, void *argument, const vx_world **world)
{
    *world = NULL;
    VX_TRY(look_up(context, cache, key, NULL, world));
    if (*world)
        return VX_OK;

    entry *claim = vx_alloc_zeroed(context, 1, sizeof *claim);
    if (!claim)
        return VX_NO_MEMORY;
    claim->key = *key;
    vx_status status = look_up(context, cache, key, claim, world);
    if (status != VX_OK || *world) {
        vx_free(claim);
        return status;
    }

    vx_warnings earlier = context->warnings;
    context->warnings.count = 0;
    status = load(context, argument, world);
    claim->warnings = context->warnings;
    context->warnings = earlier;
    repeat_warnings(context, &claim->warnings);
    settle(cache, claim, status == VX_OK ? *world : NULL);
    return status;
}

void vx_cache_forget(vx_cache *cache, const vx_digest *key)
{
    pthread_mutex_lock(&cache->lock);
    entry *item = find(cache, key);
    entry *leaving = item && item->world ? unlist(cache, item) : NULL;
    pthread_mutex_unlock(&cache->lock);
    free_entry(leaving);
}

/* A new reference to the world that `oldest` names, or NULL. */
static const vx_world *hold_oldest(vx_cache *cache, size_t place, bool only_idle)
{
    pthread_mutex_lock(&cache->lock);
    const entry *item = oldest(cache, place, only_idle);
    const vx_world *world = item ? vx_keep(item->world) : NULL;
    pthread_mutex_unlock(&cache->lock);
    return world;
}

/* Takes the reference; true if memory came back. Other threads blur the measure, which at worst
 * costs one more round or one world too many. */
static bool drop_meshes(vx_cache *cache, const vx_world *world)
{
    size_t before = atomic_load(&cache->budget->used);
    vx_world_forget_drawing(world);
    vx_drop(world);
    return atomic_load(&cache->budget->used) < before;
}

static void evict_idle(vx_cache *cache)
{
    pthread_mutex_lock(&cache->lock);
    entry *leaving = unlist(cache, oldest(cache, 0, true));
    cache->counts.evictions += leaving != NULL;
    pthread_mutex_unlock(&cache->lock);
    free_entry(leaving);
}

bool vx_cache_shed_idle(vx_cache *cache)
{
    const vx_world *world = hold_oldest(cache, 0, true);
    if (world && !drop_meshes(cache, world))
        evict_idle(cache);
    return world != NULL;
}

bool vx_cache_reclaim(void *owner, size_t wanted)
{
    vx_cache *cache = owner;
    if (vx_cache_shed_idle(cache))
        return true;
    const vx_world *world;
    for (size_t place = 0; (world = hold_oldest(cache, place, false)); place++)
        drop_meshes(cache, world);
    return atomic_load(&cache->budget->used) <= cache->budget->limit - wanted;
}

vx_cache_counts vx_cache_count(vx_cache *cache)
{
    pthread_mutex_lock(&cache->lock);
    vx_cache_counts counts = cache->counts;
    pthread_mutex_unlock(&cache->lock);
    return counts;
}
