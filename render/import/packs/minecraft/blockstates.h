/* Reads a block's blockstate file, which chooses and turns its models by its properties. */
#ifndef VX_IMPORT_PACKS_MINECRAFT_BLOCKSTATES_H
#define VX_IMPORT_PACKS_MINECRAFT_BLOCKSTATES_H

#include "render/import/packs/minecraft/block_job.h"

/* Adds the models that the file chooses for the job's block, for the builder's `cases`. */
vx_status vx_add_blockstate(vx_block_job *job, const cJSON *file);

#endif
