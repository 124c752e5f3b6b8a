#include "render/paint/text.h"

#include "render/base/font.h"
#include "render/math3d/vector.h"

enum { TAB_COLUMNS = 4, UNKNOWN = 0xfffd };

typedef struct cursor {
    const uint8_t *next;
    size_t column, line; /* of the next character */
} cursor;

/* Decodes one character. No character with a glyph takes more than two bytes, so a longer or broken
 * sequence becomes UNKNOWN. */
static uint32_t read_code(cursor *at)
{
    uint32_t first = *at->next++;
    if (first < 0x80)
        return first;
    const uint8_t *tail = at->next;
    int tail_size = first >= 0xf0 ? 3 : first >= 0xe0 ? 2 : first >= 0xc0;
    while (at->next - tail < tail_size && (*at->next & 0xc0) == 0x80)
        at->next++;
    bool of_two_bytes = first >= 0xc2 && first < 0xe0 && at->next > tail;
    return of_two_bytes ? (first & 0x1f) << 6 | (*tail & 0x3fu) : UNKNOWN;
}

/* Joins a letter with a combining accent that follows it, which is how macOS writes them. */
static uint32_t with_accent(cursor *at, uint32_t letter)
{
    cursor ahead = *at;
    uint32_t composed = vx_font_compose(letter, read_code(&ahead));
    if (!composed)
        return letter;
    *at = ahead;
    return composed;
}

/* Returns the next printed character and moves past it, or returns 0 at the end. */
static uint32_t advance(cursor *at)
{
    while (*at->next) {
        uint32_t code = read_code(at);
        if (code == '\n') {
            at->column = 0;
            at->line++;
        } else if (code == '\t') {
            at->column += TAB_COLUMNS - at->column % TAB_COLUMNS;
        } else if (code != '\r' || *at->next != '\n') {
            at->column++;
            return with_accent(at, code);
        }
    }
    return 0;
}

vx_brush_rect vx_text_room(const char *text, unsigned scale)
{
    vx_brush_rect room = {0};
    for (cursor at = {.next = (const uint8_t *)text}; advance(&at);) {
        room.width = vx_max(room.width, (double)at.column * VX_GLYPH_WIDTH * scale);
        room.height = (double)(at.line + 1) * VX_GLYPH_HEIGHT * scale;
    }
    return room;
}

static void paint_glyph(const vx_image *image, double x, double y, uint32_t code, double dot,
                        vx_color color)
{
    if (x >= image->width || y >= image->height || x + VX_GLYPH_WIDTH * dot <= 0 ||
        y + VX_GLYPH_HEIGHT * dot <= 0)
        return;
    vx_glyph glyph = vx_font_glyph(code);
    for (int row = 0; row < VX_GLYPH_HEIGHT; row++)
        for (int column = 0; column < VX_GLYPH_WIDTH; column++)
            if (glyph.rows[row] >> column & 1)
                vx_paint_rect(image, (vx_brush_rect){x + column * dot, y + row * dot, dot, dot},
                              color);
}

vx_status vx_paint_text(vx_context *context, const vx_image *image, double x, double y,
                        const char *text, unsigned scale, vx_color color)
{
    cursor at = {.next = (const uint8_t *)text};
    for (size_t count = 1;; count++) {
        uint32_t code = advance(&at);
        if (!code)
            return VX_OK;
        paint_glyph(image, x + (double)(at.column - 1) * VX_GLYPH_WIDTH * scale,
                    y + (double)at.line * VX_GLYPH_HEIGHT * scale, code, scale, color);
        if (count % 1024 == 0)
            VX_TRY(vx_poll(context));
    }
}
