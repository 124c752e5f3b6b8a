/* The environment as a request describes it: the hour, the weather, fog, and changes to the lights.
 * This module turns it into the vx_light that the pipeline draws with. */
#ifndef VX_SCENE_ENVIRONMENT_H
#define VX_SCENE_ENVIRONMENT_H

#include "render/scene/light.h"
#include "render/world/facts.h"

typedef enum vx_weather {
    VX_WEATHER_CLEAR,
    VX_WEATHER_RAIN,
    VX_WEATHER_AUTO, /* rain from 16 up to 19 */
    VX_WEATHERS
} vx_weather;

/* The weathers' names in a request, followed by NULL. */
extern const char *const vx_weather_names[VX_WEATHERS + 1];

/* The user's changes to the sun or to the ambient light. */
typedef struct vx_lamp {
    bool has_color, has_intensity;
    vx_color color;   /* replaces the hour's tint; the hour still dims it */
    double intensity; /* 0 or more; multiplies the hour's brightness */
} vx_lamp;

/* Fog grows from nothing at `start` to full at `end`. Both are distances from the eye. */
typedef struct vx_fog {
    double start, end; /* there is no fog unless end > start */
    bool has_color;    /* without one, it has the horizon's colour */
    vx_color color;
} vx_fog;

/* A zeroed environment is clear, neutral daylight. */
typedef struct vx_environment {
    vx_dimension_kind dimension; /* gives the sky and the light, unless there is an hour */
    bool has_hour;
    double hour; /* 0 to 24 */
    vx_weather weather;
    int64_t ticks;
    vx_vec3 sun_direction; /* toward the sun, of any length; zero leaves it to the hour */
    vx_lamp sun, ambient;
    bool has_sun_angle, has_sky;
    double sun_angle; /* its diameter, in degrees */
    vx_color sky;     /* an even sky of this colour replaces the hour's */
    vx_fog fog;
    vx_ground ground;
} vx_environment;

vx_light vx_environment_light(const vx_environment *environment);

#endif
