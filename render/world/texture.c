#include "render/world/texture.h"

#include "render/world/pattern.h"

enum { SIDE = VX_PATTERN_SIDE, TEXELS = SIDE * SIDE };

/* Lightens or darkens a channel. Dark colours change a little more than in proportion, so that
 * black wool still shows its weave. */
static uint8_t shifted(int channel, int change)
{
    int value = channel + (channel * 7 / 8 + 16) * change / 256;
    return (uint8_t)(value < 0 ? 0 : value > 255 ? 255 : value);
}

/* Blue changes least, so that highlights turn warm and shade turns cool. */
static vx_color shaded(vx_color color, int change, uint8_t alpha)
{
    return (vx_color){shifted(color.r, change * 17 / 16), shifted(color.g, change),
                      shifted(color.b, change * 14 / 16), alpha};
}

void vx_texture_find_holes(vx_texture *texture)
{
    texture->has_holes = false;
    for (uint32_t i = 0; i < texture->side * texture->side; i++)
        texture->has_holes |= texture->texels[i].a <= VX_HOLE_ALPHA;
}

void vx_pattern_paint(const vx_surface *surface, vx_color texels[TEXELS])
{
    const vx_painter *painter = vx_painter_of(surface->pattern);
    vx_tone tones[TEXELS];
    int contrast = painter->contrast, body_steps = 0, body_texels = 0;
    for (int i = 0; i < TEXELS; i++) {
        tones[i] = painter->tone_at(i % SIDE, i / SIDE);
        tones[i].accent = tones[i].accent && surface->accent.a != 0;
        body_steps += tones[i].accent ? 0 : tones[i].steps;
        body_texels += !tones[i].accent;
    }
    int mean = body_texels ? body_steps * contrast / body_texels : 0;
    for (int i = 0; i < TEXELS; i++) {
        int change = tones[i].steps * contrast;
        texels[i] = tones[i].accent ? shaded(surface->accent, change, tones[i].alpha)
                                    : shaded(surface->color, change - mean, tones[i].alpha);
    }
}
