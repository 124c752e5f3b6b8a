/* One frame made ready: all that its tiles share, which any thread may read. */
#ifndef VX_PIPELINE_STAGE_H
#define VX_PIPELINE_STAGE_H

#include "render/pipeline/model.h"

/* The light's own colours, as pixels. */
typedef struct vx_sky {
    vx_color zenith, horizon, nadir, fog;
} vx_sky;

typedef struct vx_stage {
    vx_frame frame; /* with its window set, and without what its look leaves no effect to */
    vx_sky sky;
    vx_model world;
    vx_model *actors;
    vx_bounds bounds;         /* of all models */
    vx_atlas *triangle_atlas; /* of the actors' materials, by actor */
    bool translucent_triangles;
    vx_cache *shadows;       /* of the world alone, kept from frame to frame */
    vx_cache *actor_shadows; /* of the pages that an actor reaches into */
} vx_stage;

/* The stage must be released whatever the result. */
vx_status vx_stage_prepare(vx_context *context, const vx_frame *given, vx_stage *stage);
void vx_stage_release(vx_stage *stage);

#endif
