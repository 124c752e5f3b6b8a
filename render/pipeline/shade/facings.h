/* The light on up to eight ways of facing, as tables that a kernel picks from. A plain value.
 * It is worked out in linear light. As sRGB's curve is nearly a power, what a light does to a
 * colour is then one factor a channel, and no pixel needs converting. */
#ifndef VX_PIPELINE_SHADE_FACINGS_H
#define VX_PIPELINE_SHADE_FACINGS_H

#include "render/scene/light.h"

enum { VX_FACINGS = 8, VX_TINT_ONE = 1 << 15 };

/* A light's sRGB level, within a fifth of a step, from its square root: a float or a vector. */
#define VX_LEVEL_OF_ROOT(root) ((root) * (1.1718634f + (root) * (-0.2255821f + (root)*0.0537213f)))

/* A tint is two words of two factors: red and blue, then green and alpha. */
typedef struct vx_facings {
    uint32_t tints[2][VX_FACINGS];   /* in the sun */
    uint32_t shadows[2][VX_FACINGS]; /* what a shadow takes from those */
    float normals[3][VX_FACINGS];    /* of the surface itself, in the world */
} vx_facings;

/* It is lit as if it faced `smooth_normal`. Both normals are unit vectors. */
void vx_facings_set(vx_facings *facings, int index, const vx_light *light, vx_vec3 smooth_normal,
                    vx_vec3 normal);

#endif
