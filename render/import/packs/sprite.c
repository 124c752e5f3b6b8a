#include "render/import/packs/sprite.h"

#include "render/base/cursor.h"
#include "render/base/shared.h"

enum { WIDTH_AT = 16, HEIGHT_AT = 20, HEADER_SIZE = 24, NEARLY_OPAQUE = 250 };

vx_status vx_sprite_decode(vx_context *context, vx_bytes file, vx_png *png)
{
    if (vx_is_png(file) && file.size >= HEADER_SIZE) {
        unsigned long long width = vx_load_number(file.data + WIDTH_AT, 4, true);
        unsigned long long height = vx_load_number(file.data + HEIGHT_AT, 4, true);
        if (width * height > VX_MAX_SPRITE_PIXELS)
            return vx_fail(context, VX_TOO_LARGE,
                           "it has %llu x %llu pixels, and the limit is 4096 x 4096 in all", width,
                           height);
    }
    return vx_png_decode(context, file, png);
}

static void release_sprite(void *object)
{
    vx_sprite *sprite = object;
    vx_drop(sprite->paint.surface.picture);
    vx_drop(sprite->paint.flipbook);
}

vx_sprite *vx_sprite_new(vx_context *context, const vx_texture *picture,
                         const vx_flipbook *flipbook)
{
    vx_sprite *sprite = vx_new(context, sizeof *sprite, release_sprite);
    if (!sprite) {
        vx_drop(picture);
        vx_drop(flipbook);
        return NULL;
    }
    size_t sums[3] = {0}, shown = 0, half_clear = 0;
    for (size_t i = 0; i < (size_t)picture->side * picture->side; i++) {
        const vx_color texel = picture->texels[i];
        if (texel.a <= VX_HOLE_ALPHA)
            continue;
        sums[0] += texel.r, sums[1] += texel.g, sums[2] += texel.b;
        shown++;
        half_clear += texel.a < NEARLY_OPAQUE;
    }
    shown += shown == 0;
    const vx_color mean = {(uint8_t)(sums[0] / shown), (uint8_t)(sums[1] / shown),
                           (uint8_t)(sums[2] / shown), 255};
    /* A few soft texels at the edges of a cut-out do not make it glass. */
    sprite->paint = (vx_paint){.surface = {.color = mean, .picture = picture},
                               .flipbook = flipbook,
                               .opacity = 1,
                               .translucent = half_clear * 4 > shown};
    sprite->width = sprite->height = picture->side;
    return sprite;
}
