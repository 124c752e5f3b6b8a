#include "render/math3d/angle.h"
#include "render/scene/environment.h"
#include "render/world/shape.h"
#include "tests/support/geometry.h"

static vx_light light_at(double hour, vx_weather weather)
{
    return vx_environment_light(
        &(vx_environment){.has_hour = true, .hour = hour, .weather = weather});
}

/* The green light on a face. */
static double lit(const vx_light *light, vx_face face, bool shadowed)
{
    double facing = light->sun_direction.at[face / 2] * (face % 2 ? -1 : 1);
    return light->ambient[face].g + (shadowed ? 0 : light->sun.g * vx_max(facing, 0));
}

START_TEST(by_default_faces_that_meet_differ_in_sun_and_shade)
{
    vx_light light = vx_environment_light(&(vx_environment){0});
    ck_assert_double_eq_tol(lit(&light, VX_FACE_UP, false), 1.05, 0.05);
    for (vx_face a = 0; a < VX_FACES; a++)
        for (vx_face b = 0; b < a / 2 * 2; b++)
            for (int shadowed = 0; shadowed < 2; shadowed++) {
                double one = lit(&light, a, shadowed), other = lit(&light, b, shadowed);
                ck_assert_double_gt(vx_max(one, other) / vx_min(one, other), 1.1);
            }
}
END_TEST

START_TEST(the_sun_moves_from_east_to_west_at_15_degrees_an_hour)
{
    ck_assert_double_gt(light_at(7, 0).sun_direction.x, 0.9);
    ck_assert_double_lt(light_at(17, 0).sun_direction.x, -0.9);
    for (int hour = 7; hour < 17; hour++)
        ck_assert_double_eq_tol(
            vx_dot(light_at(hour, 0).sun_direction, light_at(hour + 1, 0).sun_direction),
            vx_cos(15), 1e-12);
}
END_TEST

START_TEST(day_is_warm_and_night_is_dim_and_cool)
{
    for (int quarter = 0; quarter <= 96; quarter++) {
        vx_light light = light_at(quarter / 4.0, VX_WEATHER_CLEAR);
        ck_assert_double_gt(light.sun_direction.y, 0);
        if (quarter >= 24 && quarter < 72) {
            ck_assert_float_gt(light.sun.r, light.sun.b);
        } else {
            ck_assert_float_le(light.sun.r, light.sun.b);
            ck_assert_double_lt(lit(&light, VX_FACE_UP, false), 0.25);
        }
    }
}
END_TEST

START_TEST(automatic_rain_falls_from_16_up_to_19)
{
    ck_assert(!light_at(15.99, VX_WEATHER_AUTO).rain && light_at(16, VX_WEATHER_AUTO).rain);
    ck_assert(light_at(18.99, VX_WEATHER_AUTO).rain && !light_at(19, VX_WEATHER_AUTO).rain);
    ck_assert_float_lt(light_at(12, VX_WEATHER_RAIN).sun.g,
                       light_at(12, VX_WEATHER_CLEAR).sun.g / 2);
}
END_TEST

START_TEST(the_users_lights_replace_the_hours)
{
    vx_light light = vx_environment_light(
        &(vx_environment){.sun_direction = {{0, 1e300, 0}},
                          .sun = {.has_color = true, .color = VX_HEX(0xff0000)},
                          .ambient = {.has_intensity = true},
                          .fog = {.end = 40}});
    assert_near(light.sun_direction, vx_vec(0, 1, 0), 0);
    ck_assert(light.sun.r > 0 && light.sun.g == 0 && light.ambient[VX_FACE_UP].g == 0);
    ck_assert(light.fog_end == 40 && light.fog_color.b == light.horizon.b);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, by_default_faces_that_meet_differ_in_sun_and_shade);
    tcase_add_test(all, the_sun_moves_from_east_to_west_at_15_degrees_an_hour);
    tcase_add_test(all, day_is_warm_and_night_is_dim_and_cool);
    tcase_add_test(all, automatic_rain_falls_from_16_up_to_19);
    tcase_add_test(all, the_users_lights_replace_the_hours);
}
