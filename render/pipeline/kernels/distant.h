/* Projects the quads of a distant chunk without dividing. A point lies s / (1 + t) pixels from the
 * chunk's middle, where s and t are linear in its position. For a distant chunk t is small, so s *
 * (1 - t) is used instead. The error is less than s * t * t / (1 + t). */
#ifndef VX_PIPELINE_KERNELS_DISTANT_H
#define VX_PIPELINE_KERNELS_DISTANT_H

#include "render/pipeline/kernels/extent.h"

#define DEEPEST_SHARE (1.0f / 16) /* the largest t that is allowed */
#define LARGEST_ERROR 0.1f        /* pixels */

/* The linear approximation of the projection for one chunk. Lengths are in voxels. */
typedef struct far_projector {
    float middle[2];    /* in the image */
    float aside[2][3];  /* what a step along an axis adds to s, for x and y */
    float deeper[3];    /* and to t */
    float spread[2][3]; /* the most that such a step moves a point */
    float margin;       /* pixels */
} far_projector;

/* Makes the approximation for the cube at `base`. Returns false if the cube is too near for it. */
INLINE bool far_projector_of(const vx_projector *view, const anchor *base, float side,
                             far_projector *made)
{
    const float half = side / 2;
    float middle[3], widest[2] = {0, 0};
    EACH_AXIS middle[axis] =
        base->at[axis] + half * (view->axes[0][axis] + view->axes[1][axis] + view->axes[2][axis]);
    float per_depth = 1 / middle[2], deepest = half * view->depth_spread * per_depth;
    if (base->projection != IN_FRONT || !(deepest > 0 && deepest < DEEPEST_SHARE))
        return false;

    EACH_AXIS made->deeper[axis] = view->axes[axis][2] * per_depth;
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        made->middle[i] = middle[i] * per_depth;
        EACH_AXIS made->aside[i][axis] =
            view->axes[axis][i] * per_depth - made->middle[i] * made->deeper[axis];
        EACH_AXIS widest[i] += half * fabsf(made->aside[i][axis]);
        EACH_AXIS made->spread[i][axis] =
            fabsf(made->aside[i][axis]) * (1 + deepest) + widest[i] * fabsf(made->deeper[axis]);
    }
    float error = (widest[0] > widest[1] ? widest[0] : widest[1]) * deepest * deepest *
                  (1 + 2 * DEEPEST_SHARE);
    made->margin = base->margin + error;
    return error < LARGEST_ERROR;
}

/* Returns the extents of quads, given their middles relative to the chunk's middle and their half
 * sizes. Coordinates are in the order of `axes`. */
INLINE extent far_extent(const far_projector *view, const int axes[3], const floats middle[3],
                         floats half_u, floats half_v)
{
    floats shrink = all(1), place[2], radius[2];
    EACH_AXIS shrink -= middle[axis] * view->deeper[axes[axis]];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        floats aside[3];
        EACH_AXIS aside[axis] = all(view->aside[i][axes[axis]]);
        place[i] = dot(middle, aside) * shrink + view->middle[i];
        radius[i] = half_u * view->spread[i][axes[1]] + half_v * view->spread[i][axes[2]];
    }
    return (extent){{.low = place[0] - radius[0], .high = place[0] + radius[0]},
                    {.low = place[1] - radius[1], .high = place[1] + radius[1]}};
}

#endif
