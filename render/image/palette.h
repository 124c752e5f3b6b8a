/* Reduces a picture to a palette, for GIF. It cuts the colours' box where that lowers the error
 * most, in whole numbers, so every machine finds the same palette. */
#ifndef VX_IMAGE_PALETTE_H
#define VX_IMAGE_PALETTE_H

#include "render/base/context.h"
#include "render/image/image.h"

enum { VX_PALETTE_SIZE = 256, VX_PALETTE_TRANSPARENT = VX_PALETTE_SIZE - 1 };

/* Fills `colors`, and `indices` with one for each pixel. A pixel that is less than half opaque gets
 * VX_PALETTE_TRANSPARENT. */
vx_status vx_palette_reduce(vx_context *context, const vx_image *image,
                            vx_color colors[VX_PALETTE_SIZE], uint8_t *indices);

#endif
