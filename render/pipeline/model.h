/* The world or one actor, made ready for a frame. It borrows the actor and owns the rest. */
#ifndef VX_PIPELINE_MODEL_H
#define VX_PIPELINE_MODEL_H

#include "render/pipeline/drawing.h"
#include "render/pipeline/shade/facings.h"
#include "render/scene/frame.h"

enum { VX_TRIANGLES_A_GROUP = 64 };

typedef struct vx_model {
    const vx_actor *actor; /* NULL for the world */
    vx_mat4 inverse;       /* of its placement */
    vx_bounds bounds;      /* in the world; empty if nothing of it is drawn */

    /* Of voxels; `tree` is NULL for triangles. */
    const vx_mesh_tree *tree;
    const vx_atlas *atlas;
    vx_facings facings;

    vx_vec3 *vertices; /* in the world */
    vx_bounds *groups; /* of each VX_TRIANGLES_A_GROUP triangles */
    bool mirrored, translucent, cutout;
} vx_model;

/* Fills a zeroed model, which must be released whatever the result. */
vx_status vx_model_prepare(vx_context *context, const vx_frame *frame, const vx_actor *actor,
                           vx_model *model);
void vx_model_release(vx_model *model);

#endif
