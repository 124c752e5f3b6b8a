#include "render/scene/environment.h"

#include <stddef.h>

#include "render/base/status.h"
#include "render/math3d/angle.h"
#include "render/world/shape.h"

const char *const vx_weather_names[VX_WEATHERS + 1] = {"clear", "rain", "auto", NULL};

/* The colours of one time of day, in linear light. */
typedef struct sky_colors {
    vx_rgb sun, ambient;
    vx_rgb zenith, horizon, nadir;
} sky_colors;

/* clang-format off */
/* The colours without an hour. The Nether and the End have no sun, but a weak one shows their
 * relief. The Nether's blocks are dark, so its light is strong, and the End's are pale. */
static const sky_colors timeless[] = {
    [VX_OVERWORLD] = {{0.86f, 0.80f, 0.67f}, {0.47f, 0.51f, 0.60f},
            {0.14f, 0.36f, 0.84f}, {0.72f, 0.84f, 0.96f}, {0.50f, 0.62f, 0.80f}},
    [VX_NETHER] = {{0.62f, 0.50f, 0.38f}, {0.92f, 0.76f, 0.66f},
            {0.008f, 0.001f, 0.001f}, {0.040f, 0.005f, 0.004f}, {0.016f, 0.002f, 0.002f}},
    [VX_END] = {{0.44f, 0.43f, 0.42f}, {0.44f, 0.41f, 0.54f},
            {0.004f, 0.002f, 0.010f}, {0.026f, 0.013f, 0.048f}, {0.008f, 0.004f, 0.018f}},
};

/* The colours by how many hours the sun has been above or below the horizon. The sun's light has
 * faded to nothing by the time the moon takes its place. */
static const struct {
    double hours;
    sky_colors sky_colors;
} moods[] = {
    {-1.5, {{0.060f, 0.085f, 0.150f}, {0.045f, 0.062f, 0.125f},
            {0.002f, 0.004f, 0.018f}, {0.014f, 0.024f, 0.062f}, {0.006f, 0.010f, 0.028f}}},
    {-0.5, {{0.030f, 0.040f, 0.080f}, {0.100f, 0.110f, 0.210f},
            {0.014f, 0.026f, 0.110f}, {0.150f, 0.110f, 0.220f}, {0.030f, 0.035f, 0.090f}}},
    {-0.001, {{0, 0, 0},              {0.200f, 0.180f, 0.270f},
            {0.045f, 0.075f, 0.240f}, {0.620f, 0.260f, 0.200f}, {0.220f, 0.110f, 0.190f}}},
    { 0.0, {{0.560f, 0.210f, 0.070f}, {0.270f, 0.220f, 0.280f},
            {0.050f, 0.085f, 0.260f}, {0.800f, 0.330f, 0.170f}, {0.400f, 0.170f, 0.200f}}},
    { 0.7, {{0.950f, 0.540f, 0.230f}, {0.370f, 0.340f, 0.400f},
            {0.100f, 0.190f, 0.500f}, {0.930f, 0.600f, 0.360f}, {0.780f, 0.520f, 0.420f}}},
    { 2.0, {{0.860f, 0.720f, 0.510f}, {0.450f, 0.480f, 0.560f},
            {0.140f, 0.320f, 0.740f}, {0.820f, 0.830f, 0.870f}, {0.540f, 0.630f, 0.790f}}},
    { 4.5, {{0.750f, 0.680f, 0.540f}, {0.470f, 0.500f, 0.580f},
            {0.140f, 0.350f, 0.820f}, {0.700f, 0.830f, 0.950f}, {0.500f, 0.620f, 0.800f}}},
};
/* clang-format on */

/* The share of the ambient light that each face gets. It differs clearly between the axes, so that
 * the sides of a cube can be told apart in the shade too. */
static const float ambient_shares[VX_FACES] = {
    [VX_FACE_EAST] = 0.70f, [VX_FACE_WEST] = 0.66f,  [VX_FACE_UP] = 1.00f,
    [VX_FACE_DOWN] = 0.50f, [VX_FACE_SOUTH] = 0.85f, [VX_FACE_NORTH] = 0.87f,
};

static vx_rgb scaled(vx_rgb light, double factor)
{
    return (vx_rgb){(float)(light.r * factor), (float)(light.g * factor),
                    (float)(light.b * factor)};
}

