/* Tiles as pixels. A coarse zoom would be noisy at one sample a pixel, so its tiles are averaged
 * from a zoom up to two deeper, their source. A metatile is one drawing of up to four by four tiles
 * of a source zoom, and gives every tile that comes from it. A tile's pixels do not depend on
 * which others are drawn with it. */
#ifndef VX_TILES_METATILE_H
#define VX_TILES_METATILE_H

#include "render/image/image.h"
#include "server/frame/frame.h"
#include "server/tiles/pyramid.h"

enum { VX_METATILE_DEPTH = 2, VX_METATILE_TILES = 16 + 4 + 1 };

unsigned vx_source_zoom(const vx_pyramid *pyramid, unsigned zoom);

/* The zoom at which a metatile of this source is one tile. */
static inline unsigned vx_metatile_zoom(unsigned source)
{
    return source > VX_METATILE_DEPTH ? source - VX_METATILE_DEPTH : 0;
}

/* It owns its pixels. Zeroed, it may be freed. */
typedef struct vx_metatile {
    vx_tile first; /* of the source zoom: the canvas's top left */
    vx_image canvas;
    vx_image tile; /* the last that was cut */
    vx_color background;
} vx_metatile;

/* Makes room for as much of a metatile as some of its tiles, at least one, need. The caller frees
 * the metatile, on failure too. */
vx_status vx_metatile_open(vx_context *context, const vx_pyramid *pyramid, const vx_tile *tiles,
                           size_t count, vx_metatile *metatile);

/* Draws what lies in `place`, a tile of any zoom that covers whole pixels of the canvas. Threads
 * may draw different places at once. Needs context->worker. */
vx_status vx_metatile_draw(vx_context *context, const vx_pyramid *pyramid, vx_tile place,
                           const vx_metatile *metatile, vx_costs *costs);

/* Puts one of those tiles into `metatile->tile`. False if it shows nothing but the background. */
bool vx_metatile_cut(vx_metatile *metatile, vx_tile tile);

void vx_metatile_free(vx_metatile *metatile);

#endif
