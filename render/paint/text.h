/* Lines of UTF-8 in the built-in font, `scale` pixels a dot. For render/paint/ alone. */
#ifndef VX_PAINT_TEXT_H
#define VX_PAINT_TEXT_H

#include "render/base/context.h"
#include "render/paint/brush.h"

/* The room that the text takes, with its corner at the origin. */
vx_brush_rect vx_text_room(const char *text, unsigned scale);

/* (x, y) is the top left corner. Fails only when vx_poll does. */
vx_status vx_paint_text(vx_context *context, const vx_image *image, double x, double y,
                        const char *text, unsigned scale, vx_color color);

#endif
