/* 4x4 matrices that act on column vectors. Plain values. */
#ifndef VX_MATH3D_MATRIX_H
#define VX_MATH3D_MATRIX_H

#include <stdbool.h>

#include "render/math3d/vector.h"

/* Column-major, as GLSL takes it: row r of column c is at[4 * c + r]. */
typedef struct vx_mat4 {
    double at[16];
} vx_mat4;

vx_mat4 vx_mat4_identity(void);
vx_mat4 vx_mat4_product(const vx_mat4 *a, const vx_mat4 *b);
/* False if the matrix is singular. */
bool vx_mat4_invert(const vx_mat4 *matrix, vx_mat4 *inverse);
/* Both ignore the bottom row. */
vx_vec3 vx_mat4_point(const vx_mat4 *matrix, vx_vec3 point);
vx_vec3 vx_mat4_direction(const vx_mat4 *matrix, vx_vec3 direction);

#endif
