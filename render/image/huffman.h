/* Deflate's prefix codes, and the bits that they are written as. For render/image/ alone. */
#ifndef VX_IMAGE_HUFFMAN_H
#define VX_IMAGE_HUFFMAN_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { VX_MOST_SYMBOLS = 286 };

/* The lowest bit goes first. */
typedef struct vx_code {
    uint32_t bits, length;
} vx_code;

/* A complete code of at most `longest` bits for each of at least two symbols, even for one whose
 * count is 0. */
void vx_huffman_codes(const uint32_t *counts, size_t symbols, unsigned longest, vx_code *codes);

/* Up to 56 bits may be put between two flushes. A flush writes 8 bytes past those that count. */
typedef struct vx_bit_writer {
    uint8_t *next;
    uint64_t pending;
    uint32_t count;
} vx_bit_writer;

static inline void vx_bits_put(vx_bit_writer *writer, vx_code code)
{
    writer->pending |= (uint64_t)code.bits << writer->count;
    writer->count += code.length;
}

static inline void vx_bits_flush(vx_bit_writer *writer)
{
    memcpy(writer->next, &writer->pending, sizeof writer->pending);
    writer->next += writer->count / 8;
    writer->pending >>= writer->count & 56;
    writer->count %= 8;
}

#endif
