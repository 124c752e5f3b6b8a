/* Colours as they are stored and as they are lit. */
#ifndef VX_BASE_COLOR_H
#define VX_BASE_COLOR_H

#include <stdint.h>

/* sRGB with straight alpha, in the order of a pixel's bytes. */
typedef struct vx_color {
    uint8_t r, g, b, a;
} vx_color;

/* Linear light; 1 is white, and more is allowed. */
typedef struct vx_rgb {
    float r, g, b;
} vx_rgb;

/* An initialiser for the opaque colour 0xRRGGBB. */
#define VX_HEX(rgb)                                                        \
    {                                                                      \
        (uint8_t)((rgb) >> 16), (uint8_t)((rgb) >> 8), (uint8_t)(rgb), 255 \
    }

vx_rgb vx_color_to_linear(vx_color color);
/* Opaque, clamped, and the exact inverse of vx_color_to_linear. */
vx_color vx_color_from_linear(vx_rgb light);

#endif
