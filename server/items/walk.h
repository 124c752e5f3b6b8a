/* Finds the items in a folder: voxel files, .json files and the folders of game worlds. */
#ifndef VX_ITEMS_WALK_H
#define VX_ITEMS_WALK_H

#include "server/base/path.h"
#include "server/items/items.h"

/* Adds the items below the folder `path`, each named by its path from there. Files come before
 * subfolders, and numbers in names sort by value. If `path` is a file or a game world, it becomes
 * one item.
 *
 * Links are followed unless they would loop. Something that cannot be opened but may be an item is
 * added, so that it fails with a message. .git, __MACOSX, __snapshots__ and the folder `skipped`
 * are left out. `skipped` may be NULL, and need not exist. */
vx_status vx_walk(vx_context *context, vx_items *items, const char *path, const char *skipped);

#endif
