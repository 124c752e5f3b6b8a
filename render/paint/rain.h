/* Streaks of rain, painted over a finished frame. */
#ifndef VX_PAINT_RAIN_H
#define VX_PAINT_RAIN_H

#include "render/image/image.h"
#include "render/scene/light.h"

/* Does nothing unless the light has rain. The streaks fall with its ticks, and repeat after 100. */
void vx_rain_paint(const vx_image *image, const vx_light *light);

#endif
