/* Moves and removes the tiles that earlier runs left in a folder. Files that voxshot did not write,
 * or that somebody has changed, are left alone. For this folder only. */
#ifndef VX_TILES_REARRANGE_H
#define VX_TILES_REARRANGE_H

#include "server/tiles/refresh.h"
#include "server/tiles/tile_format.h"

/* When a paged world has grown or shrunk, its tiles get other zooms and numbers. This renames them,
 * so that they need not be drawn again, and adds to `moved`. No other process may use the folder.
 */
vx_status vx_tiles_move(vx_context *context, const vx_tile_folder *folder, size_t *moved);

/* Removes the tiles and heights that the plan does not have, and adds the tiles to `removed`. */
vx_status vx_tiles_remove_stale(vx_context *context, const vx_tile_folder *folder, size_t *removed);

/* Removes the tiles of other formats, and converted ones that `results` has no content for. */
vx_status vx_tiles_keep_format(vx_context *context, const vx_tile_folder *folder,
                               const vx_tile_format *kept, const vx_tile_result *results,
                               size_t *removed);

#endif
