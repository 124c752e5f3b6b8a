/* Random points and comparisons of them, for the tests of math3d and cameras. */
#ifndef VX_TESTS_SUPPORT_GEOMETRY_H
#define VX_TESTS_SUPPORT_GEOMETRY_H

#include "render/math3d/rotation.h"
#include "tests/support/unit.h"

#define assert_near(a, b, tolerance) ck_assert_double_le(vx_length(vx_sub(a, b)), tolerance)

static inline vx_vec3 random_vector(double low, double high)
{
    vx_vec3 vector;
    for (int axis = 0; axis < 3; axis++)
        vector.at[axis] = random_real(low, high);
    return vector;
}

static inline vx_quat random_rotation(void)
{
    vx_vec3 axis = random_vector(-1, 1);
    return vx_quat_from_axis(axis, random_real(-360, 360));
}

#endif
