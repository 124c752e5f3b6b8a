/* Turns a user's PNG into a material's texture. */
#ifndef VX_IMAGE_TEXTURE_H
#define VX_IMAGE_TEXTURE_H

#include "render/base/buffer.h"
#include "render/world/texture.h"

/* Decodes the PNG and scales it to a square whose side is a power of two. It fails as vx_png_decode
 * does. The caller drops the texture. */
vx_status vx_texture_decode(vx_context *context, vx_bytes file, vx_texture **texture);

#endif
