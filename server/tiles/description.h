/* Describes a pyramid in JSON, for the HTTP route and for the map's page. */
#ifndef VX_TILES_DESCRIPTION_H
#define VX_TILES_DESCRIPTION_H

#include "server/base/json.h"
#include "server/tiles/pyramid.h"

/* Fills `object` with the zooms from 0 to `max_zoom`, and with how the world maps to their pixels.
 */
void vx_pyramid_describe(vx_json *json, cJSON *object, const vx_pyramid *pyramid,
                         unsigned max_zoom);

#endif
