/* Brings one tile up to date. A tile's key is a hash of all that its pixels depend on: the options,
 * its place, and either the blocks that can reach it or the content of its children. A tile with
 * the right key is left alone. Otherwise only those patches are drawn whose own keys have changed.
 * For this folder only. */
#ifndef VX_TILES_REFRESH_H
#define VX_TILES_REFRESH_H

#include "server/tiles/tile_file.h"

typedef struct vx_tile_result {
    uint64_t content; /* a hash of the PNG; 0 if the tile is empty */
    vx_tile_change change;
    bool was_drawn;
} vx_tile_result;

/* Refreshes tile `index` of the plan. `results` has an item for each tile of the plan. It reads
 * those of the tile's children, and sets the tile's own. The context must have a worker. */
vx_status vx_tile_refresh(vx_context *context, const vx_tile_folder *folder, size_t index,
                          vx_tile_result *results);

#endif
