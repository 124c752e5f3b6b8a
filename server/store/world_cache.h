/* Keeps loaded worlds in a vx_cache, under a digest and with the warnings that loading them gave.
 * Each world costs 1, so the cache's capacity is a number of worlds. The worker pool evicts from
 * such caches when memory runs short. Any thread may call these functions. */
#ifndef VX_STORE_WORLD_CACHE_H
#define VX_STORE_WORLD_CACHE_H

#include "render/base/cache.h"
#include "render/world/world.h"
#include "server/base/digest.h"

/* Loads a world and gives the caller a reference to it. */
typedef vx_status vx_world_loader(vx_context *context, void *argument, const vx_world **world);

/* Gives the caller a reference to the world under `key`, which `load` makes on a miss. On a hit
 * too, the context gets the warnings that `load` gave. */
vx_status vx_world_cache_fetch(vx_context *context, vx_cache *cache, const vx_digest *key,
                               vx_world_loader *load, void *argument, const vx_world **world);
/* Does the same on a hit, and returns NULL on a miss. */
const vx_world *vx_world_cache_find(vx_context *context, vx_cache *cache, const vx_digest *key);
void vx_world_cache_remove(vx_cache *cache, const vx_digest *key);

/* Frees the meshes of the least recently used world that no job is using, or evicts that world if
 * it has none. Returns false if every world is in use. */
bool vx_world_cache_shrink(vx_cache *cache, const vx_budget *budget);

/* Frees the meshes and shadow maps of all worlds, even those in use. Frames make them again. */
void vx_world_cache_drop_meshes(vx_cache *cache);

#endif
