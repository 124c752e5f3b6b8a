/* The light on up to eight directions of faces, as small tables that a kernel looks up by lane. It
 * is computed in linear light. Because the sRGB curve is nearly a power function, a light's effect
 * on a colour is then one factor for each channel, and no pixel needs converting. */
#ifndef VX_PIPELINE_PREPARE_FACE_LIGHTS_H
#define VX_PIPELINE_PREPARE_FACE_LIGHTS_H

#include "render/scene/light.h"

enum { VX_LIGHT_DIRECTIONS = 8, VX_TINT_ONE = 1 << 15 };

/* Converts the square root of a linear light to its sRGB level, to within a fifth of a step. It
 * takes a float or a vector. */
#define VX_LEVEL_OF_ROOT(root) ((root) * (1.1718634f + (root) * (-0.2255821f + (root)*0.0537213f)))

/* A tint is two words of two factors each: red and blue, then green and alpha. */
typedef struct vx_face_lights {
    uint32_t tints[2][VX_LIGHT_DIRECTIONS];   /* in the sun */
    uint32_t shadows[2][VX_LIGHT_DIRECTIONS]; /* what a full shadow subtracts from those */
    float normals[3][VX_LIGHT_DIRECTIONS];    /* of the surface itself, in the world */
} vx_face_lights;

/* Sets one direction's entries. It is lit as if it faced `smooth_normal`. That is a unit
 * vector, and shadows are looked up at `normal` from the surface, in texels. */
void vx_face_lights_set(vx_face_lights *face_lights, int index, const vx_light *light,
                        vx_vec3 smooth_normal, vx_vec3 normal);

#endif
