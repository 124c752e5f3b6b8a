/* A pyramid as a folder: {z}/{x}/{y}.png and a page to view them by. */
#ifndef VX_TILES_FOLDER_H
#define VX_TILES_FOLDER_H

#include "server/items/ledger.h"
#include "server/pool/pool.h"
#include "server/tiles/plan.h"

/* Borrowed for the call. */
typedef struct vx_tile_folder {
    const char *path, *title;
    const vx_tile_plan *plan;
    vx_digest digest; /* of all that decides the tiles' pixels */
    vx_ledger *ledger;
    bool force;     /* draws even what the ledger vouches for */
    double timeout; /* seconds a plot; 0 is none */
} vx_tile_folder;

/* `redrawn` are those of `unchanged` that had to be drawn to tell. */
typedef struct vx_tile_counts {
    size_t written, unchanged, removed, redrawn;
} vx_tile_counts;

/* Writes the tiles that differ, and removes those of earlier runs that are empty now or lie
 * outside the map. Without a shard, writes the page too. Shows its progress on standard error. */
vx_status vx_tile_folder_update(vx_context *context, vx_pool *pool, const vx_tile_folder *folder,
                                vx_tile_counts *counts);

#endif
