/* The built-in fixed-width bitmap font, which covers Latin-1. Overlays and signs are set in it. */
#ifndef VX_BASE_FONT_H
#define VX_BASE_FONT_H

#include <stdint.h>

/* A glyph's size in dots includes the gap to the next one, and room for accents and descenders. */
enum { VX_GLYPH_WIDTH = 6, VX_GLYPH_HEIGHT = 12 };

typedef struct vx_glyph {
    uint8_t rows[VX_GLYPH_HEIGHT]; /* from the top; bit 0 is the leftmost dot */
} vx_glyph;

/* Returns the glyph of a Unicode code point, or a box if it is not a printable Latin-1
 * character. */
vx_glyph vx_font_glyph(uint32_t code);

/* Returns the Latin-1 letter that a plain letter and a combining accent make, or 0 if there is
 * none. */
uint32_t vx_font_compose(uint32_t letter, uint32_t accent);

#endif
