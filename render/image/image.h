/* Rectangles of pixels in memory, top row first, with no gap between rows. Plain values: whoever
 * allocated the pixels frees them, with vx_free. */
#ifndef VX_IMAGE_IMAGE_H
#define VX_IMAGE_IMAGE_H

#include <stdint.h>

#include "render/base/color.h"

typedef struct vx_image {
    uint32_t width, height;
    vx_color *pixels;
} vx_image;

/* Floats: one a pixel for depth, three for normals; 0 where nothing was hit. */
typedef struct vx_float_image {
    uint32_t width, height;
    const float *values;
} vx_float_image;

#endif
