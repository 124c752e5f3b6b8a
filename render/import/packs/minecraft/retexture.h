/* Gives a pack's textures to a block's built-in model, where no pack has a model for it. That is so
 * for water and lava, and for all blocks if the game's jar is missing. Textures are found by the
 * names that the game gives them. */
#ifndef VX_IMPORT_PACKS_MINECRAFT_RETEXTURE_H
#define VX_IMPORT_PACKS_MINECRAFT_RETEXTURE_H

#include "render/import/packs/minecraft/block_job.h"

/* Sets the paints of the sides that it finds textures for. */
vx_status vx_retexture(const vx_block_job *job, int paints[VX_SIDES]);

/* Adds a plant as two crossed planes, which its texture is drawn for. Adds nothing for another
 * block, or without that texture. */
vx_status vx_add_plant(const vx_block_job *job);

#endif
