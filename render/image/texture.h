/* Turns a user's PNG into a material's texture. */
#ifndef VX_IMAGE_TEXTURE_H
#define VX_IMAGE_TEXTURE_H

#include "render/image/decode.h"
#include "render/world/texture.h"

/* Decodes the PNG and scales it to a square whose side is a power of two. It fails as vx_png_decode
 * does. The caller drops the texture. */
vx_status vx_texture_decode(vx_context *context, vx_bytes file, vx_texture **texture);

/* A rectangle of a PNG's pixels, which must lie within it. */
typedef struct vx_png_area {
    uint32_t x, y, width, height;
} vx_png_area;

/* Does the same with a part of a decoded PNG. */
vx_status vx_texture_of_area(vx_context *context, const vx_png *png, vx_png_area area,
                             vx_texture **texture);

#endif
