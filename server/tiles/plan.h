/* The tiles that one process has to draw, and in what order. Only those that the scene touches are
 * looked at, so a plan's cost does not depend on the empty space between them.
 *
 * A large world's meshes, or its voxels, do not fit in memory at once. So it is gone through once,
 * plot by plot, and each plot is drawn into the metatiles of all zooms while it is at hand. */
#ifndef VX_TILES_PLAN_H
#define VX_TILES_PLAN_H

#include "server/items/shard.h"
#include "server/tiles/metatile.h"

typedef struct vx_planned_metatile {
    uint32_t x, y;  /* as a tile of vx_metatile_zoom(source) */
    uint32_t tiles; /* a bit for each of those below it that is wanted */
    uint32_t source;
    uint32_t plots; /* that it is drawn in */
} vx_planned_metatile;

enum { VX_PLOT_METATILES = 12 };

/* A place, and the metatiles that get their pixels of it. */
typedef struct vx_tile_plot {
    vx_tile place;
    uint32_t count, metatiles[VX_PLOT_METATILES];
} vx_tile_plot;

/* Start from the first three members. */
typedef struct vx_tile_plan {
    const vx_pyramid *pyramid; /* borrowed */
    unsigned max_zoom;
    vx_shard shard;

    vx_planned_metatile *metatiles;
    size_t metatile_count, metatile_capacity, tile_count;
    vx_tile_plot *plots; /* depth first; those of a metatile cover it exactly */
    size_t plot_count, plot_capacity;
} vx_tile_plan;

/* The caller frees the plan, on failure too. */
vx_status vx_tile_plan_make(vx_context *context, vx_tile_plan *plan);
void vx_tile_plan_free(vx_tile_plan *plan);

/* Gives their number. */
size_t vx_planned_tiles(vx_planned_metatile metatile, vx_tile tiles[VX_METATILE_TILES]);

/* Whether a tile, of any zoom up to VX_MAX_ZOOM, is this shard's to write or remove. */
bool vx_tile_plan_owns(const vx_tile_plan *plan, vx_tile tile);
/* Whether some shard's plan has it. */
bool vx_tile_plan_covers(const vx_tile_plan *plan, vx_tile tile);

#endif
