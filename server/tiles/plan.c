#include "server/tiles/plan.h"

#include "render/base/memory.h"

enum {
    MAX_TILES = 1 << 26,
    /* Up to this zoom, shards take turns tile by tile, so that a small map is shared out too. */
    FINELY_SHARED_ZOOM = 3,
    /* A plot is a tile of this many zooms above the finest: 256 voxels wide. */
    PLOT_HEIGHT = 4,
    /* Of the zooms above a plot, those whose metatiles wait for it. It is 8 pixels of the last. */
    MAX_WAITING_ZOOMS = 7,
    BUDGET_A_WAITING_ZOOM = 16 << 20, /* four times a metatile's canvas */
};

/* One a zoom, but zoom 0 has a metatile for each source up to VX_METATILE_DEPTH. */
_Static_assert(VX_PLOT_METATILES >= MAX_WAITING_ZOOMS + 1 + VX_METATILE_DEPTH, "too few");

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

/* Adds it to the plan and to the plot that is its place, if any of its tiles is wanted. */
static vx_status add_metatile(vx_context *context, vx_tile_plan *plan, unsigned source,
                              vx_tile_plot *plot)
{
    vx_planned_metatile metatile = {plot->place.x, plot->place.y, UINT32_MAX, source, 0};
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
    VX_TRY(vx_reserve(context, &plan->metatiles, &plan->metatile_capacity, plan->metatile_count + 1,
                      sizeof metatile));
    plot->metatiles[plot->count++] = (uint32_t)plan->metatile_count;
    plan->metatiles[plan->metatile_count++] = metatile;
    return VX_OK;
}

static vx_status add_plot(vx_context *context, vx_tile_plan *plan, const vx_tile_plot *plot)
{
    if (plot->count == 0)
        return VX_OK;
    VX_TRY(vx_reserve(context, &plan->plots, &plan->plot_capacity, plan->plot_count + 1,
                      sizeof *plot));
    plan->plots[plan->plot_count++] = *plot;
    for (size_t i = 0; i < plot->count; i++)
        plan->metatiles[plot->metatiles[i]].plots++;
    return VX_OK;
}

static bool is_drawn_in_quarters(const vx_context *context, const vx_tile_plan *plan, vx_tile place)
{
    int64_t above_plots = (int64_t)plan->pyramid->max_zoom - PLOT_HEIGHT - place.z;
    return above_plots > 0 && above_plots <= MAX_WAITING_ZOOMS &&
           (size_t)above_plots <= context->budget->limit / BUDGET_A_WAITING_ZOOM;
}

/* `plot` comes with the metatiles of coarser zooms that wait for its place. */
static vx_status add_place(vx_context *context, vx_tile_plan *plan, vx_tile_plot plot)
{
    vx_tile place = plot.place;
    if (!vx_pyramid_touches(plan->pyramid, place))
        return add_plot(context, plan, &plot);
    unsigned last = vx_source_zoom(plan->pyramid, plan->max_zoom);
    for (unsigned source = place.z; source <= last; source++)
        if (vx_metatile_zoom(source) == place.z)
            VX_TRY(add_metatile(context, plan, source, &plot));
    if (!is_drawn_in_quarters(context, plan, place)) {
        VX_TRY(add_plot(context, plan, &plot));
        plot.count = 0;
    }
    for (uint32_t i = 0; i < 4 && (plot.count || place.z < vx_metatile_zoom(last)); i++) {
        plot.place = (vx_tile){place.z + 1, place.x * 2 + i % 2, place.y * 2 + i / 2};
        VX_TRY(add_place(context, plan, plot));
    }
    return VX_OK;
}

vx_status vx_tile_plan_make(vx_context *context, vx_tile_plan *plan)
{
    return add_place(context, plan, (vx_tile_plot){0});
}

void vx_tile_plan_free(vx_tile_plan *plan)
{
    vx_free(plan->metatiles);
    vx_free(plan->plots);
    *plan = (vx_tile_plan){0};
}
