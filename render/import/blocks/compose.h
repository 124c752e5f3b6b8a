/* Combines the terms of a block's name into a material, with its textures and basic shape. The
 * block's state is applied afterwards, by pose.h. */
#ifndef VX_IMPORT_BLOCKS_COMPOSE_H
#define VX_IMPORT_BLOCKS_COMPOSE_H

#include "render/import/blocks/block.h"
#include "render/import/blocks/name.h"

/* Sets look->material and look->tinted. Clears look->known if no term says what the block is. */
void vx_block_compose(const vx_block *block, const vx_parsed_name *parsed, vx_block_look *look);

/* Returns the colour that lies `percent` of the way from one colour to the other. */
vx_color vx_color_blend(vx_color from, vx_color to, int percent);

#endif
