/* Finds where a game world's land ends and its depths begin. For this folder alone. */
#ifndef VX_WORLD_LAND_H
#define VX_WORLD_LAND_H

#include "render/world/column_store.h"

/* Finds a height a little below the lowest ground that is open to the sky, from a sample of the
 * columns. It is INT32_MIN unless the world is a body of land: covered with ground nearly all over,
 * and solid at that height. */
vx_status vx_find_land_base(vx_context *context, vx_column_store *store, int32_t *base);

#endif
