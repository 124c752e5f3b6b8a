/* A prepared frame holds all that the tiles of one frame share: its models, their lighting and the
 * shadow caches. It is made once, before any tile is drawn, and any thread may read it. */
#ifndef VX_PIPELINE_PREPARE_PREPARED_FRAME_H
#define VX_PIPELINE_PREPARE_PREPARED_FRAME_H

#include "render/pipeline/prepare/eye.h"
#include "render/pipeline/prepare/lamps.h"
#include "render/pipeline/prepare/model.h"

/* The colours of the sky and the fog, converted to sRGB. */
typedef struct vx_sky {
    vx_color zenith, horizon, nadir, fog;
} vx_sky;

typedef struct vx_prepared_frame {
    vx_frame frame; /* with switches that can have no effect turned off */
    vx_sky sky;
    vx_model world;
    vx_model *actors;
    vx_bounds bounds;         /* of all models */
    vx_atlas *triangle_atlas; /* the sides of triangle actors: VX_SIDES surfaces an actor */
    bool translucent_triangles;
    vx_immersion immersion;
    const vx_lamps *lamps;   /* of the world; NULL if they are turned off */
    vx_cache *shadows;       /* shadow tiles of the world alone, kept from frame to frame */
    vx_cache *actor_shadows; /* shadow tiles that an actor reaches into, for this frame only */
} vx_prepared_frame;

/* The caller must release the prepared frame, even on failure. */
vx_status vx_prepare_frame(vx_context *context, const vx_frame *given, vx_prepared_frame *prepared);
void vx_prepared_frame_release(vx_prepared_frame *prepared);

#endif
