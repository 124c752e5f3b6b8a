/* Right-handed rotations, as quaternions and as the axes that they turn. Plain values;
 * angles are degrees. */
#ifndef VX_MATH3D_ROTATION_H
#define VX_MATH3D_ROTATION_H

#include <stdbool.h>

#include "render/math3d/vector.h"

/* Of any length but 0: only its direction counts. */
typedef union vx_quat {
    struct {
        double x, y, z, w;
    };
    double at[4];
} vx_quat;

/* Where a rotation takes the three axes. A camera has x to its right, y up and z behind it. */
typedef struct vx_basis {
    vx_vec3 x, y, z;
} vx_basis;

#define VX_NO_ROTATION ((vx_quat){{0, 0, 0, 1}})

/* "xyz" to "zyz", and then NULL. */
extern const char *const vx_euler_orders[13];

bool vx_quat_is_zero(vx_quat rotation);
/* `axis` has any length but 0. */
vx_quat vx_quat_from_axis(vx_vec3 axis, double angle);
/* `order` is one of vx_euler_orders: "zyx" is Rz(angles[0]) Ry(angles[1]) Rx(angles[2]). */
vx_quat vx_quat_from_euler(const double angles[3], const char *order);
/* Turns as a camera does: 90 takes -z to +x. */
vx_quat vx_quat_from_yaw(double yaw);
/* Of length 1, with w >= 0. */
vx_quat vx_quat_from_basis(const vx_basis *basis);
/* First b, then a. */
vx_quat vx_quat_product(vx_quat a, vx_quat b);
/* At a steady speed, the shorter way round. */
vx_quat vx_quat_slerp(vx_quat from, vx_quat to, double share);

vx_basis vx_basis_from_quat(vx_quat rotation);
/* Of a camera: yaw 0 looks toward -z, positive pitch looks down, positive roll dips the right. */
vx_basis vx_basis_from_angles(double yaw, double pitch, double roll);
/* Of a camera. False if either direction is zero or they are parallel. */
bool vx_basis_look_along(vx_vec3 forward, vx_vec3 up, vx_basis *basis);
vx_vec3 vx_basis_apply(const vx_basis *basis, vx_vec3 local);

#endif
