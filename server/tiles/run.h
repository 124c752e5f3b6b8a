/* One run of `voxshot tiles` or `voxshot map`. It opens the world as it is now, brings the pyramid
 * of each dimension and view up to date, and writes the page. */
#ifndef VX_TILES_RUN_H
#define VX_TILES_RUN_H

#include "server/request/request.h"
#include "server/tiles/folder.h"

enum { VX_MAX_MAP_VIEWS = 2 };

/* Everything is borrowed. */
typedef struct vx_map_options {
    const vx_settings *settings;
    const vx_override *overrides;
    size_t override_count;
    const char *input, *output;
    /* If set, the pyramids go to OUTPUT/DIMENSION/VIEW. Otherwise OUTPUT holds the only one. */
    bool is_site;
    vx_map_view views[VX_MAX_MAP_VIEWS];
    size_t view_count;
    const char *dimensions; /* A list with commas, or NULL for all of a site's. */
    const char *markers;    /* A file's path, or NULL. */
    bool players, force;
    double scale; /* a power of two */
    vx_shard shard;
    const atomic_bool *stop; /* as in vx_folder_update */
    const vx_tile_format *format;
} vx_map_options;

typedef struct vx_map_report {
    vx_tile_counts counts;
    unsigned max_zoom; /* the deepest of any pyramid */
} vx_map_report;

/* `worlds` is a cache that the pool evicts from. Warnings go to the context. It must not be called
 * on a worker. */
vx_status vx_map_run(vx_context *context, vx_pool *pool, vx_cache *worlds,
                     const vx_map_options *options, vx_map_report *report);

#endif
