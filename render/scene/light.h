/* The sun, ambient light, sky and fog of one frame, as the pipeline reads them. environment.h
 * computes them from a request's environment. */
#ifndef VX_SCENE_LIGHT_H
#define VX_SCENE_LIGHT_H

#include <stdbool.h>
#include <stdint.h>

#include "render/base/color.h"
#include "render/math3d/vector.h"

/* A surface with the normal n gets sun * max(0, n . sun_direction) where no shadow falls. It also
 * gets ambient light, which is a mix of `ambient[face]`, weighted by the squares of n's
 * components. */
typedef struct vx_light {
    vx_vec3 sun_direction; /* a unit vector toward the sun or the moon */
    vx_rgb sun;
    vx_rgb ambient[6];
    vx_rgb zenith, horizon, nadir; /* the sky's colours */
    vx_rgb fog_color;
    float fog_start, fog_end; /* distances from the eye; no fog unless fog_end > fog_start */
    bool rain;
    int64_t ticks;
} vx_light;

#endif
