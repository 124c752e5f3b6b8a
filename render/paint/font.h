/* The built-in bitmap font, of fixed width. Plain values. */
#ifndef VX_PAINT_FONT_H
#define VX_PAINT_FONT_H

#include <stdint.h>

/* In dots, with the gap to the next character and the room for accents and descenders. */
enum { VX_GLYPH_WIDTH = 6, VX_GLYPH_HEIGHT = 12 };

typedef struct vx_glyph {
    uint8_t rows[VX_GLYPH_HEIGHT]; /* from the top; bit 0 is the leftmost dot */
} vx_glyph;

/* Of a Unicode code point: a box for any but Latin-1's printable ones. */
vx_glyph vx_font_glyph(uint32_t code);

/* The letter of Latin-1 that a plain one and a combining accent make, or else 0. */
uint32_t vx_font_compose(uint32_t letter, uint32_t accent);

#endif
