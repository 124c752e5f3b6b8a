/* The world or one actor, made ready for a frame. It borrows the actor and owns the rest. */
#ifndef VX_PIPELINE_MODEL_H
#define VX_PIPELINE_MODEL_H

#include "render/pipeline/drawing.h"
#include "render/pipeline/frame.h"

enum { VX_TRIANGLES_A_GROUP = 64 };

/* The light on a surface, before shadows and occlusion. */
typedef struct vx_facing {
    float ambient[3];
    float sun; /* the share of it */
} vx_facing;

/* The same for the six faces of a model, as tables that a kernel picks from. */
typedef struct vx_facings {
    float ambient[3][8], sun[8], normal[3][8];
} vx_facings;

typedef struct vx_model {
    const vx_actor *actor; /* NULL for the world */
    vx_mat4 inverse;       /* of its placement */
    vx_bounds bounds;      /* in the world; empty if nothing of it is drawn */

    /* Of voxels; `tree` is NULL for triangles. */
    const vx_mesh_tree *tree;
    const vx_atlas *atlas;
    vx_facings facings;
    float voxel_size;

    vx_vec3 *vertices; /* in the world */
    vx_bounds *groups; /* of each VX_TRIANGLES_A_GROUP triangles */
    bool mirrored, translucent;
} vx_model;

vx_facing vx_facing_of(const vx_light *light, vx_vec3 normal);

/* Fills a zeroed model, which must be released whatever the result. */
vx_status vx_model_prepare(vx_context *context, const vx_frame *frame, const vx_actor *actor,
                           vx_model *model);
void vx_model_release(vx_model *model);

#endif
