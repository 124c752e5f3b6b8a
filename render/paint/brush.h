/* Shapes blended onto an image. A shape covers the pixels whose centres it holds, each once, and
 * costs no more than its part inside the image. For render/paint/ alone. */
#ifndef VX_PAINT_BRUSH_H
#define VX_PAINT_BRUSH_H

#include "render/image/image.h"

typedef struct vx_brush_rect {
    double x, y, width, height;
} vx_brush_rect;

void vx_paint_rect(const vx_image *image, vx_brush_rect rect, vx_color color);
/* A band of `thickness` just inside the rectangle. */
void vx_paint_border(const vx_image *image, vx_brush_rect rect, double thickness, vx_color color);
/* From one pixel to another. */
void vx_paint_line(const vx_image *image, const double from[2], const double to[2], double width,
                   vx_color color);
/* Stretched to the rectangle without smoothing, and multiplied by `tint`. */
void vx_paint_picture(const vx_image *image, vx_brush_rect rect, const vx_image *picture,
                      vx_color tint);

#endif
