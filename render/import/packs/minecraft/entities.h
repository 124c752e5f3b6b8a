/* Models the blocks that the game draws by code, such as chests, beds and banners, with a pack's
 * textures for them. */
#ifndef VX_IMPORT_PACKS_MINECRAFT_ENTITIES_H
#define VX_IMPORT_PACKS_MINECRAFT_ENTITIES_H

#include "render/import/packs/minecraft/block_job.h"

/* Adds nothing if the block is no such one, or if no pack has its texture. */
vx_status vx_add_entity_model(const vx_block_job *job);

#endif
