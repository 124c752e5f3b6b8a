/* The sun, ambient light, sky and fog of one frame, as the pipeline reads them. environment.h
 * computes them from a request's environment. */
#ifndef VX_SCENE_LIGHT_H
#define VX_SCENE_LIGHT_H

#include <stdbool.h>
#include <stdint.h>

#include "render/base/color.h"
#include "render/math3d/vector.h"

typedef enum vx_ground_kind { VX_NO_GROUND, VX_SHADOW_GROUND, VX_COLORED_GROUND } vx_ground_kind;

/* An endless floor, which is drawn into the colour only. */
typedef struct vx_ground {
    vx_ground_kind kind;
    vx_color color;
    double height;
} vx_ground;

/* A surface with the normal n gets sun * max(0, n . sun_direction) where no shadow falls. It also
 * gets ambient light, which is a mix of `ambient[face]`, weighted by the squares of n's
 * components. */
typedef struct vx_light {
    vx_vec3 sun_direction; /* a unit vector toward the sun or the moon */
    vx_rgb sun;
    float sun_radius; /* the tangent of half of its angle, for the tracer */
    vx_rgb ambient[6];
    vx_rgb zenith, horizon, nadir; /* the sky's colours */
    vx_rgb fog_color;
    float fog_start, fog_end; /* distances from the eye; no fog unless fog_end > fog_start */
    bool even_sky;            /* It has one colour, which a traced surface gets from every side. */
    vx_ground ground;
    bool rain;
    int64_t ticks;
} vx_light;

#endif
