/* Blends rectangles, lines and pictures onto an image, for the overlay and for rain. A shape covers
 * each pixel whose centre it contains exactly once. Parts outside the image cost nothing. For
 * render/paint/ alone. */
#ifndef VX_PAINT_BRUSH_H
#define VX_PAINT_BRUSH_H

#include "render/image/image.h"

typedef struct vx_brush_rect {
    double x, y, width, height;
} vx_brush_rect;

void vx_paint_rect(const vx_image *image, vx_brush_rect rect, vx_color color);
/* Paints a band of `thickness` just inside the rectangle. */
void vx_paint_border(const vx_image *image, vx_brush_rect rect, double thickness, vx_color color);
/* Paints a line from the centre of one pixel to the centre of another. */
void vx_paint_line(const vx_image *image, const double from[2], const double to[2], double width,
                   vx_color color);
/* Stretches a picture over the rectangle without smoothing, and multiplies it by `tint`. */
void vx_paint_picture(const vx_image *image, vx_brush_rect rect, const vx_image *picture,
                      vx_color tint);

#endif
