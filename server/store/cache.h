/* Worlds kept in memory under a digest, with their meshes and the warnings of their loading.
 * The cache holds one reference to each. Any thread may call these at any time. */
#ifndef VX_STORE_CACHE_H
#define VX_STORE_CACHE_H

#include "render/world/world.h"
#include "server/base/digest.h"

typedef struct vx_cache vx_cache;

/* Hands over a reference. */
typedef vx_status vx_cache_loader(vx_context *context, void *argument, const vx_world **world);

typedef struct vx_cache_counts {
    size_t worlds;
    uint64_t hits, misses, evictions;
} vx_cache_counts;

/* Past `capacity` worlds, the one that was used longest ago goes. NULL is VX_NO_MEMORY. */
vx_cache *vx_cache_new(vx_context *context, size_t capacity);
void vx_cache_free(vx_cache *cache);

/* Hands the caller a reference, and gives the context the warnings that `load` gave. Of several
 * threads that miss one key, one loads and the others wait for it. */
vx_status vx_cache_fetch(vx_context *context, vx_cache *cache, const vx_digest *key,
                         vx_cache_loader *load, void *argument, const vx_world **world);
void vx_cache_forget(vx_cache *cache, const vx_digest *key);

/* The idle world that was used longest ago loses its meshes, or if it has none its place.
 * False if no world is idle. */
bool vx_cache_shed_idle(vx_cache *cache);

/* A vx_budget's `reclaim`, with a cache as its owner: sheds an idle world, or failing that the
 * meshes of those in use. */
bool vx_cache_reclaim(void *owner, size_t wanted);

vx_cache_counts vx_cache_count(vx_cache *cache);

#endif
