/* The vector types and operations that the kernels are written in. Their width, LANES, depends on
 * the instruction set that is being compiled for. Each operation gives the same bits in a lane on
 * all of them. */
#ifndef VX_MATH3D_KERNELS_LANES_H
#define VX_MATH3D_KERNELS_LANES_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512F__)
#define LANES 16
#define X86(operation) _mm512_##operation
#elif defined(__AVX2__)
#define LANES 8
#define X86(operation) _mm256_##operation
#elif defined(__SSE2__)
#define LANES 4
#define X86(operation) _mm_##operation
#else
#define LANES 4
#endif

#if defined(X86)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#else
#error "voxshot's kernels need x86-64 or arm64"
#endif

/* This marks small operations, and functions that are specialised by constant arguments. */
#define INLINE static inline __attribute__((always_inline))

typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t uints __attribute__((vector_size(4 * LANES)));
typedef uint32_t four_words __attribute__((vector_size(16)));

/* A mask is the set of lanes for which a condition holds. Masks combine with & and |. */
#if LANES == 16
typedef __mmask16 mask;
#else
typedef ints mask;
#endif

enum { EVERY_LANE = (1 << LANES) - 1 };

#define EACH_AXIS _Pragma("GCC unroll 3") for (int axis = 0; axis < 3; axis++)

INLINE ints load_ints(const void *from)
{
    ints value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE floats load_floats(const float *from)
{
    return (floats)load_ints(from);
}

INLINE void store_ints(void *to, ints value)
{
    memcpy(to, &value, sizeof value);
}

INLINE void store_floats(float *to, floats value)
{
    store_ints(to, (ints)value);
}

INLINE floats all(float value)
{
    return value - (floats){0};
}

INLINE ints all_ints(int32_t value)
{
    return value - (ints){0};
}

INLINE ints lane_numbers(void)
{
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_ints(numbers);
}

INLINE floats to_floats(ints value)
{
    return __builtin_convertvector(value, floats);
}

/* Rounds toward zero. The values must fit, because CPUs differ on those that do not. */
INLINE ints to_ints(floats value)
{
    return __builtin_convertvector(value, ints);
}

/* Rounds to the nearest integer. A value that does not fit gives INT32_MIN. */
INLINE ints round_to_ints(floats value)
{
#if defined(X86)
    return (ints)X86(cvtps_epi32)(value);
#else
    ints fits = value < 0x1p31f;
    return ((ints)vcvtnq_s32_f32((float32x4_t)value) & fits) | (INT32_MIN & ~fits);
#endif
}

#if LANES == 16
#define COMPARE_FLOATS(a, sign, name, b) _mm512_cmp_ps_mask(a, b, _CMP_##name##_OQ)
#define COMPARE_INTS(a, sign, name, b) _mm512_cmp##name##_epi32_mask((__m512i)(a), (__m512i)(b))
#else
#define COMPARE_FLOATS(a, sign, name, b) ((a)sign(b))
#define COMPARE_INTS(a, sign, name, b) ((a)sign(b))
#endif

INLINE mask below(floats a, floats b)
{
    return COMPARE_FLOATS(a, <, LT, b);
}

INLINE mask at_most(floats a, floats b)
{
    return COMPARE_FLOATS(a, <=, LE, b);
}

INLINE mask ints_below(ints a, ints b)
{
    return COMPARE_INTS(a, <, lt, b);
}

INLINE mask equal(ints a, ints b)
{
    return COMPARE_INTS(a, ==, eq, b);
}

INLINE mask except(mask these, mask those)
{
    return (mask)(these & ~those);
}

/* Returns the lanes that have any bit of `flags` set. `flags` must not be negative. */
INLINE mask having(ints words, int32_t flags)
{
#if LANES == 16
    return _mm512_test_epi32_mask((__m512i)words, (__m512i)all_ints(flags));
#else
    return (words & flags) > 0;
#endif
}

/* Converts a mask to an integer with a bit for each lane. */
INLINE unsigned bits_of(mask lanes)
{
#if LANES == 16
    return lanes;
#elif defined(X86)
    return (unsigned)X86(movemask_ps)((floats)lanes);
#else
    return vaddvq_u32((uint32x4_t)(lanes & (ints){1, 2, 4, 8}));
#endif
}

/* Converts the bits of an integer to a mask, starting at bit `first`. */
INLINE mask mask_of(unsigned bits, int first)
{
#if LANES == 16
    return (mask)(bits >> first);
#else
    static const int32_t each[] = {1 << 0,  1 << 1,  1 << 2,  1 << 3, 1 << 4,  1 << 5,
                                   1 << 6,  1 << 7,  1 << 8,  1 << 9, 1 << 10, 1 << 11,
                                   1 << 12, 1 << 13, 1 << 14, 1 << 15};
    ints own = load_ints(each + first);
    return ((int32_t)bits & own) == own;
#endif
}

INLINE ints choose_ints(mask lanes, ints yes, ints no)
{
#if LANES == 16
    return (ints)_mm512_mask_blend_epi32(lanes, (__m512i)no, (__m512i)yes);
#elif LANES == 8
    return (ints)_mm256_blendv_ps((floats)no, (floats)yes, (floats)lanes);
#else
    return (lanes & yes) | (~lanes & no);
#endif
}

INLINE floats choose(mask lanes, floats yes, floats no)
{
    return (floats)choose_ints(lanes, (ints)yes, (ints)no);
}

/* Returns `value` in those lanes, and zero in the others. */
INLINE ints only(mask lanes, ints value)
{
#if LANES == 16
    return choose_ints(lanes, value, all_ints(0));
#else
    return lanes & value;
#endif
}

/* The minimum and the maximum. Both return `b` if either argument is NaN. */
INLINE floats lesser(floats a, floats b)
{
#if defined(X86)
    return X86(min_ps)(a, b);
#else
    return choose(a < b, a, b);
#endif
}

INLINE floats greater(floats a, floats b)
{
#if defined(X86)
    return X86(max_ps)(a, b);
#else
    return choose(a > b, a, b);
#endif
}

/* NaN becomes `low`. */
INLINE floats clamp(floats value, float low, float high)
{
    return lesser(greater(value, all(low)), all(high));
}

INLINE floats magnitude(floats value)
{
    return (floats)((ints)value & INT32_MAX);
}

INLINE floats dot(const floats a[3], const floats b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

INLINE floats square_root(floats value)
{
#if defined(X86)
    return X86(sqrt_ps)(value);
#else
    return (floats)vsqrtq_f32((float32x4_t)value);
#endif
}

INLINE floats round_down(floats value)
{
#if LANES > 4
    return X86(floor_ps)(value);
#elif defined(X86)
    floats cut = to_floats(to_ints(value));
    cut += to_floats(cut > value);
    return choose(magnitude(value) < 0x1p23f, cut, value); /* larger ones are whole already */
#else
    return (floats)vrndmq_f32((float32x4_t)value);
#endif
}

/* Returns the greatest power of two that is not above a positive value. */
INLINE floats power_of_two_below(floats value)
{
    return (floats)((ints)value & 0x7f800000);
}

#endif
