/* Describes a world by its format, bounding box and materials, for `voxshot info` and
 * /v1/worlds. */
#ifndef VX_FRAME_DESCRIBE_H
#define VX_FRAME_DESCRIBE_H

#include "render/base/buffer.h"
#include "render/world/census.h"

/* The warning for a request that has actors, when only its world is stored or described. */
#define VX_ACTORS_LEFT_OUT \
    "scene.actors are no part of a world, so they are left out: give them with each frame"

typedef struct vx_summary {
    double min[3], size[3]; /* the bounding box; zeros for an empty world */
    bool is_mirrored;       /* The game's z runs the other way. */
    double game_min[3];     /* the box's least corner on the game's axes, if they are mirrored */
    vx_census census;       /* most common material first */
    vx_census items;        /* what a builder collects, most common first */
    vx_buffer item_names;
} vx_summary;

vx_status vx_summarize(vx_context *context, const vx_world *world, vx_summary *summary);
void vx_summary_free(vx_summary *summary);

/* Appends the description as one line of JSON, with the context's warnings. `id` is left out if it
 * is NULL. */
vx_status vx_describe_world(vx_context *context, const vx_world *world, const char *id,
                            vx_buffer *answer);

#endif
