/* Spreads the light of the lamps around one chunk, by a flood fill over bit masks. */
#ifndef VX_PIPELINE_SHADE_LAMP_FLOOD_H
#define VX_PIPELINE_SHADE_LAMP_FLOOD_H

#include "render/pipeline/prepare/lamps.h"

/* Gives the caller a reference to the light of the chunk with this low corner. */
vx_status vx_flood_chunk(vx_context *context, const vx_lamps *lamps, const int32_t corner[3],
                         const vx_chunk_light **light);

#endif
