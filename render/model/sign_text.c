/* Each run of dots is a quad of its own, so a text needs no texture. */
#include "render/model/sign_text.h"

#include <stdlib.h>
#include <string.h>

#include "render/base/font.h"
#include "render/base/word_list.h"
#include "render/model/states/dyes.h"
#include "render/model/states/java_block.h"
#include "render/model/states/mounting.h"
#include "render/model/states/state.h"

enum { LINES = 4, LINE_HEIGHT = 11, MOST_LETTERS = 30 };

/* Where the text lies on a sign that faces north, in sixteenths. */
typedef struct board {
    const char *names;
    vx_mounting mounting;
    float middle, front, back, width, dot;
} board;

static const board boards[] = {
    {"*_wall_hanging_sign", VX_FACES_NORTH, 5, 6.9f, 9.1f, 13, 0.21f},
    {"*_hanging_sign", VX_ROTATED, 5, 6.9f, 9.1f, 13, 0.21f},
    {"*_wall_sign", VX_FACES_NORTH, 8.2f, 14.2f, 0, 15, 0.167f},
    {"*_sign", VX_ROTATED, 13.3f, 7.2f, 8.8f, 15, 0.167f},
};

typedef struct pen {
    vx_model_builder *builder;
    uint16_t paint;
    bool back;
    float plane, left, top, dot_width, dot_height; /* `left` is as the reader sees it */
} pen;

static void add_dots(const pen *at, int column, int row, int columns, int rows)
{
    vx_model_quad quad = {.paint = at->paint, .cull = VX_NEVER_CULLED};
    for (int corner = 0; corner < 4; corner++) {
        float across = at->left + (float)(column + (corner >= 2) * columns) * at->dot_width;
        float down = (float)(row + (corner == 1 || corner == 2) * rows) * at->dot_height;
        quad.corners[corner][0] = (at->back ? across : 16 - across) / 16;
        quad.corners[corner][1] = (at->top - down) / 16;
        quad.corners[corner][2] = at->plane / 16;
    }
    vx_model_add_quad(at->builder, quad);
}

static void add_glyph(const pen *at, vx_glyph glyph)
{
    for (int row = 0; row < VX_GLYPH_HEIGHT; row++)
        while (glyph.rows[row]) {
            const int first = __builtin_ctz(glyph.rows[row]);
            const int columns = __builtin_ctz(~((unsigned)glyph.rows[row] >> first));
            const unsigned run = ((1u << columns) - 1) << first;
            int end = row;
            for (; end < VX_GLYPH_HEIGHT && (glyph.rows[end] & run) == run; end++)
                glyph.rows[end] &= (uint8_t)~run;
            add_dots(at, first, row, columns, end - row);
        }
}

/* Reads one line's Latin-1 letters, of which "%XX" is an escape. Returns where the next starts. */
static const char *read_line(const char *text, uint8_t letters[MOST_LETTERS], size_t *count)
{
    for (*count = 0; *text && !strchr("|,", *text); text++) {
        uint8_t letter = (uint8_t)*text;
        if (letter == '%' && text[1] && text[2]) {
            letter = (uint8_t)strtoul((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        }
        if (*count < MOST_LETTERS)
            letters[(*count)++] = letter;
    }
    return text + (*text == '|');
}

static void add_side(vx_model_builder *builder, const board *sign, const char *state, bool back)
{
    const char *text = vx_state_value(state, back ? "back_text" : "text");
    const char *dye = vx_state_value(state, back ? "back_ink" : "ink");
    if (!text)
        return;
    const vx_paint ink = {.surface.color = dye ? vx_dye_color(dye) : (vx_color){0, 0, 0, 255},
                          .opacity = 1};
    pen at = {builder, (uint16_t)vx_model_add_paint(builder, &ink), back,
              back ? sign->back : sign->front, .dot_height = sign->dot};
    for (int line = 0; line < LINES; line++) {
        uint8_t letters[MOST_LETTERS];
        size_t count;
        text = read_line(text, letters, &count);
        /* The game's letters are narrower than these, so a long line is squeezed. */
        const float dots = (float)(count * VX_GLYPH_WIDTH);
        at.dot_width = dots * sign->dot > sign->width ? sign->width / dots : sign->dot;
        at.top = sign->middle + (float)((LINES - 2 * line) * LINE_HEIGHT + 3) * sign->dot / 2;
        for (size_t i = 0; i < count; i++) {
            at.left = 8 + ((float)(i * VX_GLYPH_WIDTH) - dots / 2) * at.dot_width;
            add_glyph(&at, vx_font_glyph(letters[i]));
        }
    }
}

void vx_add_sign_text(vx_model_builder *builder, const vx_material *material)
{
    if (!material->block.state || !strstr(material->block.state, "text=") ||
        material->block.overrides & VX_OVERRIDES_SHAPE)
        return;
    vx_java_block java;
    vx_java_block_of(material, 0, &java);
    for (const board *sign = boards; sign < boards + VX_COUNT(boards); sign++)
        if (vx_name_matches(java.name, sign->names)) {
            builder->placement = VX_UNPLACED;
            builder->placement.last_turns = material->block.turns;
            vx_mount(&builder->placement, sign->mounting, java.state);
            add_side(builder, sign, java.state, false);
            if (sign->back > 0)
                add_side(builder, sign, java.state, true);
            return;
        }
}
