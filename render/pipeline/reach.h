/* Decides which boxes of a paged world can reach the pixels of a frame's window: by being seen, by
 * lying beside what is seen, or by casting a shadow on it. For render/pipeline/ alone. */
#ifndef VX_PIPELINE_REACH_H
#define VX_PIPELINE_REACH_H

#include "render/scene/frame_desc.h"
#include "render/world/part.h"

/* The points p with dot(normal, p) <= limit. The normal has length 1. */
typedef struct vx_half_space {
    vx_vec3 normal;
    double limit;
} vx_half_space;

enum { VX_MOST_SIDES = 10 };

typedef struct vx_convex {
    vx_half_space sides[VX_MOST_SIDES];
    size_t count;
} vx_convex;

/* It must not be moved once it is made, because `interest` points to it. */
typedef struct vx_reach {
    vx_interest interest;
    vx_column_facts sight; /* of what is seen or lies beside that */
    vx_convex seen, lit, shaded;
    double light_margin; /* how much farther from what is lit a block can light or dim it */
    vx_vec3 eye;
    bool orthographic;
    vx_bounds receivers; /* of all that a shadow can fall on */
    vx_vec3 sun;
    double spread;
    double path_reach; /* how far from what is seen the paths of a photo can go, or 0 */
} vx_reach;

/* `how` is passed on to vx_world_inspect. If it is exact, the reach is the same in every process.
 */
vx_status vx_reach_of(vx_context *context, const vx_frame *frame, vx_inspection how,
                      vx_reach *reach);

#endif
