#include "render/pipeline/prepare/face_lights.h"

#include <assert.h>
#include <math.h>

/* Converts a light to a factor for sRGB levels, which is at most 1.9. */
static uint32_t factor_of(float light)
{
    float root = sqrtf((float)vx_clamp(light, 0, 4));
    return (uint32_t)(VX_LEVEL_OF_ROOT(root) * VX_TINT_ONE);
}

static void tint_of(vx_rgb light, uint32_t tint[2])
{
    tint[0] = factor_of(light.r) | factor_of(light.b) << 16;
    tint[1] = factor_of(light.g) | (uint32_t)VX_TINT_ONE << 16;
}

static void add_light(vx_rgb *sum, vx_rgb light, double share)
{
    sum->r += light.r * (float)share;
    sum->g += light.g * (float)share;
    sum->b += light.b * (float)share;
}

void vx_face_lights_set(vx_face_lights *face_lights, int index, const vx_light *light,
                        vx_vec3 smooth_normal, vx_vec3 normal)
{
    assert(index >= 0 && index < VX_LIGHT_DIRECTIONS);
    vx_rgb sum = {0, 0, 0};
    for (int axis = 0; axis < 3; axis++) {
        double part = smooth_normal.at[axis];
        add_light(&sum, light->ambient[2 * axis + (part < 0)], part * part);
        face_lights->normals[axis][index] = (float)normal.at[axis];
    }
    uint32_t shaded[2], sunny[2];
    tint_of(sum, shaded);
    add_light(&sum, light->sun, vx_max(vx_dot(smooth_normal, light->sun_direction), 0));
    tint_of(sum, sunny);
    for (int word = 0; word < 2; word++) {
        uint32_t low =
            (uint32_t)vx_max((int)(sunny[word] & 0xffff) - (int)(shaded[word] & 0xffff), 0);
        uint32_t high = (uint32_t)vx_max((int)(sunny[word] >> 16) - (int)(shaded[word] >> 16), 0);
        face_lights->tints[word][index] = sunny[word];
        face_lights->shadows[word][index] = low | high << 16;
    }
}
