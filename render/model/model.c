#include "render/model/model.h"

#include <string.h>

#include "render/base/shared.h"
#include "render/world/pattern.h"

static void release_flipbook(void *object)
{
    vx_flipbook *flipbook = object;
    for (size_t i = 0; i < flipbook->count; i++)
        vx_drop(flipbook->frames[i].picture);
}

vx_flipbook *vx_flipbook_new(vx_context *context, size_t count)
{
    vx_flipbook *flipbook =
        vx_new(context, sizeof *flipbook + count * sizeof *flipbook->frames, release_flipbook);
    if (flipbook)
        flipbook->count = count;
    return flipbook;
}

static const vx_texture *frame_at(const vx_flipbook *flipbook, int64_t ticks)
{
    int64_t period = flipbook->frames[flipbook->count - 1].end;
    int64_t time = (ticks % period + period) % period;
    const struct vx_flipbook_frame *frame = flipbook->frames;
    while (frame->end <= time)
        frame++;
    return frame->picture;
}

vx_paint vx_paint_of(const vx_material *material, vx_side side)
{
    return (vx_paint){.surface = material->surfaces[side],
                      .opacity = material->opacity,
                      .emissive = material->emissive,
                      .translucent = material->opacity < 1,
                      .drifts = material->animated};
}

size_t vx_paint_side(const vx_paint *paint)
{
    if (paint->surface.picture)
        return paint->surface.picture->side;
    return paint->surface.pattern == VX_PATTERN_PLAIN ? 1 : VX_PATTERN_SIDE;
}

static uint8_t times(unsigned level, unsigned factor)
{
    return (uint8_t)((level * factor + 127) / 255);
}

void vx_paint_texels(const vx_paint *paint, int64_t ticks, vx_color *texels)
{
    const vx_surface *surface = &paint->surface;
    const size_t side = vx_paint_side(paint);
    const unsigned opacity = (unsigned)(paint->opacity * 255 + 0.5f);
    const vx_texture *picture =
        paint->flipbook ? frame_at(paint->flipbook, ticks) : surface->picture;
    if (picture)
        memcpy(texels, picture->texels, side * side * sizeof *texels);
    else if (side > 1)
        vx_pattern_paint(surface, texels);
    else
        *texels = (vx_color){surface->color.r, surface->color.g, surface->color.b, 0};

    const vx_color tint = paint->tint;
    for (vx_color *texel = texels; texel < texels + side * side; texel++) {
        unsigned alpha = texel->a;
        if (!picture)
            texel->a = (uint8_t)(opacity + (255 - opacity) * alpha / 255);
        else
            texel->a = (uint8_t)(alpha > VX_HOLE_ALPHA ? opacity * alpha / 255 : 0);
        if (tint.a)
            *texel = (vx_color){times(texel->r, tint.r), times(texel->g, tint.g),
                                times(texel->b, tint.b), texel->a};
    }
}
