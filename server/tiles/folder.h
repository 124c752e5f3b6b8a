/* Brings a folder of tiles, {z}/{x}/{y}.png, up to date with a plan. Afterwards it has the same
 * tiles as a run into an empty folder would write, however it was left. */
#ifndef VX_TILES_FOLDER_H
#define VX_TILES_FOLDER_H

#include "server/pool/pool.h"
#include "server/tiles/update.h"

typedef struct vx_folder_contents {
    uint64_t version;  /* a hash of all tiles */
    vx_map_area shown; /* around all that they show, in pixels of the deepest zoom */
} vx_folder_contents;

/* Adds to `counts`, and sets `contents`. It shows its progress on standard
 * error, and must not be called on a worker. */
vx_status vx_tile_folder_update(vx_context *context, vx_pool *pool, const vx_folder_update *update,
                                vx_tile_counts *counts, vx_folder_contents *contents);

#endif
