/* Builds the Huffman codes for deflate.c, and writes them as a stream of bits. For render/image/
 * alone. */
#ifndef VX_IMAGE_HUFFMAN_H
#define VX_IMAGE_HUFFMAN_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { VX_MOST_SYMBOLS = 286 };

/* A string of bits, of which the lowest is written first. */
typedef struct vx_code {
    uint32_t bits, length;
} vx_code;

/* Gives every symbol a code of at most `longest` bits, even if its count is 0. There must be at
 * least two symbols. */
void vx_huffman_codes(const uint32_t *counts, size_t symbols, unsigned longest, vx_code *codes);

/* Up to 56 bits may be put between two flushes. A flush may write 8 bytes past the end of the
 * data. */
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
