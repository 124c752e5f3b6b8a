/* Right-handed rotations, as quaternions and as bases of three axes. All angles are in degrees. */
#ifndef VX_MATH3D_ROTATION_H
#define VX_MATH3D_ROTATION_H

#include <stdbool.h>

#include "render/math3d/vector.h"

/* A quaternion need not be normalised, but must not be zero. */
typedef union vx_quat {
    struct {
        double x, y, z, w;
    };
    double at[4];
} vx_quat;

/* The three axes after a rotation. A camera has x to its right, y up and z behind it. */
typedef struct vx_basis {
    vx_vec3 x, y, z;
} vx_basis;

#define VX_NO_ROTATION ((vx_quat){{0, 0, 0, 1}})

/* The twelve orders from "xyz" to "zyz", followed by NULL. */
extern const char *const vx_euler_orders[13];

bool vx_quat_is_zero(vx_quat rotation);
/* Returns a rotation about `axis`, which may have any length but 0. */
vx_quat vx_quat_from_axis(vx_vec3 axis, double angle);
/* `order` is one of vx_euler_orders: "zyx" is Rz(angles[0]) Ry(angles[1]) Rx(angles[2]). */
vx_quat vx_quat_from_euler(const double angles[3], const char *order);
/* Returns a rotation about the vertical, in the sense of a camera's yaw: 90 takes -z to +x. */
vx_quat vx_quat_from_yaw(double yaw);
/* Returns a unit quaternion with w >= 0. */
vx_quat vx_quat_from_basis(const vx_basis *basis);
/* Returns the rotation that applies b first and then a. */
vx_quat vx_quat_product(vx_quat a, vx_quat b);
/* Interpolates at a constant speed, along the shorter arc. */
vx_quat vx_quat_slerp(vx_quat from, vx_quat to, double share);

vx_basis vx_basis_from_quat(vx_quat rotation);
/* Returns a camera's basis. Yaw 0 looks toward -z, a positive pitch looks down, and a positive roll
 * lowers the right side. */
vx_basis vx_basis_from_angles(double yaw, double pitch, double roll);
/* Finds the basis of a camera that looks along `forward`. Returns false if either direction is
 * zero, or if they are parallel. */
bool vx_basis_look_along(vx_vec3 forward, vx_vec3 up, vx_basis *basis);
vx_vec3 vx_basis_apply(const vx_basis *basis, vx_vec3 local);

#endif
