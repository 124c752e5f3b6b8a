#include "server/jobs/tiles/plan.h"

#include "render/base/memory.h"

enum {
    MAX_TILES = 1 << 26,
    /* Up to this zoom, shards take turns tile by tile, so that a small map is shared out too. */
    FINELY_SHARED_ZOOM = 3,
};

size_t vx_planned_tiles(vx_planned_metatile metatile, vx_tile tiles[VX_METATILE_TILES])
{
    size_t count = 0;
    uint32_t bits = metatile.tiles;
    for (uint32_t z = vx_metatile_zoom(metatile.source), span = 1; z <= metatile.source;
         z++, span *= 2)
        for (uint32_t i = 0; i < span * span; i++, bits >>= 1)
            if (bits & 1)
                tiles[count++] =
                    (vx_tile){z, metatile.x * span + i % span, metatile.y * span + i / span};
    return count;
}

bool vx_tile_plan_owns(const vx_tile_plan *plan, vx_tile tile)
{
    unsigned zoom = vx_metatile_zoom(vx_source_zoom(plan->pyramid, tile.z));
    if (zoom < FINELY_SHARED_ZOOM)
        zoom = tile.z < FINELY_SHARED_ZOOM ? tile.z : FINELY_SHARED_ZOOM;
    uint64_t x = tile.x >> (tile.z - zoom), y = tile.y >> (tile.z - zoom);
    /* Rows are one longer than the map, so that columns do not all fall to one shard. */
    return vx_shard_owns(plan->shard, (y << zoom) + y + x + zoom);
}

bool vx_tile_plan_covers(const vx_tile_plan *plan, vx_tile tile)
{
    return tile.z <= plan->max_zoom && vx_pyramid_touches(plan->pyramid, tile);
}

static vx_status add_metatile(vx_context *context, vx_tile_plan *plan, unsigned source,
                              vx_tile place)
{
    vx_planned_metatile metatile = {place.x, place.y, UINT32_MAX, source};
    vx_tile tiles[VX_METATILE_TILES];
    size_t count = vx_planned_tiles(metatile, tiles);
    metatile.tiles = 0;
    for (size_t i = 0; i < count; i++) {
        if (vx_source_zoom(plan->pyramid, tiles[i].z) == source &&
            vx_tile_plan_owns(plan, tiles[i]) && vx_tile_plan_covers(plan, tiles[i])) {
            metatile.tiles |= 1u << i;
            plan->tile_count++;
        }
    }
    if (plan->tile_count > MAX_TILES)
        return vx_fail(context, VX_TOO_LARGE,
                       "the map has more than %d tiles: lower --scale, or crop the world",
                       MAX_TILES);
    if (!metatile.tiles)
        return VX_OK;
    VX_TRY(vx_reserve(context, &plan->metatiles, &plan->capacity, plan->metatile_count + 1,
                      sizeof metatile));
    plan->metatiles[plan->metatile_count++] = metatile;
    return VX_OK;
}

static vx_status add_metatiles_from(vx_context *context, vx_tile_plan *plan, vx_tile tile)
{
    unsigned last = vx_source_zoom(plan->pyramid, plan->max_zoom);
    if (tile.z > vx_metatile_zoom(last) || !vx_pyramid_touches(plan->pyramid, tile))
        return VX_OK;
    for (unsigned source = tile.z; source <= last; source++)
        if (vx_metatile_zoom(source) == tile.z)
            VX_TRY(add_metatile(context, plan, source, tile));
    for (uint32_t i = 0; i < 4; i++)
        VX_TRY(add_metatiles_from(context, plan,
                                  (vx_tile){tile.z + 1, tile.x * 2 + i % 2, tile.y * 2 + i / 2}));
    return VX_OK;
}

vx_status vx_tile_plan_make(vx_context *context, vx_tile_plan *plan)
{
    return add_metatiles_from(context, plan, (vx_tile){0});
}

void vx_tile_plan_free(vx_tile_plan *plan)
{
    vx_free(plan->metatiles);
    *plan = (vx_tile_plan){0};
}
