/* Reads one of Minecraft's model files, with its parents, into quads. */
#ifndef VX_IMPORT_PACKS_MINECRAFT_ELEMENTS_H
#define VX_IMPORT_PACKS_MINECRAFT_ELEMENTS_H

#include "render/import/packs/minecraft/block_job.h"

/* Adds the model's elements in the builder's placement. A model may have none. */
vx_status vx_add_model_file(vx_block_job *job, const char *id);

#endif
