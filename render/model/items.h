/* Counts the items that a builder must collect to build a world's blocks: a door is one item, a
 * double slab two, and a piston's head none. Minecraft's items have the names that Java Edition
 * gives them today. */
#ifndef VX_MODEL_ITEMS_H
#define VX_MODEL_ITEMS_H

#include "render/base/buffer.h"
#include "render/world/census.h"

/* Fills a census whose tallies are items. Their names lie in `names`, which starts empty, and which
 * the caller frees whatever the result. Materials that are no blocks are left out. */
vx_status vx_count_items(vx_context *context, const vx_world *world, vx_census *items,
                         vx_buffer *names);

#endif
