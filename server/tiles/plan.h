/* The list of a map's tiles. It has only those that the scene touches, so its cost does not depend
 * on the empty space between them. It is in depth-first order, with a tile after its children.
 * Neighbours in the list are neighbours in the world, so a run reads each part of the world about
 * once, and a shard, which takes one stretch of the list, reads only its own part. */
#ifndef VX_TILES_PLAN_H
#define VX_TILES_PLAN_H

#include "server/items/shard.h"
#include "server/tiles/pyramid.h"

typedef struct vx_planned_tile {
    vx_tile tile;
    uint32_t first; /* The index of its first descendant, or its own if it has none. */
} vx_planned_tile;

#define VX_NOT_PLANNED SIZE_MAX

/* Start from the first three members. */
typedef struct vx_tile_plan {
    const vx_pyramid *pyramid; /* borrowed */
    unsigned max_zoom;
    vx_shard shard;

    vx_planned_tile *tiles;
    size_t count, capacity;
    size_t begin, end; /* the shard's stretch */
} vx_tile_plan;

/* The caller frees the plan, on failure too. */
vx_status vx_tile_plan_make(vx_context *context, vx_tile_plan *plan);
void vx_tile_plan_free(vx_tile_plan *plan);

/* These return a tile's index, or VX_NOT_PLANNED. */
size_t vx_tile_plan_child(const vx_tile_plan *plan, size_t parent, unsigned quadrant);
size_t vx_tile_plan_find(const vx_tile_plan *plan, vx_tile tile);

typedef enum vx_tile_source {
    VX_FROM_WORLD,
    VX_FROM_CHILDREN, /* from their files, which must be written first */
    VX_FROM_ANOTHER_RUN,
} vx_tile_source;

/* Says how this run makes a tile of its stretch. */
vx_tile_source vx_tile_plan_source(const vx_tile_plan *plan, size_t index);

/* Returns the one zoom whose tiles have heights beside them. */
unsigned vx_tile_plan_heights_zoom(const vx_tile_plan *plan);

#endif
