/* The two colour types: 8-bit sRGB for storing pixels, and linear floats for computing light. */
#ifndef VX_BASE_COLOR_H
#define VX_BASE_COLOR_H

#include <stdint.h>

/* An sRGB colour with straight (not premultiplied) alpha, laid out as a pixel's bytes are. */
typedef struct vx_color {
    uint8_t r, g, b, a;
} vx_color;

/* A colour in linear light. 1 is white, and brighter values are allowed. */
typedef struct vx_rgb {
    float r, g, b;
} vx_rgb;

/* An initialiser for the opaque colour 0xRRGGBB. */
#define VX_HEX(rgb)                                                        \
    {                                                                      \
        (uint8_t)((rgb) >> 16), (uint8_t)((rgb) >> 8), (uint8_t)(rgb), 255 \
    }

vx_rgb vx_color_to_linear(vx_color color);
/* Clamps the light and returns it as an opaque colour. It undoes vx_color_to_linear exactly. */
vx_color vx_color_from_linear(vx_rgb light);

#endif
