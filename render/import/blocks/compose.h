/* Puts the terms of a name together into a material, as it stands before its state is heeded. */
#ifndef VX_IMPORT_BLOCKS_COMPOSE_H
#define VX_IMPORT_BLOCKS_COMPOSE_H

#include "render/import/blocks/blocks.h"
#include "render/import/blocks/name.h"

/* Sets `material` and `tinted`. Clears `known` if no term says what the block is. */
void vx_block_compose(const vx_block *block, const vx_parsed_name *parsed, vx_block_look *look);

/* `percent` of the way from one colour to the other. */
vx_color vx_color_blend(vx_color from, vx_color to, int percent);

#endif
