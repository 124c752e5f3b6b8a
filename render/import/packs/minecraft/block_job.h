/* What the parts of Minecraft's pack reader share while they make one block's model. */
#ifndef VX_IMPORT_PACKS_MINECRAFT_BLOCK_JOB_H
#define VX_IMPORT_PACKS_MINECRAFT_BLOCK_JOB_H

#include "render/import/packs/minecraft/resources.h"
#include "render/model/builder.h"
#include "render/model/states/java_block.h"

typedef struct vx_block_job {
    vx_context *context;
    const vx_resources *resources;
    const vx_material *material;
    vx_model_builder *builder;
    vx_java_block block;
    size_t steps; /* counts models and elements, so that a pack cannot multiply them without end */
} vx_block_job;

/* Adds a texture as a paint with the block's glow. `tint` has alpha 0 for none. */
vx_status vx_add_texture(const vx_block_job *job, const char *id, vx_color tint, int *paint);

/* Counts a step of work, and fails once there are too many or the job should stop. */
vx_status vx_count_step(vx_block_job *job);

#endif
