/* Lays out and paints lines of UTF-8 text in the built-in font. Each dot of the font is `scale`
 * pixels wide. For render/paint/ alone. */
#ifndef VX_PAINT_TEXT_H
#define VX_PAINT_TEXT_H

#include "render/base/context.h"
#include "render/paint/brush.h"

/* Returns the rectangle that the text would cover if its corner were at the origin. */
vx_brush_rect vx_text_room(const char *text, unsigned scale);

/* Paints the text with its top left corner at (x, y). It fails only when vx_poll does. */
vx_status vx_paint_text(vx_context *context, const vx_image *image, double x, double y,
                        const char *text, unsigned scale, vx_color color);

#endif
