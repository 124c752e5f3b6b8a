/* The tiles that one process has to draw, metatile by metatile. Only those that the scene touches
 * are looked at, so a plan's cost does not depend on the empty space between them. */
#ifndef VX_JOBS_TILES_PLAN_H
#define VX_JOBS_TILES_PLAN_H

#include "server/jobs/many/shard.h"
#include "server/jobs/tiles/metatile.h"

typedef struct vx_planned_metatile {
    uint32_t x, y;  /* as a tile of vx_metatile_zoom(source) */
    uint32_t tiles; /* a bit for each of those below it that is wanted */
    uint32_t source;
} vx_planned_metatile;

/* Start from the first three members. */
typedef struct vx_tile_plan {
    const vx_pyramid *pyramid; /* borrowed */
    unsigned max_zoom;
    vx_shard shard;

    /* Depth first, so that a place is drawn at all zooms while its regions and meshes are held. */
    vx_planned_metatile *metatiles;
    size_t metatile_count, capacity, tile_count;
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
