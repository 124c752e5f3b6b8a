/* The map's page. index.html holds the program, and map-data.js the layers and markers. The page
 * asks for the data anew each time, and the data has a version for the tiles' addresses. So a
 * browser's cache never hides an update. For this folder only. */
#ifndef VX_TILES_SITE_H
#define VX_TILES_SITE_H

#include <limits.h>

#include "render/world/facts.h"
#include "server/request/markers.h"
#include "server/tiles/folder.h"

/* The name under which a scene that is no game world is listed. */
#define VX_SOLE_DIMENSION "overworld"

/* What the page shows. Start from zero, and free it. */
typedef struct vx_site {
    char title[VX_FACT_TEXT_SIZE + NAME_MAX];
    bool mirrors_z;            /* as in vx_world_facts */
    vx_buffer layers, markers; /* the items of two JSON arrays, each followed by a comma */
    const char *tile_ending;
} vx_site;

void vx_site_free(vx_site *site);

/* Adds a pyramid, which lies at `path` from the page. That is empty or ends with a slash. */
vx_status vx_site_add_layer(vx_context *context, vx_site *site, const char *dimension,
                            const char *path, const vx_tile_plan *plan,
                            const vx_folder_contents *contents);

/* `kind` is "spawn", "player" or "marker". */
vx_status vx_site_add_marker(vx_context *context, vx_site *site, const char *kind,
                             const vx_marker *marker);

/* Writes those of the two files that differ. */
vx_status vx_site_write(vx_context *context, const vx_site *site, const char *folder);

#endif
