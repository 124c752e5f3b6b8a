/* Makes a map's JPEG or WebP tiles. Patches and coarse zooms need exact pixels, so such a map is
 * kept as PNGs in a hidden folder, and each tile is converted from there. For this folder only. */
#ifndef VX_TILES_CONVERT_H
#define VX_TILES_CONVERT_H

#include "server/base/file.h"
#include "server/pool/pool.h"
#include "server/tiles/refresh.h"
#include "server/tiles/update.h"

#define VX_LOSSLESS_FOLDER VX_LEDGER_FOLDER "/lossless"

/* Brings the update's folder up to date with the PNGs in `lossless`, whose contents are in
 * `results`. It adds to what `counts` says of files. */
vx_status vx_tiles_convert(vx_context *context, vx_pool *pool, const vx_folder_update *update,
                           const char *lossless, vx_tile_result *results, vx_tile_counts *counts);

#endif
