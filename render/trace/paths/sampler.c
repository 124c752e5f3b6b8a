#include "render/trace/paths/sampler.h"

static uint32_t reversed(uint32_t bits)
{
    bits = __builtin_bswap32(bits);
    bits = (bits & 0x0f0f0f0fu) << 4 | (bits >> 4 & 0x0f0f0f0fu);
    bits = (bits & 0x33333333u) << 2 | (bits >> 2 & 0x33333333u);
    return (bits & 0x55555555u) << 1 | (bits >> 1 & 0x55555555u);
}

/* Flips each bit by a hash of the lower ones. On reversed bits, that is Owen's scrambling, which
 * keeps the points evenly spread. The constants are those of Laine and Karras. */
static uint32_t scrambled(uint32_t bits, uint32_t seed)
{
    bits += seed;
    bits ^= bits * 0x6c50b47cu;
    bits ^= bits * 0xb82f1e52u;
    bits ^= bits * 0xc7afe638u;
    return bits ^ bits * 0x8d22f6e6u;
}

/* Returns the second coordinate of a Sobol point, reversed. Its matrix is Pascal's triangle. */
static uint32_t second_coordinate(uint32_t index)
{
    index ^= index >> 1 & 0x55555555u;
    index ^= index >> 2 & 0x33333333u;
    index ^= index >> 4 & 0x0f0f0f0fu;
    index ^= index >> 8 & 0x00ff00ffu;
    return index ^ index >> 16;
}

void vx_sample_points_make(uint32_t sample, unsigned bounces, vx_sample_points *points)
{
    for (uint32_t use = 0; use < VX_CAMERA_USES + VX_SCATTER_USES * (bounces + 1); use++) {
        uint32_t index = reversed(scrambled(reversed(sample), vx_mix_bits(3 * use + 1)));
        points->pairs[use][0] = reversed(scrambled(index, vx_mix_bits(3 * use + 2)));
        points->pairs[use][1] =
            reversed(scrambled(second_coordinate(index), vx_mix_bits(3 * use + 3)));
    }
}
