/* Turns the items of a batch or a suite into requests and worlds. Items that name one file or
 * generator share its world, and a large file is hashed once. Any thread may open an item. */
#ifndef VX_JOBS_MANY_STUDIO_H
#define VX_JOBS_MANY_STUDIO_H

#include "server/jobs/local.h"
#include "server/jobs/many/items.h"
#include "server/store/cache.h"

/* What all items have in common. It borrows what it is given. */
typedef struct vx_studio {
    /* The settings, the overrides, and defaults for voxel files. A source here serves every item,
     * in place of the disk. */
    vx_request_desc common;
    const vx_local *pattern; /* the template; may be NULL */
    vx_cache *worlds;
    _Atomic(struct vx_known_file *) known_files; /* its own */
} vx_studio;

void vx_studio_free(vx_studio *studio);

/* Fails if the template or an override is wrong whatever the item, to spare an error for each. */
vx_status vx_studio_check(vx_context *context, vx_studio *studio, const vx_items *items);

/* A source that remembers the digests of large files. */
typedef struct vx_remembering_source {
    struct vx_sitting *sitting;
    vx_source inner;
    const char *folder;
} vx_remembering_source;

/* One item while it is worked on. Start from zero, leave it where it is, and close it whatever
 * happens. */
typedef struct vx_sitting {
    vx_local local;
    vx_request *request;
    const vx_world *world; /* once it is loaded */

    /* The rest is its own. */
    vx_studio *studio;
    vx_remembering_source sources[2];
    vx_digest of_world;
    bool keeps_world; /* in the cache, once it is closed */
    const vx_world *shared_source;
} vx_sitting;

/* Reads and checks the item's request. A NULL item gives the request of the options alone. */
vx_status vx_sitting_open(vx_context *context, vx_studio *studio, const vx_item *item,
                          vx_sitting *sitting);
/* After that call, whatever it gave: whether the item is other JSON, such as a package.json. */
bool vx_sitting_is_foreign(const vx_context *context, const vx_sitting *sitting,
                           const vx_item *item);
/* Reads every file that the request names. `of_files` may be NULL. */
vx_status vx_sitting_digest(vx_context *context, vx_sitting *sitting, vx_digest *of_files);
/* After vx_sitting_digest. */
vx_status vx_sitting_load(vx_context *context, vx_sitting *sitting);
void vx_sitting_close(vx_sitting *sitting);

#endif
