/* Vectors of colours, and the way between sRGB and linear light. */
#ifndef VX_PIPELINE_KERNELS_LIGHT_H
#define VX_PIPELINE_KERNELS_LIGHT_H

#include "render/pipeline/kernels/lanes.h"

/* Levels from 0 to 255 as in a pixel, or linear light and alpha from 0 to 1. */
typedef struct colors {
    floats rgb[3], alpha;
} colors;

#define EACH_CHANNEL _Pragma("GCC unroll 3") for (int channel = 0; channel < 3; channel++)

INLINE colors unpack_pixels(ints pixels)
{
    uints words = (uints)pixels;
    return (colors){{to_floats((ints)(words & 255)), to_floats((ints)(words >> 8 & 255)),
                     to_floats((ints)(words >> 16 & 255))},
                    to_floats((ints)(words >> 24))};
}

INLINE uints round_level(floats level)
{
    return (uints)to_ints(lesser(level + 0.5f, all(255)));
}

INLINE ints pack_pixels(colors levels)
{
    return (ints)(round_level(levels.rgb[0]) | round_level(levels.rgb[1]) << 8 |
                  round_level(levels.rgb[2]) << 16 | round_level(levels.alpha) << 24);
}

/* A cubic within 0.003 of sRGB's curve. */
INLINE floats light_of_level(floats level)
{
    floats value = level * (1.0f / 255);
    return value * value * (0.72f + 0.28f * value);
}

/* Its inverse over 255, to a fifth of a level; it keeps rising past 1. As the curve is nearly a
 * power, a level times this of some light is that colour under that light. */
INLINE floats brightness_of(floats light)
{
    floats root = square_root(clamp(light, 0, 4));
    return root * (1.1718634f + root * (-0.2255821f + root * 0.0537213f));
}

INLINE floats level_of_light(floats light)
{
    return 255 * brightness_of(light);
}

/* From linear light that is multiplied by its alpha, to pixels with straight alpha. */
INLINE ints pack_weighted(colors light)
{
    floats per_alpha = 1 / greater(light.alpha, all(1e-6f));
    EACH_CHANNEL light.rgb[channel] = level_of_light(light.rgb[channel] * per_alpha);
    light.alpha *= 255;
    return pack_pixels(light);
}

INLINE colors unpack_weighted(ints pixels)
{
    colors light = unpack_pixels(pixels);
    light.alpha *= 1.0f / 255;
    EACH_CHANNEL light.rgb[channel] = light_of_level(light.rgb[channel]) * light.alpha;
    return light;
}

#endif
