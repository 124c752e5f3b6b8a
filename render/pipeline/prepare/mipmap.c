#include "render/pipeline/prepare/mipmap.h"

#include <assert.h>
#include <math.h>

/* Averages four texels, nearly as in linear light. With `holes`, those of alpha 0 do not count. */
static vx_color mean_of(const vx_color texels[4], bool holes)
{
    unsigned red = 0, green = 0, blue = 0, alpha = 0, count = 0;
    for (const vx_color *texel = texels; texel < texels + 4; texel++) {
        if (holes && texel->a == 0)
            continue;
        red += (unsigned)texel->r * texel->r;
        green += (unsigned)texel->g * texel->g;
        blue += (unsigned)texel->b * texel->b;
        alpha += texel->a;
        count++;
    }
    if (count == 0)
        return texels[0];
    return (vx_color){(uint8_t)(sqrtf((float)red / (float)count) + 0.5f),
                      (uint8_t)(sqrtf((float)green / (float)count) + 0.5f),
                      (uint8_t)(sqrtf((float)blue / (float)count) + 0.5f),
                      (uint8_t)((alpha + count / 2) / count)};
}

void vx_make_mipmap(vx_color *texels, size_t side, bool holes)
{
    if (side == 1)
        return;
    vx_color *smaller = texels - side * side * 3 / 4;
    for (size_t y = 0; y < side; y += 2)
        for (size_t x = 0; x < side; x += 2) {
            const vx_color *first = &texels[y * side + x];
            smaller[y / 2 * (side / 2) + x / 2] =
                mean_of((vx_color[]){first[0], first[1], first[side], first[side + 1]}, holes);
        }
    vx_make_mipmap(smaller, side / 2, holes);
    for (size_t y = 0; holes && y < side; y++)
        for (size_t x = 0; x < side; x++)
            if (texels[y * side + x].a == 0)
                texels[y * side + x] = smaller[y / 2 * (side / 2) + x / 2];
}

/* Returns the greatest coverage that at least `wanted` of the texels have. */
static unsigned least_coverage(const uint8_t *coverage, size_t count, size_t wanted)
{
    uint32_t histogram[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < count; i++)
        histogram[coverage[i]]++;
    unsigned least = UINT8_MAX;
    for (size_t found = histogram[least]; found < wanted && least > 1;)
        found += histogram[--least];
    return least;
}

void vx_make_cutout_mipmap(vx_color *texels, size_t side, uint8_t *scratch)
{
    const size_t whole = side * side;
    assert(whole > 0);
    uint8_t *coverage = scratch;
    size_t solid = 0;
    for (size_t i = 0; i < whole; i++) {
        coverage[i] = texels[i].a ? UINT8_MAX : 0;
        solid += texels[i].a != 0;
    }
    vx_make_mipmap(texels, side, true);
    for (; side > 0; texels -= side * side * 3 / 4, coverage += side * side, side /= 2) {
        const size_t count = side * side, half = side / 2;
        unsigned least = least_coverage(coverage, count, (solid * count + whole - 1) / whole);
        for (size_t i = 0; i < count; i++)
            texels[i].a = coverage[i] < least ? 0 : texels[i].a ? texels[i].a : 1;
        for (size_t i = 0; i < half * half; i++) {
            const uint8_t *first = &coverage[i / half * 2 * side + i % half * 2];
            coverage[count + i] =
                (uint8_t)((first[0] + first[1] + first[side] + first[side + 1] + 3) / 4);
        }
    }
}
