/* Fixed-point arithmetic for shading, in which each 32-bit lane holds two 16-bit numbers. A colour
 * takes two such lanes. A share is a fraction from 0 to 1, stored as 0 to 65535. */
#ifndef VX_PIPELINE_KERNELS_HALVES_H
#define VX_PIPELINE_KERNELS_HALVES_H

#include "render/base/color.h"
#include "render/math3d/kernels/lanes.h"

typedef uint16_t halves __attribute__((vector_size(4 * LANES)));

#if defined(X86)
typedef long long x86_words __attribute__((vector_size(4 * LANES)));
#define ON_HALVES(operation, a, b) X86(operation)((x86_words)(a), (x86_words)(b))
#endif

INLINE halves all_halves(uint32_t low, uint32_t high)
{
    return (halves)all_ints((int32_t)(low | high << 16));
}

/* Packs two numbers into each lane. `low` must be from 0 to 65535. */
INLINE halves halves_of(ints low, ints high)
{
    return (halves)((uints)low | (uints)high << 16);
}

INLINE halves twice(ints low)
{
    return halves_of(low, low);
}

/* Converts a value from 0 to 1 into a share, in both halves. */
INLINE halves share_of(floats value)
{
    return twice(to_ints(value * 65535));
}

/* Multiplies by a share, rounding down. */
INLINE halves part_of(halves whole, halves share)
{
#if defined(X86)
    return (halves)ON_HALVES(mulhi_epu16, whole, share);
#else
    uint16x8_t a = (uint16x8_t)whole, b = (uint16x8_t)share;
    return (halves)vuzp2q_u16((uint16x8_t)vmull_u16(vget_low_u16(a), vget_low_u16(b)),
                              (uint16x8_t)vmull_high_u16(a, b));
#endif
}

INLINE halves blend(halves from, halves to, halves share)
{
    return from - part_of(from, share) + part_of(to, share);
}

/* Adds, saturating at 65535. */
INLINE halves capped_sum(halves a, halves b)
{
#if defined(X86)
    return (halves)ON_HALVES(adds_epu16, a, b);
#else
    return (halves)vqaddq_u16((uint16x8_t)a, (uint16x8_t)b);
#endif
}

/* Subtracts, saturating at 0. */
INLINE halves excess(halves value, halves over)
{
#if defined(X86)
    return (halves)ON_HALVES(subs_epu16, value, over);
#else
    return (halves)vqsubq_u16((uint16x8_t)value, (uint16x8_t)over);
#endif
}

/* Returns low times low plus high times high. All numbers must be below 32768. */
INLINE ints sum_of_products(halves a, halves b)
{
#if defined(X86)
    return (ints)ON_HALVES(madd_epi16, a, b);
#else
    uint16x8_t first = (uint16x8_t)a, second = (uint16x8_t)b;
    return (ints)vpaddq_u32(vmull_u16(vget_low_u16(first), vget_low_u16(second)),
                            vmull_high_u16(first, second));
#endif
}

/* A colour as red and blue, then green and alpha. Each is 256 times a pixel's level, or a factor
 * for one. */
typedef struct colors {
    halves rb, ga;
} colors;

INLINE colors unpack_pixels(ints pixels)
{
    return (colors){(halves)pixels << 8, (halves)pixels & 0xff00};
}

INLINE ints pack_pixels(colors levels)
{
    halves half = all_halves(128, 128);
    return (ints)(capped_sum(levels.rb, half) >> 8 | (capped_sum(levels.ga, half) & 0xff00));
}

INLINE ints all_pixels(vx_color color)
{
    int32_t word;
    memcpy(&word, &color, sizeof word);
    return all_ints(word);
}

/* Returns the alpha as a share, in both halves. */
INLINE halves opacity_of(colors levels)
{
    halves alpha = twice((ints)((uints)levels.ga >> 16));
    return capped_sum(alpha, alpha >> 8);
}

INLINE colors part_of_colors(colors whole, halves share)
{
    return (colors){part_of(whole.rb, share), part_of(whole.ga, share)};
}

INLINE colors blend_colors(colors from, colors to, halves share)
{
    return (colors){blend(from.rb, to.rb, share), blend(from.ga, to.ga, share)};
}

/* Blends red, green and blue, and keeps the alpha of `from`. */
INLINE colors blend_hues(colors from, colors to, halves share)
{
    return (colors){blend(from.rb, to.rb, share),
                    blend(from.ga, to.ga, share & all_halves(0xffff, 0))};
}

/* Multiplies a colour by factors in which 32768 stands for 1. */
INLINE colors tinted(colors levels, colors factors)
{
    halves rb = part_of(levels.rb, factors.rb), ga = part_of(levels.ga, factors.ga);
    return (colors){capped_sum(rb, rb), capped_sum(ga, ga)};
}

/* Premultiplies a colour by its alpha, and scales the result by `share`. */
INLINE colors weighted(colors levels, halves share)
{
    halves weight = part_of(opacity_of(levels), share);
    levels.ga = (levels.ga & all_halves(0xffff, 0)) | all_halves(0, 0xff00);
    return part_of_colors(levels, weight);
}

#endif
