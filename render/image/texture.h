/* A user's PNG as a material's texture. It fails as vx_png_decode does. */
#ifndef VX_IMAGE_TEXTURE_H
#define VX_IMAGE_TEXTURE_H

#include "render/base/buffer.h"
#include "render/world/texture.h"

/* The picture, stretched or shrunk to a texture's square. The caller drops it. */
vx_status vx_texture_decode(vx_context *context, vx_bytes file, vx_texture **texture);

#endif
