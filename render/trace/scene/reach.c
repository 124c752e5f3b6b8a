/* The cells of a class are a set of bits. Eroding it n times leaves those whose reach is n or more.
 * What lies beyond the node does not matter, because a step never leaves it. */
#include "render/trace/scene/reach.h"

enum { WORDS = VX_CHUNK_CELLS / 64, WORDS_A_LAYER = WORDS / VX_CHUNK_SIDE };

#define LOW_BITS 0x0101010101010101u
#define FIRST_COLUMN 0x0001000100010001u
#define LAST_COLUMN 0x8000800080008000u

/* This holds the cells that are not of the class, so eroding is growing it. */
typedef struct obstacles {
    uint64_t words[WORDS];
} obstacles;

static obstacles obstacles_of(const uint8_t *bytes, vx_cell_class class)
{
    obstacles found = {0};
    for (size_t i = 0; i < VX_CHUNK_CELLS / 8; i++) {
        uint64_t eight;
        memcpy(&eight, bytes + 8 * i, sizeof eight);
        uint64_t other = eight >> VX_CLASS_SHIFT ^ LOW_BITS * class;
        /* The product gathers the lowest bit of each byte in its top byte. */
        found.words[i / 8] |=
            ((other | other >> 1) & LOW_BITS) * 0x0102040810204080u >> 56 << i % 8 * 8;
    }
    return found;
}

/* Grows the set by a cell to all sides, and by a layer against the ray's way up or down. Returns
 * false if it holds every cell now. */
static bool grow(obstacles *set, bool upward)
{
    uint64_t before[WORDS_A_LAYER] = {0}, full = UINT64_MAX;
    for (size_t step = 0; step < VX_CHUNK_SIDE; step++) {
        uint64_t *layer = set->words + (upward ? VX_CHUNK_SIDE - 1 - step : step) * WORDS_A_LAYER;
        uint64_t wide[WORDS_A_LAYER + 2] = {0};
        for (size_t i = 0; i < WORDS_A_LAYER; i++) {
            uint64_t word = layer[i] | before[i];
            before[i] = layer[i];
            wide[i + 1] = word | (word << 1 & ~FIRST_COLUMN) | (word >> 1 & ~LAST_COLUMN);
        }
        for (size_t i = 0; i < WORDS_A_LAYER; i++) {
            layer[i] = wide[i + 1] | wide[i + 1] << 16 | wide[i + 1] >> 16 | wide[i] >> 48 |
                       wide[i + 2] << 48;
            full &= layer[i];
        }
    }
    return full != UINT64_MAX;
}

/* Sets three planes of bits to the reach of each cell, in binary. */
static void count_reaches(obstacles set, bool upward, uint64_t planes[VX_REACH_BITS][WORDS])
{
    for (unsigned steps = 1; steps < VX_CHUNK_SIDE && grow(&set, upward); steps++) {
        if (steps >= VX_WHOLE_REACH && steps < VX_CHUNK_SIDE - 1)
            continue;
        /* The cells that are left all have the reach before this one, so these bits flip. */
        unsigned reach = steps < VX_WHOLE_REACH ? steps : VX_WHOLE_REACH;
        for (unsigned bit = 0; bit < VX_REACH_BITS && (reach ^ (reach - 1)) >> bit & 1; bit++)
            for (size_t i = 0; i < WORDS; i++)
                planes[bit][i] ^= ~set.words[i];
    }
}

/* Moves each of eight bits to the lowest bit of a byte. */
static uint64_t spread(uint64_t bits)
{
    return (((bits * LOW_BITS & 0x8040201008040201u) + 0x7f * LOW_BITS) >> 7) & LOW_BITS;
}

void vx_add_reaches(uint8_t bytes[VX_CHUNK_CELLS])
{
    uint64_t planes[2][VX_REACH_BITS][WORDS] = {0};
    for (vx_cell_class class = VX_AIR_CELL; class <= VX_WATER_CELL; class ++) {
        obstacles set = obstacles_of(bytes, class);
        count_reaches(set, false, planes[0]);
        count_reaches(set, true, planes[1]);
    }
    for (unsigned bit = 0; bit < 2 * VX_REACH_BITS; bit++) {
        for (size_t word = 0; word < WORDS; word++) {
            uint8_t *at = bytes + 64 * word;
            for (uint64_t left = planes[bit / VX_REACH_BITS][bit % VX_REACH_BITS][word]; left;
                 left >>= 8, at += 8) {
                uint64_t eight;
                memcpy(&eight, at, sizeof eight);
                eight |= spread(left & 255) << bit;
                memcpy(at, &eight, sizeof eight);
            }
        }
    }
}
