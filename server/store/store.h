/* The store of uploaded worlds, which requests name by id. Each is one file in the data folder,
 * whose SHA-256 is the id, and recently used ones are cached in memory. Any thread may call these
 * functions, and several processes may share the folder. */
#ifndef VX_STORE_STORE_H
#define VX_STORE_STORE_H

#include "server/store/folder.h"
#include "server/store/world_cache.h"

typedef struct vx_store vx_store;

/* This does not touch the disk. Returns NULL if memory is short. */
vx_store *vx_store_new(vx_context *context, const vx_settings *settings);
void vx_store_free(vx_store *store);

/* Returns the store's cache, borrowed, for vx_pool_add_cache and the metrics. */
vx_cache *vx_store_cache(vx_store *store);

/* A temporary world is only cached. It is not listed, and its id works until it is evicted. */
typedef enum vx_world_lifetime { VX_PERMANENT_WORLD, VX_TEMPORARY_WORLD } vx_world_lifetime;

/* Stores a world with the context's warnings. A permanent one is on disk when the call returns. */
vx_status vx_store_put(vx_context *context, vx_store *store, const vx_world *world,
                       vx_world_lifetime lifetime, vx_digest *id);

/* Gives the caller a reference to a world, and adds its stored warnings to the context. `id` may be
 * any text. */
vx_status vx_store_get(vx_context *context, vx_store *store, const char *id,
                       const vx_world **world);
vx_status vx_store_remove(vx_context *context, vx_store *store, const char *id);

/* Lists up to `*count` worlds whose ids sort after `after`, in order, and sets `*count` to the
 * number found. */
vx_status vx_store_list(vx_context *context, vx_store *store, const char *after, vx_stored *entries,
                        size_t *count);

#endif
