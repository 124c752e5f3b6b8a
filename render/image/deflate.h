/* Deflate for pictures of voxels, which have few colours and keep coming back to them. It takes a
 * line as runs of equal pixels. A run's first pixel refers to the last of its colour, or is spelled
 * out, and the others repeat it. Nothing else is searched for, which makes it several times as fast
 * as libdeflate at its fastest (docs/speed.md). For render/image/ alone. */
#ifndef VX_IMAGE_DEFLATE_H
#define VX_IMAGE_DEFLATE_H

#include <stdbool.h>

#include "render/image/huffman.h"

enum {
    VX_DEFLATE_WINDOW = 8192,  /* from farther back, a word is hardly shorter than spelled out */
    VX_DEFLATE_DISTANCES = 26, /* the symbols for that window */
    VX_DEFLATE_LONGEST_COPY = 258,
    VX_DEFLATE_RECENT_BITS = 12,
    VX_DEFLATE_HEADER_ROOM = 320,
};

/* A filter's number, then `size` bytes. They lie in words of four, of which only `word_size`, 3 or
 * 4, count. With 4, the last word may be a part of one. */
typedef struct vx_deflate_line {
    uint8_t filter;
    const uint8_t *words;
    size_t size;
} vx_deflate_line;

/* Where each colour was last: the word above the position. */
typedef struct vx_deflate_history {
    uint64_t recent[1 << VX_DEFLATE_RECENT_BITS];
    size_t position;
} vx_deflate_history;

/* How often each symbol would be written for some of a picture's lines. */
typedef struct vx_deflate_census {
    vx_deflate_history history;
    size_t word_size;
    uint32_t bytes[256], copies[VX_DEFLATE_LONGEST_COPY + 1], distances[VX_DEFLATE_DISTANCES];
} vx_deflate_census;

/* Can write any line, and is shortest for those like the census's. Threads may share it. */
typedef struct vx_deflate_codes {
    size_t word_size;
    vx_code symbols[VX_MOST_SYMBOLS];
    vx_code repeats[VX_DEFLATE_LONGEST_COPY + 1]; /* of the word before, by their bytes */
    vx_code recalls[VX_DEFLATE_WINDOW];           /* of one word, by its distance less one */
    uint8_t header[VX_DEFLATE_HEADER_ROOM];       /* of a block */
    size_t header_bits;
} vx_deflate_codes;

/* Lines that refer to nothing before them, and end on a byte's edge, so that such blocks can be
 * made apart and joined. It holds less than 2 GiB. */
typedef struct vx_deflate_block {
    vx_deflate_history history;
    const vx_deflate_codes *codes;
    vx_bit_writer writer;
} vx_deflate_block;

void vx_deflate_census_begin(vx_deflate_census *census, size_t word_size);
void vx_deflate_census_add(vx_deflate_census *census, vx_deflate_line line);
void vx_deflate_choose_codes(const vx_deflate_census *census, vx_deflate_codes *codes);

/* The most that a block writes for lines of `size` bytes in all, their filters' numbers included.
 */
size_t vx_deflate_room(size_t size);
void vx_deflate_begin(vx_deflate_block *block, const vx_deflate_codes *codes, uint8_t *out);
void vx_deflate_add(vx_deflate_block *block, vx_deflate_line line);
/* Gives the end of what was written. The `last` block ends the stream. */
uint8_t *vx_deflate_end(vx_deflate_block *block, bool last);

#endif
