/* 4x4 matrices that act on column vectors. Plain values. */
#ifndef VX_MATH3D_MATRIX_H
#define VX_MATH3D_MATRIX_H

#include <stdbool.h>

#include "render/math3d/rotation.h"

/* Column-major, as GLSL takes it: row r of column c is at[4 * c + r]. */
typedef struct vx_mat4 {
    double at[16];
} vx_mat4;

vx_mat4 vx_mat4_identity(void);
/* The affine matrix with these four columns. */
vx_mat4 vx_mat4_from_basis(const vx_basis *basis, vx_vec3 origin);
vx_vec3 vx_mat4_column(const vx_mat4 *matrix, int column);
/* Translate x rotate x scale. */
vx_mat4 vx_mat4_compose(vx_vec3 translation, vx_quat rotation, vx_vec3 scale);
vx_mat4 vx_mat4_product(const vx_mat4 *a, const vx_mat4 *b);
/* Whether the bottom row is 0, 0, 0, 1. */
bool vx_mat4_is_affine(const vx_mat4 *matrix);
/* Of an affine matrix. False if it is singular. */
bool vx_mat4_invert(const vx_mat4 *matrix, vx_mat4 *inverse);
/* Both ignore the bottom row. */
vx_vec3 vx_mat4_point(const vx_mat4 *matrix, vx_vec3 point);
vx_vec3 vx_mat4_direction(const vx_mat4 *matrix, vx_vec3 direction);
/* The unit normal of a surface once moved, given the inverse of what moves it. */
vx_vec3 vx_mat4_normal(const vx_mat4 *inverse, vx_vec3 normal);

#endif
