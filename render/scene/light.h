/* The light, sky and air of one frame, as the pipeline takes them. A plain value. */
#ifndef VX_SCENE_LIGHT_H
#define VX_SCENE_LIGHT_H

#include <stdbool.h>
#include <stdint.h>

#include "render/base/color.h"
#include "render/math3d/vector.h"

/* A face with the normal n gets sun * max(0, n . sun_direction) where no shadow falls, and
 * ambient light: `ambient[face]` for the six axes, weighted by the squares of n's parts. */
typedef struct vx_light {
    vx_vec3 sun_direction; /* unit, toward the sun or the moon */
    vx_rgb sun;
    vx_rgb ambient[6];
    vx_rgb zenith, horizon, nadir; /* the sky */
    vx_rgb fog_color;
    float fog_start, fog_end; /* distances from the eye; no fog unless fog_end > fog_start */
    bool rain;
    int64_t ticks;
} vx_light;

#endif
