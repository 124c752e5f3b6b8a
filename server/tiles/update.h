/* What an update of a folder of tiles is asked to do, and what it counts. */
#ifndef VX_TILES_UPDATE_H
#define VX_TILES_UPDATE_H

#include <stdatomic.h>

#include "server/tiles/plan.h"
#include "server/tiles/tile_format.h"

typedef struct vx_tile_counts {
    size_t drawn; /* whose pixels were computed, even if they came out the same or empty */
    size_t written, unchanged, removed;
    size_t moved;    /* to another name */
    size_t compared; /* of `unchanged`, those that had to be drawn to tell */
} vx_tile_counts;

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

#endif
