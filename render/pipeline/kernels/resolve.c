/* The mean of a tile's samples. */
#include "render/pipeline/kernels/light.h"
#include "render/pipeline/kernels/strip.h"

INLINE ints mean_at(const vx_samples *samples, int place)
{
    ints first = load_ints(&samples->pixels[0][place]), alike = all_ints(-1);
    for (int i = 1; i < VX_SAMPLES; i++)
        alike &= load_ints(&samples->pixels[i][place]) == first;
    if (!bits_of(~alike))
        return first;

    colors mean = {0};
#pragma GCC unroll 4
    for (int i = 0; i < VX_SAMPLES; i++) {
        colors light = unpack_weighted(load_ints(&samples->pixels[i][place]));
        EACH_CHANNEL mean.rgb[channel] += light.rgb[channel] * (1.0f / VX_SAMPLES);
        mean.alpha += light.alpha * (1.0f / VX_SAMPLES);
    }
    return choose_ints(alike, first, pack_weighted(mean));
}

void VX_KERNEL(vx_resolve)(const vx_samples *samples, const vx_target *target)
{
    vx_rect rect = target->rect;
    uint32_t row[VX_TILE_SIDE];
    for (int y = rect.top; y <= rect.bottom; y++) {
        for (int x = rect.left / LANES * LANES; x <= rect.right; x += LANES)
            store_ints(row + x, mean_at(samples, y * VX_TILE_SIDE + x));
        deliver_row(row, y, target);
    }
}
