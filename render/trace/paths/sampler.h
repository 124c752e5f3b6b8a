/* The random numbers of paths. Each use of them, such as the direction of the second bounce, draws
 * from its own shuffled and scrambled copy of a two-dimensional Sobol sequence, whose points cover
 * the square much more evenly than chance would. Each pixel flips other bits of those points. It
 * is all integer arithmetic, keyed by the pixel and the sample alone. */
#ifndef VX_TRACE_PATHS_SAMPLER_H
#define VX_TRACE_PATHS_SAMPLER_H

#include "render/scene/look.h"
#include "render/trace/scene/floats.h"

/* The uses at the camera, and then those at each scattering. Each gets a pair of numbers. */
enum { VX_FOR_PIXEL, VX_FOR_LENS, VX_CAMERA_USES };
enum { VX_FOR_DIRECTION, VX_FOR_CHOICES, VX_FOR_LAMP, VX_FOR_SUN, VX_SCATTER_USES };

/* The points of one sample, which all pixels share. */
typedef struct vx_sample_points {
    uint32_t pairs[VX_CAMERA_USES + VX_SCATTER_USES * (VX_MAX_BOUNCES + 1)][2];
} vx_sample_points;

void vx_sample_points_make(uint32_t sample, unsigned bounces, vx_sample_points *points);

static inline uint32_t vx_mix_bits(uint32_t bits)
{
    bits = (bits ^ bits >> 16) * 0x21f0aaadu;
    bits = (bits ^ bits >> 15) * 0x735a2d97u;
    return bits ^ bits >> 15;
}

/* Returns a pixel's seed. It repeats with the tiles of a map, so that the margin which one tile
 * draws of its neighbour has that neighbour's noise. */
static inline uint32_t vx_pixel_seed(uint32_t x, uint32_t y)
{
    return vx_mix_bits((x % 256 << 8 | y % 256) + 0x9e3779b9u);
}

static inline float vx_unit_of_bits(uint32_t bits)
{
    return (float)(int32_t)(bits >> 8) * 0x1p-24f;
}

/* Returns two numbers in [0, 1), as x and y. */
static inline vx_float3 vx_sample_pair(const vx_sample_points *points, uint32_t seed, unsigned use)
{
    uint32_t flips = vx_mix_bits(seed + use * 0x9e3779b9u);
    return (vx_float3){vx_unit_of_bits(points->pairs[use][0] ^ flips),
                       vx_unit_of_bits(points->pairs[use][1] ^ (flips << 16 | flips >> 16)), 0, 0};
}

#endif
