#include "render/math3d/rotation.h"

#include <stddef.h>

#include "render/math3d/angle.h"

const char *const vx_euler_orders[13] = {"xyz", "xzy", "yxz", "yzx", "zxy", "zyx", "xyx",
                                         "xzx", "yxy", "yzy", "zxz", "zyz", NULL};

static double dot(vx_quat a, vx_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static vx_quat divided(vx_quat q, double divisor)
{
    return (vx_quat){{q.x / divisor, q.y / divisor, q.z / divisor, q.w / divisor}};
}

static vx_quat weighted_sum(vx_quat a, double of_a, vx_quat b, double of_b)
{
    for (int i = 0; i < 4; i++)
        a.at[i] = a.at[i] * of_a + b.at[i] * of_b;
    return a;
}

static double largest_part(vx_quat q)
{
    return vx_max(vx_largest_part(vx_vec(q.x, q.y, q.z)), fabs(q.w));
}

/* Scales a quaternion so that its squared length neither overflows nor underflows. */
static vx_quat tamed(vx_quat q)
{
    return divided(q, largest_part(q));
}

static vx_quat normalized(vx_quat q)
{
    q = tamed(q);
    return divided(q, sqrt(dot(q, q)));
}

bool vx_quat_is_zero(vx_quat rotation)
{
    return largest_part(rotation) == 0;
}

vx_quat vx_quat_from_axis(vx_vec3 axis, double angle)
{
    vx_vec3 part = vx_scale(vx_direction(axis), vx_sin(angle / 2));
    return (vx_quat){{part.x, part.y, part.z, vx_cos(angle / 2)}};
}

vx_quat vx_quat_from_euler(const double angles[3], const char *order)
{
    vx_quat rotation = VX_NO_ROTATION;
    for (int i = 0; i < 3; i++) {
        vx_vec3 axis = vx_vec(order[i] == 'x', order[i] == 'y', order[i] == 'z');
        rotation = vx_quat_product(rotation, vx_quat_from_axis(axis, angles[i]));
    }
    return rotation;
}

vx_quat vx_quat_from_yaw(double yaw)
{
    return vx_quat_from_axis(vx_vec(0, -1, 0), yaw);
}

vx_quat vx_quat_from_basis(const vx_basis *basis)
{
    vx_vec3 x = basis->x, y = basis->y, z = basis->z;
    /* Row i is the quaternion times four times its component i. The longest row is the most
     * accurate. */
    const vx_quat rows[4] = {
        {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y}},
        {{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z}},
        {{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}},
        {{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}},
    };
    int best = 3;
    for (int i = 0; i < 3; i++)
        if (rows[i].at[i] > rows[best].at[best])
            best = i;
    return normalized(divided(rows[best], rows[best].w < 0 ? -1 : 1));
}

vx_quat vx_quat_product(vx_quat a, vx_quat b)
{
    return (vx_quat){{a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                      a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z}};
}

vx_quat vx_quat_slerp(vx_quat from, vx_quat to, double share)
{
    from = normalized(from);
    to = normalized(divided(to, dot(from, tamed(to)) < 0 ? -1 : 1));
    /* The sum and the difference give the angle accurately, even where its cosine is nearly 1. */
    vx_quat difference = weighted_sum(from, 1, to, -1), sum = weighted_sum(from, 1, to, 1);
    double angle = 2 * vx_atan2(sqrt(dot(difference, difference)), sqrt(dot(sum, sum)));
    if (angle == 0)
        return from;
    return normalized(weighted_sum(from, vx_sin((1 - share) * angle), to, vx_sin(share * angle)));
}

vx_basis vx_basis_from_quat(vx_quat rotation)
{
    vx_quat q = tamed(rotation);
    double xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z, ww = q.w * q.w;
    double xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
    double wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z, scale = 1 / dot(q, q);
    return (vx_basis){vx_scale(vx_vec(ww + xx - yy - zz, 2 * (xy + wz), 2 * (xz - wy)), scale),
                      vx_scale(vx_vec(2 * (xy - wz), ww - xx + yy - zz, 2 * (yz + wx)), scale),
                      vx_scale(vx_vec(2 * (xz + wy), 2 * (yz - wx), ww - xx - yy + zz), scale)};
}

vx_basis vx_basis_from_angles(double yaw, double pitch, double roll)
{
    double level = vx_cos(pitch), dip = vx_sin(roll), keep = vx_cos(roll);
    vx_vec3 back = vx_vec(-vx_sin(yaw) * level, vx_sin(pitch), vx_cos(yaw) * level);
    vx_vec3 right = vx_vec(vx_cos(yaw), 0, vx_sin(yaw)), up = vx_cross(back, right);
    return (vx_basis){vx_sub(vx_scale(right, keep), vx_scale(up, dip)),
                      vx_add(vx_scale(up, keep), vx_scale(right, dip)), back};
}

bool vx_basis_look_along(vx_vec3 forward, vx_vec3 up, vx_basis *basis)
{
    vx_vec3 back = vx_scale(vx_direction(forward), -1), right = vx_cross(vx_direction(up), back);
    if (vx_length(right) < 1e-9) /* so small a cross product is mostly rounding error */
        return false;
    up = vx_normalize(vx_cross(back, right));
    *basis = (vx_basis){vx_cross(up, back), up, back};
    return true;
}

vx_vec3 vx_basis_apply(const vx_basis *basis, vx_vec3 local)
{
    return vx_add(vx_add(vx_scale(basis->x, local.x), vx_scale(basis->y, local.y)),
                  vx_scale(basis->z, local.z));
}
