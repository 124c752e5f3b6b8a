/* The vectors that every kernel is written in, at the width of the instruction set that it is
 * compiled for. Each operation here gives the same bits in a lane on every one of them. */
#ifndef VX_PIPELINE_KERNELS_LANES_H
#define VX_PIPELINE_KERNELS_LANES_H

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

/* Small operations, and bodies that are specialised by constant arguments. */
#define INLINE static inline __attribute__((always_inline))

typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES))); /* a comparison gives -1 or 0 */
typedef uint32_t uints __attribute__((vector_size(4 * LANES)));
typedef uint32_t four_words __attribute__((vector_size(16)));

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

/* Toward zero. The values must fit, because CPUs differ on those that do not. */
INLINE ints to_ints(floats value)
{
    return __builtin_convertvector(value, ints);
}

INLINE ints widen(const uint16_t *from)
{
#if LANES == 16
    return (ints)_mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)from));
#elif LANES == 8
    return (ints)_mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)from));
#elif defined(X86)
    return (ints)_mm_unpacklo_epi16(_mm_loadl_epi64((const void *)from), _mm_setzero_si128());
#else
    return (ints)vmovl_u16(vld1_u16(from));
#endif
}

/* A bit for each true lane. */
INLINE unsigned bits_of(ints mask)
{
#if LANES == 16
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(X86)
    return (unsigned)X86(movemask_ps)((floats)mask);
#else
    return vaddvq_u32((uint32x4_t)(mask & (ints){1, 2, 4, 8}));
#endif
}

/* True in the lanes whose bit is set, counted from bit `first`. */
INLINE ints mask_of(unsigned bits, int first)
{
    static const int32_t each[] = {1 << 0,  1 << 1,  1 << 2,  1 << 3, 1 << 4,  1 << 5,
                                   1 << 6,  1 << 7,  1 << 8,  1 << 9, 1 << 10, 1 << 11,
                                   1 << 12, 1 << 13, 1 << 14, 1 << 15};
    ints own = load_ints(each + first);
    return ((int32_t)bits & own) == own;
}

INLINE ints choose_ints(ints mask, ints yes, ints no)
{
#if LANES == 8
    return (ints)_mm256_blendv_ps((floats)no, (floats)yes, (floats)mask);
#else
    return (mask & yes) | (~mask & no);
#endif
}

INLINE floats choose(ints mask, floats yes, floats no)
{
    return (floats)choose_ints(mask, (ints)yes, (ints)no);
}

/* Both give `b` if either is not a number. */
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

/* Gives `low` for what is not a number. */
INLINE floats clamp(floats value, float low, float high)
{
    return lesser(greater(value, all(low)), all(high));
}

INLINE floats magnitude(floats value)
{
    return (floats)((ints)value & INT32_MAX);
}

INLINE floats mix(floats from, floats to, floats share)
{
    return from + (to - from) * share;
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

/* The greatest power of two that is not above a positive value. */
INLINE floats power_of_two_below(floats value)
{
    return (floats)((ints)value & 0x7f800000);
}

/* Reads 32-bit words. */
INLINE ints gather(const void *table, ints index)
{
#if LANES == 16
    return (ints)_mm512_i32gather_epi32((__m512i)index, table, 4);
#elif LANES == 8
    return (ints)_mm256_i32gather_epi32(table, (__m256i)index, 4);
#else
    int32_t words[LANES];
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++)
        memcpy(&words[lane], (const int32_t *)table + index[lane], sizeof *words);
    return (ints){words[0], words[1], words[2], words[3]};
#endif
}

/* A gather from a table of eight. */
INLINE floats pick(const float table[8], ints index)
{
#if LANES == 16
    return _mm512_permutexvar_ps((__m512i)index, _mm512_castps256_ps512(_mm256_loadu_ps(table)));
#elif LANES == 8
    return _mm256_permutevar8x32_ps(load_floats(table), (__m256i)index);
#else
    return (floats)gather(table, index);
#endif
}

/* Appends the lanes whose bit is set and returns the new end; a whole vector may be written.
 * `packing` is the canvas's table. */
INLINE uint32_t *append(uint32_t *end, ints values, unsigned bits, const uint64_t packing[256])
{
#if LANES == 16
    (void)packing;
    store_ints(end, (ints)_mm512_maskz_compress_epi32((__mmask16)bits, (__m512i)values));
    return end + __builtin_popcount(bits);
#elif LANES == 8
    __m256i order = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&packing[bits]));
    store_ints(end, (ints)_mm256_permutevar8x32_epi32((__m256i)values, order));
    return end + __builtin_popcount(bits);
#else
    (void)packing;
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++) {
        *end = (uint32_t)values[lane];
        end += bits >> lane & 1;
    }
    return end;
#endif
}

/* Each four lanes are a row of their own, `stride` words after the last. */
INLINE ints load_rows(const uint32_t *from, int stride)
{
#if LANES == 16
    __m256i upper = _mm256_loadu2_m128i((const void *)(from + stride), (const void *)from);
    __m256i lower =
        _mm256_loadu2_m128i((const void *)(from + 3 * stride), (const void *)(from + 2 * stride));
    return (ints)_mm512_inserti64x4(_mm512_castsi256_si512(upper), lower, 1);
#elif LANES == 8
    return (ints)_mm256_loadu2_m128i((const void *)(from + stride), (const void *)from);
#else
    (void)stride;
    return load_ints(from);
#endif
}

INLINE void store_rows(uint32_t *to, int stride, ints value)
{
#if LANES == 16
    _mm256_storeu2_m128i((void *)(to + stride), (void *)to, _mm512_castsi512_si256((__m512i)value));
    _mm256_storeu2_m128i((void *)(to + 3 * stride), (void *)(to + 2 * stride),
                         _mm512_extracti64x4_epi64((__m512i)value, 1));
#elif LANES == 8
    _mm256_storeu2_m128i((void *)(to + stride), (void *)to, (__m256i)value);
#else
    (void)stride;
    store_ints(to, value);
#endif
}

/* Stores each lane four times over. */
INLINE void store_fourfold(uint32_t *to, ints value)
{
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++) {
        four_words run = (uint32_t)value[lane] - (four_words){0};
        memcpy(to + 4 * lane, &run, sizeof run);
    }
}

#endif
