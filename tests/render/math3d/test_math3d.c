#include "render/math3d/angle.h"
#include "render/math3d/matrix.h"
#include "tests/support/geometry.h"

static vx_vec3 turned(vx_quat rotation, vx_vec3 point)
{
    vx_basis basis = vx_basis_from_quat(rotation);
    return vx_basis_apply(&basis, point);
}

START_TEST(trigonometry_agrees_with_libm)
{
    for (int i = 0; i < 2000; i++) {
        double degrees = random_real(-720, 720), x = random_real(-9, 9), y = random_real(-9, 9);
        long double radians = degrees * M_PIl / 180;
        ck_assert_double_eq_tol(vx_sin(degrees), sinl(radians), 4e-16);
        ck_assert_double_eq_tol(vx_cos(degrees), cosl(radians), 4e-16);
        ck_assert_double_eq_tol(vx_atan2(y, x), atan2(y, x) * 180 / M_PI, 2e-13);
    }
}
END_TEST

START_TEST(right_angles_are_exact_and_huge_angles_lose_nothing)
{
    const double sines[] = {0, 1, 0, -1};
    for (int quarter = -40; quarter <= 40; quarter++) {
        ck_assert_double_eq(vx_sin(90.0 * quarter), sines[quarter & 3]);
        ck_assert_double_eq(vx_cos(90.0 * quarter), sines[(quarter + 1) & 3]);
    }
    ck_assert_double_eq(vx_tan(45), 1);
    ck_assert_double_eq(vx_sin(360e12 + 30.5), vx_sin(30.5));
    ck_assert_double_eq(vx_atan2(0, -1), 180);
    ck_assert_double_eq(vx_atan2(0, 0), 0);
    assert_near(turned(vx_quat_from_yaw(90), vx_vec(0, 0, -1)), vx_vec(1, 0, 0), 0);
}
END_TEST

START_TEST(euler_angles_apply_from_the_last_to_the_first)
{
    for (const char *const *order = vx_euler_orders; *order; order++) {
        vx_vec3 angles = random_vector(-200, 200), point = random_vector(-1, 1), expected = point;
        for (int i = 2; i >= 0; i--) {
            int u = ((*order)[i] - 'x' + 1) % 3, v = (u + 1) % 3;
            double c = vx_cos(angles.at[i]), s = vx_sin(angles.at[i]), old_u = expected.at[u];
            expected.at[u] = c * old_u - s * expected.at[v];
            expected.at[v] = s * old_u + c * expected.at[v];
        }
        assert_near(turned(vx_quat_from_euler(angles.at, *order), point), expected, 1e-14);
    }
}
END_TEST

START_TEST(a_rotation_survives_its_basis_and_any_length)
{
    for (int i = 0; i < 500; i++) {
        vx_quat rotation = i % 5 ? random_rotation() : vx_quat_from_axis(random_vector(-1, 1), 180);
        vx_basis basis = vx_basis_from_quat(rotation);
        vx_quat again = vx_quat_from_basis(&basis);
        ck_assert_double_ge(again.w, 0);
        for (int part = 0; part < 4; part++)
            again.at[part] *= i % 2 ? 1e-200 : 1e200;
        vx_vec3 point = random_vector(-1, 1);
        assert_near(turned(again, point), turned(rotation, point), 1e-14);
    }
}
END_TEST

START_TEST(slerp_is_steady_and_takes_the_short_way)
{
    for (int step = 0; step <= 6; step++) {
        vx_quat mixed = vx_quat_slerp(vx_quat_from_yaw(350), vx_quat_from_yaw(50), step / 6.0);
        assert_near(turned(mixed, vx_vec(1, 0, 0)), vx_basis_from_angles(10 * step - 10, 0, 0).x,
                    1e-14);
    }
    ck_assert_double_eq(vx_quat_slerp(VX_NO_ROTATION, VX_NO_ROTATION, 0.3).w, 1);
}
END_TEST

START_TEST(an_inverse_undoes_and_keeps_normals_upright)
{
    for (int i = 0; i < 200; i++) {
        vx_vec3 scale = random_vector(0.1, 9), point = random_vector(-9, 9);
        scale.x *= i % 2 ? -1 : 1;
        vx_mat4 matrix = vx_mat4_compose(random_vector(-99, 99), random_rotation(), scale), inverse;
        ck_assert(vx_mat4_invert(&matrix, &inverse));
        assert_near(vx_mat4_point(&inverse, vx_mat4_point(&matrix, point)), point, 1e-11);

        vx_vec3 normal = random_vector(-1, 1), moved = vx_mat4_normal(&inverse, normal);
        ck_assert_double_eq_tol(vx_dot(moved, vx_mat4_direction(&matrix, vx_cross(normal, point))),
                                0, 1e-11);
        ck_assert_double_gt(vx_dot(moved, vx_mat4_direction(&matrix, normal)), 0);
    }
}
END_TEST

START_TEST(flat_is_singular_and_small_is_not)
{
    vx_mat4 flat = {{0.1, 0.2, 0.3, 0, 0.4, 0.5, 0.6, 0, 0.7, 0.8, 0.9, 0, 0, 0, 0, 1}}, inverse;
    vx_mat4 small = vx_mat4_compose(vx_vec(0, 0, 0), random_rotation(), vx_vec(1e-6, 1e-6, 1e-6));
    ck_assert(!vx_mat4_invert(&flat, &inverse));
    ck_assert(vx_mat4_invert(&small, &inverse));
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, trigonometry_agrees_with_libm);
    tcase_add_test(all, right_angles_are_exact_and_huge_angles_lose_nothing);
    tcase_add_test(all, euler_angles_apply_from_the_last_to_the_first);
    tcase_add_test(all, a_rotation_survives_its_basis_and_any_length);
    tcase_add_test(all, slerp_is_steady_and_takes_the_short_way);
    tcase_add_test(all, an_inverse_undoes_and_keeps_normals_upright);
    tcase_add_test(all, flat_is_singular_and_small_is_not);
}
