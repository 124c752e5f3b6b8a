/* Brings a folder of tiles, {z}/{x}/{y}.png, up to date with a plan. Afterwards it has the same
 * tiles as a run into an empty folder would write, however it was left. */
#ifndef VX_TILES_FOLDER_H
#define VX_TILES_FOLDER_H

#include "server/pool/pool.h"
#include "server/tiles/plan.h"
#include "server/tiles/tile_format.h"

typedef struct vx_tile_counts {
    size_t drawn; /* whose pixels were computed, even if they came out the same or empty */
    size_t written, unchanged, removed;
    size_t moved;    /* to another name */
    size_t compared; /* of `unchanged`, those that had to be drawn to tell */
} vx_tile_counts;

typedef struct vx_folder_contents {
    uint64_t version;  /* a hash of all tiles */
    vx_map_area shown; /* around all that they show, in pixels of the deepest zoom */
} vx_folder_contents;

/* Everything is borrowed for the call. */
typedef struct vx_folder_update {
    const char *path;
    const vx_tile_plan *plan;
    uint64_t options; /* A hash of all that decides the pixels, but a paged world's blocks. */
    bool force;       /* Whether to draw tiles that are up to date too. */
    double timeout;   /* Seconds for each tile, or 0 for no limit. */
    const atomic_bool *stop; /* Once it is set, the update ends with VX_CANCELLED. May be NULL. */
    const vx_tile_format *format;
    unsigned quality;
} vx_folder_update;

/* Adds to `counts`, and sets `contents`. It shows its progress on standard
 * error, and must not be called on a worker. */
vx_status vx_tile_folder_update(vx_context *context, vx_pool *pool, const vx_folder_update *update,
                                vx_tile_counts *counts, vx_folder_contents *contents);

#endif
