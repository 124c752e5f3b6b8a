/* A sprite is one texture of a pack, ready to be a model's paint. It is reference-counted and
 * immutable. */
#ifndef VX_IMPORT_PACKS_SPRITE_H
#define VX_IMPORT_PACKS_SPRITE_H

#include "render/image/decode.h"
#include "render/model/model.h"

enum { VX_MAX_SPRITE_FILE = 32 << 20, VX_MAX_SPRITE_PIXELS = 4096 * 4096 };

typedef struct vx_sprite {
    vx_paint paint;         /* untinted, with its mean colour; it holds its picture and flipbook */
    uint32_t width, height; /* of one frame, in the file's pixels */
} vx_sprite;

/* Decodes a PNG, but refuses one of more than VX_MAX_SPRITE_PIXELS before that takes memory. */
vx_status vx_sprite_decode(vx_context *context, vx_bytes file, vx_png *png);

/* Returns a sprite that takes over the references to the picture and the flipbook, which may be
 * NULL. Without memory it drops them and returns NULL. It is translucent if much of the picture is
 * half clear. */
vx_sprite *vx_sprite_new(vx_context *context, const vx_texture *picture,
                         const vx_flipbook *flipbook);

#endif
