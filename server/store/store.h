/* Stored worlds: one file each in the data folder, named by its SHA-256, behind a cache.
 * Any thread may call these, and several processes may share the folder. */
#ifndef VX_STORE_STORE_H
#define VX_STORE_STORE_H

#include "server/base/settings.h"
#include "server/store/world_cache.h"

typedef struct vx_store vx_store;

typedef struct vx_stored {
    vx_digest id;
    size_t bytes;
} vx_stored;

/* Does not touch the disk. NULL is VX_NO_MEMORY. */
vx_store *vx_store_new(vx_context *context, const vx_settings *settings);
void vx_store_free(vx_store *store);

/* Borrowed. Whoever owns the budget lets it reclaim from this. */
vx_cache *vx_store_cache(vx_store *store);

/* A temporary world is only cached. It is not listed, and its id works until it is evicted. */
typedef enum vx_world_lifetime { VX_PERMANENT_WORLD, VX_TEMPORARY_WORLD } vx_world_lifetime;

/* Stores a world with the context's warnings. A permanent one is on disk when the call returns. */
vx_status vx_store_put(vx_context *context, vx_store *store, const vx_world *world,
                       vx_world_lifetime lifetime, vx_digest *id);

/* Hands the caller a reference, and gives the context the stored warnings. `id` is any text. */
vx_status vx_store_get(vx_context *context, vx_store *store, const char *id,
                       const vx_world **world);
vx_status vx_store_remove(vx_context *context, vx_store *store, const char *id);

/* The first `*count` worlds, in the order of their ids, that come after `after` (any text).
 * Lowers `*count` where there are fewer. */
vx_status vx_store_list(vx_context *context, vx_store *store, const char *after, vx_stored *page,
                        size_t *count);

#endif
