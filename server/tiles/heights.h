/* The file with a tile's heights (server/tiles/canvas.h), from which the map's page finds the voxel
 * under the pointer. A page that is opened from disk may load only scripts, so the file is one
 * call: voxshotHeights("TEXT"). The text is a zlib stream in base64. That holds a number for each
 * pixel, in LEB128: 0 for none, or else 1 plus the zigzag code of its difference from the last
 * height. */
#ifndef VX_TILES_HEIGHTS_H
#define VX_TILES_HEIGHTS_H

#include "server/tiles/canvas.h"

/* Appends the file. */
vx_status vx_heights_encode(vx_context *context, const int64_t heights[VX_MAP_TILE_PIXELS],
                            vx_buffer *file);

/* Returns VX_INVALID if the file is damaged. */
vx_status vx_heights_decode(vx_context *context, vx_bytes file,
                            int64_t heights[VX_MAP_TILE_PIXELS]);

/* Whether a file starts as a file of heights does. */
bool vx_heights_are(vx_bytes file);

#endif
