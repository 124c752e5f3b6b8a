#include "render/image/huffman.h"

#include <stdlib.h>

enum { SYMBOL_BITS = 9, LONGEST_IN_DEFLATE = 15 };

static int by_value(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Finds each leaf's depth in the Huffman tree. The leaves are sorted with the rarest first. Inner
 * nodes are made in order of weight too, so the lightest node is always at the head of one of two
 * lists. */
static void find_depths(const uint64_t *leaves, size_t count, uint64_t least, uint16_t *depths)
{
    uint64_t weights[2 * VX_MOST_SYMBOLS] = {0};
    uint16_t parents[2 * VX_MOST_SYMBOLS] = {0};
    for (size_t i = 0; i < count; i++)
        weights[i] = leaves[i] >> SYMBOL_BITS > least ? leaves[i] >> SYMBOL_BITS : least;
    size_t leaf = 0, inner = count, root = 2 * count - 2;
    for (size_t node = count; node <= root; node++) {
        for (int side = 0; side < 2; side++) {
            size_t child = leaf < count && (inner == node || weights[leaf] <= weights[inner])
                               ? leaf++
                               : inner++;
            weights[node] += weights[child];
            parents[child] = (uint16_t)node;
        }
    }
    depths[root] = 0;
    for (size_t node = root; node-- > 0;)
        depths[node] = depths[parents[node]] + 1;
}

/* Assigns canonical codes from their lengths. Deflate sends a code with its highest bit first. */
static void assign_bits(vx_code *codes, size_t symbols)
{
    uint32_t next[LONGEST_IN_DEFLATE + 2] = {0};
    for (size_t i = 0; i < symbols; i++)
        next[codes[i].length + 1] += 2;
    for (size_t length = 2; length <= LONGEST_IN_DEFLATE; length++)
        next[length] += 2 * next[length - 1];
    for (size_t i = 0; i < symbols; i++) {
        uint32_t number = next[codes[i].length]++;
        for (uint32_t bit = 0; bit < codes[i].length; bit++)
            codes[i].bits = codes[i].bits << 1 | (number >> bit & 1);
    }
}

void vx_huffman_codes(const uint32_t *counts, size_t symbols, unsigned longest, vx_code *codes)
{
    uint64_t leaves[VX_MOST_SYMBOLS] = {0}, total = 0;
    for (size_t i = 0; i < symbols; i++) {
        uint64_t weight = (uint64_t)counts[i] << longest; /* so that 0 can weigh less than 1 */
        leaves[i] = weight << SYMBOL_BITS | i;
        total += counts[i];
    }
    qsort(leaves, symbols, sizeof *leaves, by_value);

    /* The smallest weight is raised step by step, until the rarest symbol's code is short
     * enough. */
    uint16_t depths[2 * VX_MOST_SYMBOLS] = {0};
    uint64_t least = total + 1;
    do {
        find_depths(leaves, symbols, least, depths);
        least += least / 4 + 1;
    } while (depths[0] > longest);

    for (size_t i = 0; i < symbols; i++)
        codes[leaves[i] % (1 << SYMBOL_BITS)] = (vx_code){0, depths[i]};
    assign_bits(codes, symbols);
}
