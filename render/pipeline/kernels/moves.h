/* Words on their way between memory and lanes, other than in a straight row. */
#ifndef VX_PIPELINE_KERNELS_MOVES_H
#define VX_PIPELINE_KERNELS_MOVES_H

#include "render/pipeline/kernels/lanes.h"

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

/* Reads 32-bit words. It takes as long as some fifty other operations. */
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

/* A gather from a table of eight words. Only the lowest three bits of an index count. */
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

/* A gather from a table of 16 floats. */
INLINE floats pick_in_cell(const float table[16], ints index)
{
#if LANES == 16
    return _mm512_permutexvar_ps((__m512i)index, load_floats(table));
#elif LANES == 8
    return choose((mask)((uints)index << 28), pick_floats(table + 8, index),
                  pick_floats(table, index));
#else
    return (floats)gather(table, index);
#endif
}

/* A gather from a table of 32 words. */
INLINE ints pick_nearby(const uint32_t *table, ints index)
{
#if LANES == 16
    return (ints)_mm512_permutex2var_epi32((__m512i)load_ints(table), (__m512i)index,
                                           (__m512i)load_ints(table + 16));
#elif LANES == 8
    mask odd = (mask)((uints)index << 28), high = (mask)((uints)index << 27); /* signs suffice */
    return choose_ints(high, choose_ints(odd, pick(table + 24, index), pick(table + 16, index)),
                       choose_ints(odd, pick(table + 8, index), pick(table, index)));
#else
    return gather(table, index & 31);
#endif
}

/* A table of 256 words, in registers where there are enough. */
typedef struct held_table {
#if LANES == 16
    ints rows[16];
#else
    const void *words;
#endif
} held_table;

INLINE void hold(held_table *table, const void *words)
{
#if LANES == 16
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++)
        table->rows[i] = load_ints((const uint32_t *)words + LANES * i);
#else
    table->words = words;
#endif
}

INLINE ints pick_held(const held_table *table, ints index)
{
#if LANES == 16
    ints picked[8];
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        picked[i] = (ints)_mm512_permutex2var_epi32((__m512i)table->rows[2 * i], (__m512i)index,
                                                    (__m512i)table->rows[2 * i + 1]);
#pragma GCC unroll 7
    for (int i = 0; i < 7; i++) { /* a tournament, whose winners are entered again */
        int bit = i < 4 ? 32 : i < 6 ? 64 : 128, pair = 2 * i % 8;
        picked[i] = choose_ints(having(index, bit), picked[pair + 1], picked[pair]);
    }
    return picked[6];
#else
    return gather(table->words, index);
#endif
}

/* Leaves the other lanes as they are, though it may write them again. */
INLINE void store_only(mask lanes, void *to, ints value)
{
#if LANES == 16
    _mm512_mask_storeu_epi32(to, lanes, (__m512i)value);
#else
    store_ints(to, choose_ints(lanes, value, load_ints(to)));
#endif
}

/* Stores a whole aligned vector past the caches. Other threads see it after finish_streaming. */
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

/* The low and the high halves of a long word for each lane. */
INLINE void load_halved(const uint64_t *from, ints *low, ints *high)
{
#if LANES == 16
#define EVEN_LANES 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30
#define ODD_LANES 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31
#elif LANES == 8
#define EVEN_LANES 0, 2, 4, 6, 8, 10, 12, 14
#define ODD_LANES 1, 3, 5, 7, 9, 11, 13, 15
#else
#define EVEN_LANES 0, 2, 4, 6
#define ODD_LANES 1, 3, 5, 7
#endif
    ints first = load_ints(from), second = load_ints(from + LANES / 2);
    *low = __builtin_shufflevector(first, second, EVEN_LANES);
    *high = __builtin_shufflevector(first, second, ODD_LANES);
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
