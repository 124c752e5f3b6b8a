/* Images in memory, with the top row first and no gap between rows. The structs own nothing:
 * whoever allocated the pixels frees them with vx_free. */
#ifndef VX_IMAGE_IMAGE_H
#define VX_IMAGE_IMAGE_H

#include <stdint.h>

#include "render/base/color.h"

typedef struct vx_image {
    uint32_t width, height;
    vx_color *pixels;
} vx_image;

/* An image of floats: one for each pixel of depth, or three for normals. The background is 0. */
typedef struct vx_float_image {
    uint32_t width, height;
    const float *values;
} vx_float_image;

/* A PNG's text chunk: a key of up to 79 characters, and a value, both in ASCII. */
typedef struct vx_png_text {
    const char *key, *value;
} vx_png_text;

#endif
