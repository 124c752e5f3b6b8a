/* A model is the world or one actor, prepared for drawing in one frame. A voxel model has a draw
 * tree and an atlas, and a mesh has its vertices in world space. It borrows the actor and owns the
 * rest. */
#ifndef VX_PIPELINE_PREPARE_MODEL_H
#define VX_PIPELINE_PREPARE_MODEL_H

#include "render/pipeline/prepare/face_lights.h"
#include "render/pipeline/prepare/world_cache.h"
#include "render/scene/frame_desc.h"

enum { VX_TRIANGLES_A_GROUP = 64 };

typedef struct vx_model {
    const vx_actor *actor; /* NULL for the world */
    vx_mat4 inverse;       /* of its placement */
    vx_bounds bounds;      /* in the world; empty if nothing of it is drawn */

    /* These are for voxels. `tree` is NULL for triangles. */
    const vx_draw_tree *tree;
    const vx_atlas *atlas;
    vx_face_lights face_lights;

    vx_vec3 *vertices; /* in the world */
    vx_bounds *groups; /* the bounds of each VX_TRIANGLES_A_GROUP triangles */
    bool mirrored, translucent, cutout;
} vx_model;

/* Fills in a zeroed model, which the caller must release even on failure. A NULL actor stands for
 * the frame's world. */
vx_status vx_model_prepare(vx_context *context, const vx_frame *frame, const vx_actor *actor,
                           vx_model *model);
void vx_model_release(vx_model *model);

#endif
