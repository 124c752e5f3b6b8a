/* Axis-aligned bounding boxes with real coordinates. For boxes of whole voxels, see box.h. */
#ifndef VX_MATH3D_BOUNDS_H
#define VX_MATH3D_BOUNDS_H

#include "render/math3d/box.h"
#include "render/math3d/vector.h"

typedef struct vx_bounds {
    vx_vec3 low, high;
} vx_bounds;

enum { VX_CORNERS = 8 };

#define VX_NO_BOUNDS \
    ((vx_bounds){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}})

static inline bool vx_bounds_are_empty(vx_bounds bounds)
{
    return bounds.low.x > bounds.high.x;
}

/* Returns the space that a box's voxels fill. */
static inline vx_bounds vx_bounds_of_box(vx_box box)
{
    if (vx_box_is_empty(box))
        return VX_NO_BOUNDS;
    return (vx_bounds){vx_vec(box.from[0], box.from[1], box.from[2]),
                       vx_vec(box.to[0] + 1.0, box.to[1] + 1.0, box.to[2] + 1.0)};
}

static inline vx_bounds vx_bounds_including(vx_bounds bounds, vx_vec3 point)
{
    for (int axis = 0; axis < 3; axis++) {
        bounds.low.at[axis] = vx_min(bounds.low.at[axis], point.at[axis]);
        bounds.high.at[axis] = vx_max(bounds.high.at[axis], point.at[axis]);
    }
    return bounds;
}

static inline vx_bounds vx_bounds_union(vx_bounds a, vx_bounds b)
{
    return vx_bounds_are_empty(b) ? a : vx_bounds_including(vx_bounds_including(a, b.low), b.high);
}

/* Returns one of the eight corners. Bits 0, 1 and 2 of `corner` pick the high side in x, y and
 * z. */
static inline vx_vec3 vx_bounds_corner(vx_bounds bounds, int corner)
{
    return vx_vec(corner & 1 ? bounds.high.x : bounds.low.x,
                  corner & 2 ? bounds.high.y : bounds.low.y,
                  corner & 4 ? bounds.high.z : bounds.low.z);
}

#endif
