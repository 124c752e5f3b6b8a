/* Vector loads and stores that are not plain and contiguous: widening, gathers, table lookups, and
 * masked, compacting and streaming stores. */
#ifndef VX_MATH3D_KERNELS_MOVES_H
#define VX_MATH3D_KERNELS_MOVES_H

#include "render/math3d/kernels/lanes.h"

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

/* Loads the 32-bit word at each index. It is slow: it takes as long as about fifty other
 * operations. */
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

/* Does the same for indices that lie in memory. With AVX2, eight loads are faster than a gather. */
INLINE ints gather_stored(const void *table, const void *indices)
{
#if LANES == 8
    __m256 words[LANES];
#pragma GCC unroll 8
    for (size_t lane = 0; lane < LANES; lane++) {
        int32_t index;
        float word;
        memcpy(&index, (const int32_t *)indices + lane, sizeof index);
        memcpy(&word, (const int32_t *)table + index, sizeof word);
        words[lane] = _mm256_set1_ps(word);
    }
    const __m256 low = _mm256_blend_ps(_mm256_blend_ps(words[0], words[1], 0xaa),
                                       _mm256_blend_ps(words[2], words[3], 0xaa), 0xcc);
    const __m256 high = _mm256_blend_ps(_mm256_blend_ps(words[4], words[5], 0xaa),
                                        _mm256_blend_ps(words[6], words[7], 0xaa), 0xcc);
    return (ints)_mm256_blend_ps(low, high, 0xf0);
#else
    return gather(table, load_ints(indices));
#endif
}

/* A fast gather from a table of eight words. Only the lowest three bits of an index count. */
INLINE ints pick(const void *table, ints index)
{
#if LANES == 16
    __m512i twice = _mm512_broadcast_i64x4(_mm256_loadu_si256(table));
    return (ints)_mm512_permutexvar_epi32((__m512i)index, twice);
#elif LANES == 8
    return (ints)_mm256_permutevar8x32_epi32(_mm256_loadu_si256(table), (__m256i)index);
#else
    return gather(table, index & 7);
#endif
}

INLINE floats pick_floats(const float table[8], ints index)
{
    return (floats)pick(table, index);
}

/* A fast gather from a table of 32 words. */
INLINE ints pick_nearby(const uint32_t *table, ints index)
{
#if LANES == 16
    return (ints)_mm512_permutex2var_epi32((__m512i)load_ints(table), (__m512i)index,
                                           (__m512i)load_ints(table + 16));
#elif LANES == 8
    /* only the sign bits count */
    mask odd = (mask)((uints)index << 28), high = (mask)((uints)index << 27);
    return choose_ints(high, choose_ints(odd, pick(table + 24, index), pick(table + 16, index)),
                       choose_ints(odd, pick(table + 8, index), pick(table, index)));
#else
    return gather(table, index & 31);
#endif
}

/* Stores some lanes. The others keep their values, though they may be written again. */
INLINE void store_only(mask lanes, void *to, ints value)
{
#if LANES == 16
    _mm512_mask_storeu_epi32(to, lanes, (__m512i)value);
#else
    store_ints(to, choose_ints(lanes, value, load_ints(to)));
#endif
}

/* Stores an aligned vector without caching it. Other threads see it after finish_streaming. */
INLINE void stream(uint32_t *to, ints value)
{
#if defined(X86)
    X86(stream_ps)((float *)to, (floats)value);
#else
    store_ints(to, value);
#endif
}

INLINE void finish_streaming(void)
{
#if defined(X86)
    _mm_sfence();
#endif
}

/* Appends the lanes whose bit is set, and returns the new end. It may write a whole vector.
 * `packing` is a table from vx_fill_packing. */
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

/* Loads rows of four words that lie `stride` words apart. */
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

/* Stores each lane four times over. */
INLINE void store_fourfold(uint32_t *to, ints value)
{
#pragma GCC unroll 4
    for (int first = 0; first < 4 * LANES; first += LANES) {
#if LANES == 16
        __m512i source = (__m512i)((lane_numbers() + first) >> 2);
        store_ints(to + first, (ints)_mm512_permutexvar_epi32(source, (__m512i)value));
#elif LANES == 8
        __m256i source = (__m256i)((lane_numbers() + first) >> 2);
        store_ints(to + first, (ints)_mm256_permutevar8x32_epi32((__m256i)value, source));
#else
        store_ints(to + first, all_ints(value[first / 4]));
#endif
    }
}

#endif
