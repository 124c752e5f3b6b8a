/* A deflate encoder for pictures of voxels, which have few colours and use them again and again. It
 * reads a line as runs of equal pixels. A run's first pixel is a match with the last pixel of that
 * colour, or else literals, and the rest of the run repeats it. It searches for no other match,
 * which makes it several times as fast as libdeflate's fastest level (docs/speed.md). For
 * render/image/ alone. */
#ifndef VX_IMAGE_DEFLATE_H
#define VX_IMAGE_DEFLATE_H

#include <stdbool.h>

#include "render/image/huffman.h"

enum {
    VX_DEFLATE_WINDOW = 8192,  /* a match from farther back is hardly shorter than literals */
    VX_DEFLATE_DISTANCES = 26, /* the distance symbols that this window needs */
    VX_DEFLATE_LONGEST_COPY = 258,
    VX_DEFLATE_RECENT_BITS = 12,
    VX_DEFLATE_HEADER_ROOM = 320,
};

/* One line of a PNG: its filter type, followed by `size` bytes. In memory they lie in four-byte
 * words, of which the first `word_size` (3 or 4) count. With 4, the last word may be incomplete. */
typedef struct vx_deflate_line {
    uint8_t filter;
    const uint8_t *words;
    size_t size;
} vx_deflate_line;

/* A hash table of where each colour was last seen. An entry has the word in its high half and the
 * position in its low half. */
typedef struct vx_deflate_history {
    uint64_t recent[1 << VX_DEFLATE_RECENT_BITS];
    size_t position;
} vx_deflate_history;

/* A histogram of the symbols that a sample of a picture's lines would be written with. */
typedef struct vx_deflate_histogram {
    vx_deflate_history history;
    size_t word_size;
    uint32_t bytes[256], copies[VX_DEFLATE_LONGEST_COPY + 1], distances[VX_DEFLATE_DISTANCES];
} vx_deflate_histogram;

/* Huffman codes that can write any line, and are shortest for lines like the sample. Threads may
 * share them. */
typedef struct vx_deflate_codes {
    size_t word_size;
    vx_code symbols[VX_MOST_SYMBOLS];
    vx_code repeats[VX_DEFLATE_LONGEST_COPY + 1]; /* copies of the previous word, by length */
    vx_code recalls[VX_DEFLATE_WINDOW];           /* copies of one word, by distance minus 1 */
    uint8_t header[VX_DEFLATE_HEADER_ROOM];       /* the start of every block */
    size_t header_bits;
} vx_deflate_codes;

/* The state of writing one block, of less than 2 GiB. A block refers to nothing before it and ends
 * on a whole byte, so blocks can be compressed in parallel and concatenated. */
typedef struct vx_deflate_block {
    vx_deflate_history history;
    const vx_deflate_codes *codes;
    vx_bit_writer writer;
} vx_deflate_block;

void vx_deflate_histogram_begin(vx_deflate_histogram *histogram, size_t word_size);
void vx_deflate_histogram_add(vx_deflate_histogram *histogram, vx_deflate_line line);
void vx_deflate_choose_codes(const vx_deflate_histogram *histogram, vx_deflate_codes *codes);

/* Returns the most bytes that a block can take for lines of `size` bytes in all, including their
 * filter types. */
size_t vx_deflate_room(size_t size);
void vx_deflate_begin(vx_deflate_block *block, const vx_deflate_codes *codes, uint8_t *out);
void vx_deflate_add(vx_deflate_block *block, vx_deflate_line line);
/* Finishes a block and returns the end of what was written. The `last` block ends the stream. */
uint8_t *vx_deflate_end(vx_deflate_block *block, bool last);

#endif
