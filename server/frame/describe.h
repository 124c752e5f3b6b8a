/* What there is to tell of a world. */
#ifndef VX_FRAME_DESCRIBE_H
#define VX_FRAME_DESCRIBE_H

#include "render/base/buffer.h"
#include "render/world/census.h"

/* The warning for a request with actors, of which only the world is stored or described. */
#define VX_ACTORS_LEFT_OUT \
    "scene.actors are no part of a world, so they are left out: give them with each frame"

typedef struct vx_summary {
    double min[3], size[3]; /* of the tight box; zeros for an empty world */
    vx_census census;       /* commonest first; the caller frees its tallies */
} vx_summary;

vx_status vx_summarize(vx_context *context, const vx_world *world, vx_summary *summary);

/* Appends a line of JSON: `id` (left out when NULL), `format`, `min`, `size`, `voxels`,
 * `materials`, commonest first, and the context's `warnings`. */
vx_status vx_job_describe(vx_context *context, const vx_world *world, const char *id,
                          vx_buffer *answer);

#endif
