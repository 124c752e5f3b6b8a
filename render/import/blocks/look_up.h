/* Decides how a Minecraft block or a Luanti node looks: it turns a name and a state into a
 * material, without any of the game's files. This is the entry point of its folder. All tables are
 * constant, so any thread may call it. */
#ifndef VX_IMPORT_BLOCKS_LOOK_UP_H
#define VX_IMPORT_BLOCKS_LOOK_UP_H

#include "render/import/blocks/block.h"

/* Returns a look for any name and state. One that is not in the vocabulary gets a guess. */
vx_block_look vx_block_look_up(const vx_block *block);

#endif
