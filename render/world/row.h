/* Vector operations on sixteen bytes, which is one row of a chunk. Packing and unpacking chunks use
 * them. They need only SSE2 or NEON. */
#ifndef VX_WORLD_ROW_H
#define VX_WORLD_ROW_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __x86_64__
#include <tmmintrin.h>
#endif

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "packed cells are little-endian");

typedef uint8_t vx_row __attribute__((vector_size(16)));
typedef uint16_t vx_row_pairs __attribute__((vector_size(16)));
typedef uint64_t vx_row_halves __attribute__((vector_size(16)));

#ifdef __clang__
#define VX_ROW_PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define VX_ROW_PICK(a, b, ...) __builtin_shuffle(a, b, (vx_row){__VA_ARGS__})
#endif

/* Loads row `index` of an array, which need not be aligned. */
static inline vx_row vx_row_load(const void *rows, size_t index)
{
    vx_row row;
    memcpy(&row, (const uint8_t *)rows + index * sizeof row, sizeof row);
    return row;
}

static inline void vx_row_store(void *rows, size_t index, vx_row row)
{
    memcpy((uint8_t *)rows + index * sizeof row, &row, sizeof row);
}

static inline vx_row vx_row_of(unsigned byte)
{
    return (vx_row){0} + (uint8_t)byte;
}

static inline bool vx_row_any(vx_row row)
{
    vx_row_halves halves = (vx_row_halves)row;
    return (halves[0] | halves[1]) != 0;
}

/* Returns a bit for each byte of a comparison's result. */
static inline uint16_t vx_row_bits(vx_row matches)
{
#ifdef __x86_64__
    return (uint16_t)_mm_movemask_epi8((__m128i)matches);
#else
    vx_row_halves bits = ((vx_row_halves)matches & 0x8040201008040201u) * 0x0101010101010101u >> 56;
    return (uint16_t)(bits[0] | bits[1] << 8);
#endif
}

/* Uses each byte of `places`, which must be below 16, to pick a byte of `table`. A few x86
 * processors lack this instruction, so mark the caller with VX_LOOKS_UP and check VX_CAN_LOOK_UP
 * first. */
#ifdef __x86_64__
#define VX_LOOKS_UP __attribute__((target("ssse3")))
#define VX_CAN_LOOK_UP __builtin_cpu_supports("ssse3")

static inline VX_LOOKS_UP vx_row vx_row_look_up(vx_row table, vx_row places)
{
    return (vx_row)_mm_shuffle_epi8((__m128i)table, (__m128i)places);
}
#else
#define VX_LOOKS_UP
#define VX_CAN_LOOK_UP true

static inline vx_row vx_row_look_up(vx_row table, vx_row places)
{
#ifdef __clang__
    for (size_t lane = 0; lane < sizeof places; lane++)
        places[lane] = table[places[lane] % sizeof table];
    return places;
#else
    return __builtin_shuffle(table, places);
#endif
}
#endif

enum { VX_LONGEST_LOOK_UP = 2 * sizeof(vx_row) };

/* Does the same in a table of two rows, for places below 32. */
static inline VX_LOOKS_UP vx_row vx_row_look_up_long(const vx_row table[2], vx_row places)
{
    const vx_row within = places & 15, is_low = (vx_row)(places == within);
    return (vx_row_look_up(table[0], within) & is_low) |
           (vx_row_look_up(table[1], within) & ~is_low);
}

/* These interleave the bytes of the first halves of two rows, and of their second halves. */
static inline vx_row vx_row_zip_low(vx_row a, vx_row b)
{
    return VX_ROW_PICK(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

static inline vx_row vx_row_zip_high(vx_row a, vx_row b)
{
    return VX_ROW_PICK(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/* Returns the low byte of every pair of `a`, followed by those of `b`. */
static inline vx_row vx_row_narrow(vx_row a, vx_row b)
{
    return VX_ROW_PICK(a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
}

#endif
