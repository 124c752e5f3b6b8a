/* The pixels of one tile. A tile of a sharp zoom is drawn from the world. A coarser one would be
 * noisy that way, so it is the average of its four children, in linear light. */
#ifndef VX_TILES_CANVAS_H
#define VX_TILES_CANVAS_H

#include "render/image/image.h"
#include "server/frame/frame.h"
#include "server/tiles/pyramid.h"

enum { VX_MAP_TILE_PIXELS = VX_MAP_TILE_SIDE * VX_MAP_TILE_SIDE };

#define VX_WHOLE_TILE ((vx_window){0, 0, VX_MAP_TILE_SIDE, VX_MAP_TILE_SIDE})
#define VX_NO_HEIGHT INT64_MIN

/* It owns its buffers. A zeroed one may be freed. */
typedef struct vx_canvas {
    vx_image image;
    /* For each pixel, how far the voxel that it shows lies toward the viewer: y from the top, and
     * the sum of y, ±x and ±z in an isometric view. With the pixel's ray, that tells the voxel. It
     * is NULL unless it was asked for. */
    int64_t *heights;
} vx_canvas;

/* Makes a canvas that shows nothing. The caller frees it, on failure too. */
vx_status vx_canvas_open(vx_context *context, const vx_pyramid *pyramid, bool with_heights,
                         vx_canvas *canvas);
void vx_canvas_free(vx_canvas *canvas);

/* Draws a part of a tile onto a new canvas. A pixel does not depend on the part. The context must
 * have a worker. */
vx_status vx_canvas_draw(vx_context *context, const vx_pyramid *pyramid, vx_tile tile,
                         vx_window part, const vx_canvas *canvas, vx_costs *costs);

/* Averages a part of a child into its quadrant of the canvas. The part's numbers must be even. */
void vx_canvas_shrink(const vx_canvas *child, vx_window part, unsigned quadrant,
                      const vx_canvas *canvas);

/* Copies a part of one canvas to the same pixels of another. */
void vx_canvas_copy(const vx_canvas *from, vx_window part, const vx_canvas *to);

/* Whether the canvas shows nothing but the background. */
bool vx_canvas_is_blank(const vx_pyramid *pyramid, const vx_canvas *canvas);

#endif
