#include "server/tiles/plan.h"

#include <string.h>

#include "render/base/memory.h"

enum { MAX_TILES = 1 << 26 };

static vx_status add_tile(vx_context *context, vx_tile_plan *plan, vx_tile tile, vx_map_area *areas,
                          size_t area_count)
{
    if (!vx_pyramid_touches_among(plan->pyramid, tile, areas, &area_count))
        return VX_OK;
    VX_TRY(vx_poll(context));
    uint32_t first = (uint32_t)plan->count;
    for (unsigned quadrant = 0; quadrant < 4 && tile.z < plan->max_zoom; quadrant++)
        VX_TRY(add_tile(context, plan, vx_tile_child(tile, quadrant), areas, area_count));
    if (plan->count == MAX_TILES)
        return vx_fail(context, VX_TOO_LARGE,
                       "the map has more than %d tiles: lower --scale, or crop the world",
                       MAX_TILES);
    VX_TRY(
        vx_reserve(context, &plan->tiles, &plan->capacity, plan->count + 1, sizeof *plan->tiles));
    plan->tiles[plan->count++] = (vx_planned_tile){tile, first};
    return VX_OK;
}

vx_status vx_tile_plan_make(vx_context *context, vx_tile_plan *plan)
{
    const vx_pyramid *pyramid = plan->pyramid;
    vx_map_area *areas = vx_alloc(context, pyramid->area_count + 1, sizeof *areas);
    if (!areas)
        return VX_NO_MEMORY;
    memcpy(areas, pyramid->areas, pyramid->area_count * sizeof *areas);
    vx_status status = add_tile(context, plan, (vx_tile){0}, areas, pyramid->area_count);
    vx_free(areas);

    size_t shards = plan->shard.count ? plan->shard.count : 1;
    plan->begin = plan->count * plan->shard.index / shards;
    plan->end = plan->count * (plan->shard.index + 1) / shards;
    return status;
}

void vx_tile_plan_free(vx_tile_plan *plan)
{
    vx_free(plan->tiles);
    *plan = (vx_tile_plan){0};
}

size_t vx_tile_plan_child(const vx_tile_plan *plan, size_t parent, unsigned quadrant)
{
    for (size_t end = parent; end > plan->tiles[parent].first; end = plan->tiles[end - 1].first) {
        vx_tile child = plan->tiles[end - 1].tile;
        if (child.y % 2 * 2 + child.x % 2 == quadrant)
            return end - 1;
    }
    return VX_NOT_PLANNED;
}

size_t vx_tile_plan_find(const vx_tile_plan *plan, vx_tile tile)
{
    if (plan->count == 0 || !vx_pyramid_has(plan->pyramid, tile))
        return VX_NOT_PLANNED;
    size_t index = plan->count - 1;
    for (uint32_t bit = tile.z; bit-- > 0 && index != VX_NOT_PLANNED;)
        index = vx_tile_plan_child(plan, index, (tile.y >> bit & 1) * 2 + (tile.x >> bit & 1));
    return index;
}

vx_tile_source vx_tile_plan_source(const vx_tile_plan *plan, size_t index)
{
    vx_planned_tile planned = plan->tiles[index];
    if (planned.tile.z == plan->max_zoom || planned.tile.z >= vx_pyramid_sharp_zoom(plan->pyramid))
        return VX_FROM_WORLD;
    if (planned.first >= plan->begin)
        return VX_FROM_CHILDREN;
    /* Other shards have some of its children. Drawing those again would read their part of a paged
     * world, so that is left to the last run. */
    return plan->pyramid->frame.world->pages ? VX_FROM_ANOTHER_RUN : VX_FROM_WORLD;
}

unsigned vx_tile_plan_heights_zoom(const vx_tile_plan *plan)
{
    /* From the top, one pixel a voxel tells all that there is. */
    unsigned sharp = vx_pyramid_sharp_zoom(plan->pyramid);
    return !plan->pyramid->view.direction && sharp < plan->max_zoom ? sharp : plan->max_zoom;
}