static vx_rgb mixed(vx_rgb a, vx_rgb b, double share)
{
    return (vx_rgb){(float)vx_mix(a.r, b.r, share), (float)vx_mix(a.g, b.g, share),
                    (float)vx_mix(a.b, b.b, share)};
}

static double luminance(vx_rgb light)
{
    return 0.2126 * light.r + 0.7152 * light.g + 0.0722 * light.b;
}

static bool is_day(double hour)
{
    return hour >= 6 && hour < 18;
}

static sky_colors mood_at(double hour)
{
    double hours = 6 - fabs(hour - 12);
    if (!is_day(hour))
        hours = vx_min(hours, -0.001);
    size_t next = 1;
    while (next + 1 < VX_COUNT(moods) && moods[next].hours < hours)
        next++;
    const sky_colors *a = &moods[next - 1].sky_colors, *b = &moods[next].sky_colors;
    double share = (hours - moods[next - 1].hours) / (moods[next].hours - moods[next - 1].hours);
    share = vx_clamp(share, 0, 1);
    return (sky_colors){mixed(a->sun, b->sun, share), mixed(a->ambient, b->ambient, share),
                        mixed(a->zenith, b->zenith, share), mixed(a->horizon, b->horizon, share),
                        mixed(a->nadir, b->nadir, share)};
}

/* The sun rises in the east and passes south of the zenith; the moon takes its path by night. */
static vx_vec3 sun_at(double hour)
{
    const double latitude = 25, least_height = 0.1; /* a lower sun would cast endless shadows */
    double angle = 15 * (hour - 6) + (is_day(hour) ? 0 : 180), height = vx_sin(angle);
    return vx_normalize(vx_vec(vx_cos(angle), vx_max(height * vx_cos(latitude), least_height),
                               height * vx_sin(latitude)));
}

static vx_rgb clouded(vx_rgb light, double brightness)
{
    vx_rgb grey = scaled((vx_rgb){0.92f, 1.0f, 1.14f}, luminance(light));
    return scaled(mixed(light, grey, 0.85), brightness);
}

static sky_colors in_rain(const sky_colors *clear)
{
    return (sky_colors){clouded(clear->sun, 0.25), clouded(clear->ambient, 0.95),
                        clouded(clear->zenith, 0.55), clouded(clear->horizon, 0.52),
                        clouded(clear->nadir, 0.55)};
}

static vx_rgb lamp_light(const vx_lamp *lamp, vx_rgb natural)
{
    if (lamp->has_color)
        natural = scaled(vx_color_to_linear(lamp->color), luminance(natural));
    return lamp->has_intensity ? scaled(natural, vx_min(lamp->intensity, 1e6)) : natural;
}

vx_light vx_environment_light(const vx_environment *environment)
{
    bool timed = environment->has_hour;
    double hour = environment->hour;
    bool rain = environment->weather == VX_WEATHER_RAIN ||
                (environment->weather == VX_WEATHER_AUTO && timed && hour >= 16 && hour < 19);
    sky_colors now = timed ? mood_at(hour) : timeless[environment->dimension];
    if (rain)
        now = in_rain(&now);
    if (environment->has_sky)
        now.ambient = now.zenith = now.horizon = now.nadir = vx_color_to_linear(environment->sky);
    const double usual_sun_angle = 3;

    const vx_fog *fog = &environment->fog;
    vx_light light = {
        /* The default sun is behind the default camera and to its left, so fronts are lit and
         * shadows fall to the right. */
        .sun_direction = timed ? sun_at(hour) : vx_normalize(vx_vec(-0.47, 0.73, 0.50)),
        .sun = lamp_light(&environment->sun, now.sun),
        .sun_radius = (float)vx_tan(
            (environment->has_sun_angle ? environment->sun_angle : usual_sun_angle) / 2),
        .zenith = now.zenith,
        .horizon = now.horizon,
        .nadir = now.nadir,
        .fog_color = fog->has_color ? vx_color_to_linear(fog->color) : now.horizon,
        .fog_start = (float)vx_min(fog->start, 1e30),
        .fog_end = (float)vx_min(fog->end, 1e30),
        .even_sky = environment->has_sky,
        .ground = environment->ground,
        .rain = rain,
        .ticks = environment->ticks,
    };
    if (vx_largest_part(environment->sun_direction) > 0)
        light.sun_direction = vx_direction(environment->sun_direction);
    for (int face = 0; face < VX_FACES; face++)
        light.ambient[face] =
            scaled(lamp_light(&environment->ambient, now.ambient), ambient_shares[face]);
    return light;
}
