/* Turns the items of a batch or a suite into requests and worlds. Items that name one file or
 * generator share its world, and a large file is hashed once. Any thread may open an item. */
#ifndef VX_ITEMS_ITEM_LOADER_H
#define VX_ITEMS_ITEM_LOADER_H

#include "server/frame/local.h"
#include "server/items/items.h"
#include "server/store/world_cache.h"

/* What all items have in common. It borrows what it is given. */
typedef struct vx_item_loader {
    /* The settings, the overrides, and defaults for voxel files. A source here serves every item,
     * in place of the disk. */
    vx_request_desc common;
    const vx_local *pattern; /* the template; may be NULL */
    vx_cache *worlds;
    _Atomic(struct vx_known_file *) known_files; /* The loader owns this list. */
} vx_item_loader;

void vx_item_loader_free(vx_item_loader *loader);

/* Fails if the template or an override is wrong for any item, so that this is reported once. */
vx_status vx_item_loader_check(vx_context *context, vx_item_loader *loader, const vx_items *items);

/* A source that remembers the digests of large files. */
typedef struct vx_remembering_source {
    struct vx_open_item *opened;
    vx_source inner;
    const char *folder;
} vx_remembering_source;

/* One item while it is worked on. Start from zero, leave it where it is, and close it whatever
 * happens. */
typedef struct vx_open_item {
    vx_local local;
    vx_request *request;
    const vx_world *world; /* once it is loaded */

    /* The rest is private. */
    vx_item_loader *loader;
    vx_remembering_source sources[2];
    vx_digest of_world;
    bool keeps_world; /* whether the world stays cached after the item is closed */
    const vx_world *shared_source;
} vx_open_item;

/* Reads and checks the item's request. A NULL item gives the request of the options alone. */
vx_status vx_item_open(vx_context *context, vx_item_loader *loader, const vx_item *item,
                       vx_open_item *opened);
/* Whether the item is JSON that is no request, such as a package.json. Call it after vx_item_open,
 * even if that failed. */
bool vx_item_is_foreign(const vx_context *context, const vx_open_item *opened, const vx_item *item);
/* Digests the request and every file that it names. `of_files` may be NULL. */
vx_status vx_item_digest(vx_context *context, vx_open_item *opened, vx_digest *of_files);
/* Loads the item's world. Call vx_item_digest first. */
vx_status vx_item_load(vx_context *context, vx_open_item *opened);
void vx_item_close(vx_open_item *opened);

#endif
