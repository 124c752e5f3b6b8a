/* 4x4 matrices in double precision, which act on column vectors. They place actors and cameras. */
#ifndef VX_MATH3D_MATRIX_H
#define VX_MATH3D_MATRIX_H

#include <stdbool.h>

#include "render/math3d/rotation.h"

/* Column-major, as GLSL takes it: row r of column c is at[4 * c + r]. */
typedef struct vx_mat4 {
    double at[16];
} vx_mat4;

vx_mat4 vx_mat4_identity(void);
/* Returns the affine matrix whose columns are the basis and the origin. */
vx_mat4 vx_mat4_from_basis(const vx_basis *basis, vx_vec3 origin);
vx_vec3 vx_mat4_column(const vx_mat4 *matrix, int column);
/* Returns translation x rotation x scale. */
vx_mat4 vx_mat4_compose(vx_vec3 translation, vx_quat rotation, vx_vec3 scale);
vx_mat4 vx_mat4_product(const vx_mat4 *a, const vx_mat4 *b);
/* Returns whether the bottom row is 0, 0, 0, 1. */
bool vx_mat4_is_affine(const vx_mat4 *matrix);
/* Inverts an affine matrix. Returns false if it is singular. */
bool vx_mat4_invert(const vx_mat4 *matrix, vx_mat4 *inverse);
/* These transform a point and a direction. Both ignore the bottom row. */
vx_vec3 vx_mat4_point(const vx_mat4 *matrix, vx_vec3 point);
vx_vec3 vx_mat4_direction(const vx_mat4 *matrix, vx_vec3 direction);
/* Transforms a surface normal and normalises it. It takes the inverse of the surface's matrix. */
vx_vec3 vx_mat4_normal(const vx_mat4 *inverse, vx_vec3 normal);

#endif
