#include "render/pipeline/shade/lamp_map.h"

#include <string.h>

#include "render/pipeline/shade/lamp_flood.h"

typedef struct flood_job {
    const vx_lamps *lamps;
    const int32_t *corner;
} flood_job;

static vx_status flood(vx_context *context, void *argument, const void **made)
{
    const flood_job *job = argument;
    const vx_chunk_light *light = NULL;
    vx_status status = vx_flood_chunk(context, job->lamps, job->corner, &light);
    *made = light;
    return status;
}

vx_status vx_lamp_map_find(vx_context *context, vx_lamp_map *map, const int32_t corner[3],
                           const vx_chunk_light **light)
{
    const uint32_t slot =
        ((uint32_t)corner[0] + (uint32_t)corner[1] * 131 + (uint32_t)corner[2] * 23) /
        VX_CHUNK_SIDE;
    struct vx_held_light *held = &map->held[slot % VX_HELD_LIGHTS];
    if (!held->light || memcmp(held->corner, corner, sizeof held->corner) != 0) {
        const void *found;
        VX_TRY(vx_cache_fetch(context, map->lamps->chunks,
                              (vx_bytes){(const uint8_t *)corner, sizeof held->corner}, 1, flood,
                              &(flood_job){map->lamps, corner}, &found));
        vx_drop(held->light);
        held->light = found;
        memcpy(held->corner, corner, sizeof held->corner);
    }
    *light = held->light;
    return VX_OK;
}

void vx_lamp_map_end(vx_lamp_map *map)
{
    for (int i = 0; i < VX_HELD_LIGHTS; i++)
        vx_drop(map->held[i].light);
}
