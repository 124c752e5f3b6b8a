/* A least-recently-used cache of reference-counted objects (render/base/shared.h). It holds the
 * service's worlds, the pages of large worlds and shadow tiles. The cache is reference-counted too,
 * and any thread may use it at any time. */
#ifndef VX_BASE_CACHE_H
#define VX_BASE_CACHE_H

#include <stdint.h>

#include "render/base/buffer.h"

enum { VX_MAX_CACHE_KEY = 64 }; /* bytes */

typedef struct vx_cache vx_cache;

/* Makes the object for a key that was not found, and gives the caller a reference to it. */
typedef vx_status vx_cache_loader(vx_context *context, void *argument, const void **object);

/* Selects objects. It runs under the cache's lock, so it must not allocate. */
typedef bool vx_cache_filter(const void *object);

typedef struct vx_cache_counts {
    size_t objects;
    uint64_t hits, misses, evictions;
} vx_cache_counts;

/* `capacity` bounds the sum of the objects' costs. Returns NULL if memory is short. */
vx_cache *vx_cache_new(vx_context *context, size_t capacity);

/* Returns a new reference to the object under `key`, or NULL. */
const void *vx_cache_find(vx_cache *cache, vx_bytes key);

/* Gives the caller a reference to the object under `key`. On a miss it first evicts older objects
 * to make room for `cost`, and then calls `load`. When several threads miss the same key, one loads
 * and the others wait for it. A failure is not cached. */
vx_status vx_cache_fetch(vx_context *context, vx_cache *cache, vx_bytes key, size_t cost,
                         vx_cache_loader *load, void *argument, const void **object);

/* Removes the object under `key`, if there is one. */
void vx_cache_remove(vx_cache *cache, vx_bytes key);

/* Returns a new reference to the least recently used object that passes the filter, after skipping
 * `skip` such objects, or NULL. A NULL filter passes all. This does not count as a use. */
const void *vx_cache_oldest(vx_cache *cache, vx_cache_filter *filter, size_t skip);

/* Evicts the least recently used object that passes the filter. Returns false if there is none. */
bool vx_cache_evict(vx_cache *cache, vx_cache_filter *filter);

vx_cache_counts vx_cache_count(vx_cache *cache);

#endif
