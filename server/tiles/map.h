/* The page of a folder of tiles: a Leaflet map. */
#ifndef VX_TILES_MAP_H
#define VX_TILES_MAP_H

#include "server/tiles/folder.h"

/* Writes index.html, unless it is there as it would be written. Needs context->worker. */
vx_status vx_map_page_update(vx_context *context, const vx_tile_folder *folder);

#endif
