#include "render/base/cache.h"

#include <assert.h>
#include <pthread.h>
#include <string.h>
#include <sys/queue.h>
#include <time.h>

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/base/shared.h"

enum { BUCKETS = 4096, NANOSECONDS_A_POLL = 20000000, NANOSECONDS_A_SECOND = 1000000000 };

typedef struct entry {
    TAILQ_ENTRY(entry) by_use;
    LIST_ENTRY(entry) by_key;
    const void *object; /* NULL while it is being loaded; then only its loader may remove it */
    size_t cost, key_size;
    uint8_t key[VX_MAX_CACHE_KEY];
} entry;

struct vx_cache {
    /* Nothing is allocated under the lock, because an allocation may evict from this cache. */
    pthread_mutex_t lock;
    pthread_cond_t load_ended;
    size_t capacity, cost;
    vx_cache_counts counts;
    TAILQ_HEAD(entry_list, entry) entries; /* the most recently used first */
    LIST_HEAD(bucket, entry) buckets[BUCKETS];
};

static void release(void *object)
{
    vx_cache *cache = object;
    while (vx_cache_evict(cache, NULL)) {
    }
    assert(TAILQ_EMPTY(&cache->entries) && cache->cost == 0);
    pthread_cond_destroy(&cache->load_ended);
    pthread_mutex_destroy(&cache->lock);
}

vx_cache *vx_cache_new(vx_context *context, size_t capacity)
{
    vx_cache *cache = vx_new(context, sizeof *cache, release);
    if (!cache)
        return NULL;
    cache->capacity = capacity;
    pthread_mutex_init(&cache->lock, NULL);
    pthread_cond_init(&cache->load_ended, NULL);
    TAILQ_INIT(&cache->entries);
    return cache;
}

static struct bucket *bucket_of(vx_cache *cache, vx_bytes key)
{
    assert(key.size <= VX_MAX_CACHE_KEY);
    return &cache->buckets[vx_hash_bytes(0, key.data, key.size) % BUCKETS];
}

static entry *find_entry(vx_cache *cache, vx_bytes key)
{
    entry *item = LIST_FIRST(bucket_of(cache, key));
    while (item && (item->key_size != key.size || memcmp(item->key, key.data, key.size) != 0))
        item = LIST_NEXT(item, by_key);
    return item;
}

static entry *oldest_entry(vx_cache *cache, vx_cache_filter *filter, size_t skip)
{
    entry *item = TAILQ_LAST(&cache->entries, entry_list);
    for (; item; item = TAILQ_PREV(item, entry_list, by_use))
        if (item->object && (!filter || filter(item->object)) && skip-- == 0)
            break;
    return item;
}

/* Counts a hit on a loaded entry, and returns a new reference to its object. */
static const void *use(vx_cache *cache, entry *item)
{
    TAILQ_REMOVE(&cache->entries, item, by_use);
    TAILQ_INSERT_HEAD(&cache->entries, item, by_use);
    cache->counts.hits++;
    return vx_keep(item->object);
}

/* Removes an entry, which may be NULL. It unlocks first, as freeing an object can take long. */
static void unlock_and_remove(vx_cache *cache, entry *item)
{
    if (item) {
        TAILQ_REMOVE(&cache->entries, item, by_use);
        LIST_REMOVE(item, by_key);
        cache->cost -= item->cost;
        cache->counts.objects -= item->object != NULL;
    }
    pthread_mutex_unlock(&cache->lock);
    vx_drop(item ? item->object : NULL);
    vx_free(item);
}

static bool evict_above(vx_cache *cache, vx_cache_filter *filter, size_t cost)
{
    pthread_mutex_lock(&cache->lock);
    entry *item = cache->cost > cost ? oldest_entry(cache, filter, 0) : NULL;
    bool found = item != NULL;
    cache->counts.evictions += found;
    unlock_and_remove(cache, item);
    return found;
}

const void *vx_cache_find(vx_cache *cache, vx_bytes key)
{
    pthread_mutex_lock(&cache->lock);
    entry *item = find_entry(cache, key);
    const void *object = item && item->object ? use(cache, item) : NULL;
    pthread_mutex_unlock(&cache->lock);
    return object;
}

static void wait_for_a_load(vx_cache *cache)
{
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_nsec += NANOSECONDS_A_POLL;
    until.tv_sec += until.tv_nsec / NANOSECONDS_A_SECOND;
    until.tv_nsec %= NANOSECONDS_A_SECOND;
    pthread_cond_clockwait(&cache->load_ended, &cache->lock, CLOCK_MONOTONIC, &until);
}

/* Sets `object` if another thread has loaded it meanwhile. Otherwise it inserts `fresh`. */
static vx_status find_or_insert(vx_context *context, vx_cache *cache, entry *fresh,
                                const void **object)
{
    vx_bytes key = {fresh->key, fresh->key_size};
    vx_status status = VX_OK;
    pthread_mutex_lock(&cache->lock);
    entry *item;
    while ((item = find_entry(cache, key)) && !item->object && (status = vx_poll(context)) == VX_OK)
        wait_for_a_load(cache);
    if (!item) {
        struct bucket *bucket = bucket_of(cache, key);
        LIST_INSERT_HEAD(bucket, fresh, by_key);
        TAILQ_INSERT_HEAD(&cache->entries, fresh, by_use);
        cache->cost += fresh->cost;
        cache->counts.misses++;
    } else if (item->object) {
        *object = use(cache, item);
    }
    pthread_mutex_unlock(&cache->lock);
    return status;
}

vx_status vx_cache_fetch(vx_context *context, vx_cache *cache, vx_bytes key, size_t cost,
                         vx_cache_loader *load, void *argument, const void **object)
{
    assert(cost > 0);
    *object = vx_cache_find(cache, key);
    if (*object)
        return VX_OK;

    entry *fresh = vx_alloc(context, 1, sizeof *fresh);
    if (!fresh)
        return VX_NO_MEMORY;
    *fresh = (entry){.cost = cost, .key_size = key.size};
    memcpy(fresh->key, key.data, key.size);
    vx_status status = find_or_insert(context, cache, fresh, object);
    if (status != VX_OK || *object) {
        vx_free(fresh);
        return status;
    }

    while (evict_above(cache, NULL, cache->capacity)) {
    }
    status = load(context, argument, object);
    assert((status == VX_OK) == (*object != NULL));
    pthread_mutex_lock(&cache->lock);
    fresh->object = vx_keep(*object);
    cache->counts.objects += status == VX_OK;
    pthread_cond_broadcast(&cache->load_ended);
    unlock_and_remove(cache, status == VX_OK ? NULL : fresh);
    return status;
}

void vx_cache_remove(vx_cache *cache, vx_bytes key)
{
    pthread_mutex_lock(&cache->lock);
    entry *item = find_entry(cache, key);
    unlock_and_remove(cache, item && item->object ? item : NULL);
}

const void *vx_cache_oldest(vx_cache *cache, vx_cache_filter *filter, size_t skip)
{
    pthread_mutex_lock(&cache->lock);
    const entry *item = oldest_entry(cache, filter, skip);
    const void *object = item ? vx_keep(item->object) : NULL;
    pthread_mutex_unlock(&cache->lock);
    return object;
}

bool vx_cache_evict(vx_cache *cache, vx_cache_filter *filter)
{
    return evict_above(cache, filter, 0);
}

vx_cache_counts vx_cache_count(vx_cache *cache)
{
    pthread_mutex_lock(&cache->lock);
    vx_cache_counts counts = cache->counts;
    pthread_mutex_unlock(&cache->lock);
    return counts;
}
