/* Finds the places that a map marks: the spawn, the players, and those of a markers file. For this
 * folder only. */
#ifndef VX_TILES_LANDMARKS_H
#define VX_TILES_LANDMARKS_H

#include "server/tiles/site.h"

/* Adds the spawn to the site, and the players if they are asked for. `facts` may be NULL. */
vx_status vx_landmarks_add_own(vx_context *context, const vx_world_facts *facts, bool players,
                               vx_site *site);

/* Adds the markers of a file. `facts` may be NULL. */
vx_status vx_landmarks_add_file(vx_context *context, const vx_settings *settings, const char *path,
                                const vx_world_facts *facts, vx_site *site);

#endif
