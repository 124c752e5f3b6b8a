/* Axis-aligned boxes of whole voxels. For boxes with real coordinates, see bounds.h. */
#ifndef VX_MATH3D_BOX_H
#define VX_MATH3D_BOX_H

#include <stdbool.h>
#include <stdint.h>

/* Both corners are inclusive. A box is empty when `from` is greater than `to` on any axis. */
typedef struct vx_box {
    int32_t from[3], to[3];
} vx_box;

#define VX_NO_BOX ((vx_box){{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}})
#define VX_ALL_SPACE \
    ((vx_box){{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX, INT32_MAX}})

static inline bool vx_box_is_empty(vx_box box)
{
    return box.from[0] > box.to[0] || box.from[1] > box.to[1] || box.from[2] > box.to[2];
}

/* Returns the number of voxels along an axis. The box must not be empty. */
static inline int64_t vx_box_side(vx_box box, int axis)
{
    return (int64_t)box.to[axis] - box.from[axis] + 1;
}

/* Returns the number of voxels, which is exact up to 2^53. The box must not be empty. */
static inline double vx_box_volume(vx_box box)
{
    return (double)vx_box_side(box, 0) * (double)vx_box_side(box, 1) * (double)vx_box_side(box, 2);
}

/* Returns the box that has these two opposite corners, in any order. */
static inline vx_box vx_box_between(const int32_t one[3], const int32_t other[3])
{
    vx_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.from[axis] = one[axis] < other[axis] ? one[axis] : other[axis];
        box.to[axis] = one[axis] < other[axis] ? other[axis] : one[axis];
    }
    return box;
}

static inline vx_box vx_box_union(vx_box a, vx_box b)
{
    if (vx_box_is_empty(a) || vx_box_is_empty(b))
        return vx_box_is_empty(a) ? b : a;
    for (int axis = 0; axis < 3; axis++) {
        a.from[axis] = b.from[axis] < a.from[axis] ? b.from[axis] : a.from[axis];
        a.to[axis] = b.to[axis] > a.to[axis] ? b.to[axis] : a.to[axis];
    }
    return a;
}

static inline vx_box vx_box_intersection(vx_box a, vx_box b)
{
    for (int axis = 0; axis < 3; axis++) {
        a.from[axis] = b.from[axis] > a.from[axis] ? b.from[axis] : a.from[axis];
        a.to[axis] = b.to[axis] < a.to[axis] ? b.to[axis] : a.to[axis];
    }
    return a;
}

#endif
