/* Draws a rectangle of a frame as tiles of 256 x 256 pixels, which workers take in parallel. Each
 * tile is rasterised and then shaded, once for each sample. Tiles lie on a grid from the image's
 * corner, so a pixel's value does not depend on the rectangle. */
#ifndef VX_PIPELINE_TILE_TILE_H
#define VX_PIPELINE_TILE_TILE_H

#include "render/pipeline/prepare/prepared_frame.h"
#include "render/pipeline/raster/planes.h"

/* The planes start at the top left pixel of `area`. */
vx_status vx_draw_tiles(vx_context *context, const vx_prepared_frame *prepared, vx_window area,
                        const vx_planes *planes, vx_frame_report *report);

#endif
