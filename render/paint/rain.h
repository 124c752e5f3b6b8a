/* Paints streaks of rain over a finished frame, as a 2D effect. */
#ifndef VX_PAINT_RAIN_H
#define VX_PAINT_RAIN_H

#include "render/image/image.h"
#include "render/scene/light.h"

/* Does nothing unless the light has rain. The streaks move with its ticks, and repeat after 100. */
void vx_rain_paint(const vx_image *image, const vx_light *light);

#endif
