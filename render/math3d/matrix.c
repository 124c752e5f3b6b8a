#include "render/math3d/matrix.h"

vx_mat4 vx_mat4_identity(void)
{
    return (vx_mat4){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
}

vx_mat4 vx_mat4_from_basis(const vx_basis *basis, vx_vec3 origin)
{
    const vx_vec3 columns[4] = {basis->x, basis->y, basis->z, origin};
    vx_mat4 matrix = vx_mat4_identity();
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 3; row++)
            /* adding 0 turns -0 into 0, for printing */
            matrix.at[4 * column + row] = columns[column].at[row] + 0.0;
    return matrix;
}

vx_vec3 vx_mat4_column(const vx_mat4 *matrix, int column)
{
    const double *top = &matrix->at[4 * column];
    return vx_vec(top[0], top[1], top[2]);
}

vx_mat4 vx_mat4_compose(vx_vec3 translation, vx_quat rotation, vx_vec3 scale)
{
    vx_basis turned = vx_basis_from_quat(rotation);
    vx_basis scaled = {vx_scale(turned.x, scale.x), vx_scale(turned.y, scale.y),
                       vx_scale(turned.z, scale.z)};
    return vx_mat4_from_basis(&scaled, translation);
}

vx_mat4 vx_mat4_product(const vx_mat4 *a, const vx_mat4 *b)
{
    vx_mat4 product = {{0}};
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++)
            for (int i = 0; i < 4; i++)
                product.at[4 * column + row] += a->at[4 * i + row] * b->at[4 * column + i];
    return product;
}

bool vx_mat4_is_affine(const vx_mat4 *matrix)
{
    /* The tolerance admits a matrix that the user's program inverted in single precision. */
    const double *m = matrix->at;
    return vx_largest_part(vx_vec(m[3], m[7], m[11])) < 1e-6 && fabs(m[15] - 1) < 1e-6;
}

bool vx_mat4_invert(const vx_mat4 *matrix, vx_mat4 *inverse)
{
    vx_vec3 x = vx_mat4_column(matrix, 0), y = vx_mat4_column(matrix, 1),
            z = vx_mat4_column(matrix, 2), origin = vx_mat4_column(matrix, 3);
    const vx_vec3 rows[3] = {vx_cross(y, z), vx_cross(z, x), vx_cross(x, y)};
    double determinant = vx_dot(x, rows[0]);
    /* The determinant is compared with the columns' lengths, so that a small scale does not count
     * as singular. */
    if (!isnormal(determinant) ||
        fabs(determinant) <= 1e-12 * vx_length(x) * vx_length(y) * vx_length(z))
        return false;

    *inverse = vx_mat4_identity();
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            inverse->at[4 * column + row] = rows[row].at[column] / determinant + 0.0;
        inverse->at[12 + row] = 0 - vx_dot(rows[row], origin) / determinant;
    }
    return true;
}

vx_vec3 vx_mat4_point(const vx_mat4 *matrix, vx_vec3 point)
{
    return vx_add(vx_mat4_direction(matrix, point), vx_mat4_column(matrix, 3));
}

vx_vec3 vx_mat4_direction(const vx_mat4 *matrix, vx_vec3 direction)
{
    vx_basis basis = {vx_mat4_column(matrix, 0), vx_mat4_column(matrix, 1),
                      vx_mat4_column(matrix, 2)};
    return vx_basis_apply(&basis, direction);
}

vx_vec3 vx_mat4_normal(const vx_mat4 *inverse, vx_vec3 normal)
{
    return vx_direction(vx_vec(vx_dot(vx_mat4_column(inverse, 0), normal),
                               vx_dot(vx_mat4_column(inverse, 1), normal),
                               vx_dot(vx_mat4_column(inverse, 2), normal)));
}
