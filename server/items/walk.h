/* Finds the items in a folder: voxel files, .json files and the folders of game worlds. */
#ifndef VX_ITEMS_WALK_H
#define VX_ITEMS_WALK_H

#include "server/base/path.h"
#include "server/items/items.h"

/* Adds what lies below a folder, named by its path from there: files first, then each subfolder,
 * with numbers in their natural order. Anything else, a world's folder too, is one item named by
 * vx_own_name. Links are followed, except back into a folder above them. What cannot be opened
 * is an item if it may be one, so that it fails in the open.
 *
 * The folder `skipped` (may be NULL, and need not exist) is left out, as are .git, __MACOSX and
 * __snapshots__. */
vx_status vx_walk(vx_context *context, vx_items *items, const char *path, const char *skipped);

#endif
