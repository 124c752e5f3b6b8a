/* A model only says which faces are tinted. Which colour a block takes is the game's code, and this
 * is voxshot's table of it. */
#ifndef VX_IMPORT_PACKS_MINECRAFT_TINTS_H
#define VX_IMPORT_PACKS_MINECRAFT_TINTS_H

#include "render/import/packs/minecraft/block_job.h"

/* Finds the colour of the block's faces with this `tintindex`. It has alpha 0 if there is none. */
vx_status vx_find_tint(const vx_block_job *job, int index, vx_color *tint);

#endif
