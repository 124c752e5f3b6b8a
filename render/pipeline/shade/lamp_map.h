/* The light of a world's lamps, as the shading of one image tile uses it. It holds on to the chunks
 * that the tile has met lately, so that few lookups reach the shared cache. */
#ifndef VX_PIPELINE_SHADE_LAMP_MAP_H
#define VX_PIPELINE_SHADE_LAMP_MAP_H

#include "render/pipeline/prepare/lamps.h"

enum { VX_HELD_LIGHTS = 512 };

/* Set `lamps`, and zero the rest. */
typedef struct vx_lamp_map {
    const vx_lamps *lamps;
    struct vx_held_light {
        int32_t corner[3];
        const vx_chunk_light *light; /* a reference, or NULL */
    } held[VX_HELD_LIGHTS];
} vx_lamp_map;

/* Finds the light of the chunk with this low corner. It lives until the next call. */
vx_status vx_lamp_map_find(vx_context *context, vx_lamp_map *map, const int32_t corner[3],
                           const vx_chunk_light **light);
void vx_lamp_map_end(vx_lamp_map *map);

#endif
