/* Draws one tile of a frame. Tiles lie on a grid from the image's corner, whatever the window. */
#ifndef VX_PIPELINE_TILE_H
#define VX_PIPELINE_TILE_H

#include "render/pipeline/stage.h"

/* Fills the part of the buffers, which are the window's, that lies in the tile. */
vx_status vx_tile_draw(vx_context *context, const vx_stage *stage, uint32_t column, uint32_t row,
                       const vx_buffers *buffers, vx_frame_report *report);

#endif
