/* Averages a tile's samples in linear light, for anti-aliasing and soft shadows. */
#include "render/pipeline/kernels/strip.h"

#define EACH_CHANNEL _Pragma("GCC unroll 3") for (int channel = 0; channel < 3; channel++)

INLINE floats channel_of(ints pixels, int channel)
{
    return to_floats((ints)((uints)pixels >> 8 * channel & 255)) * (1.0f / 255);
}

INLINE uints into_channel(floats value, int channel)
{
    return (uints)round_to_ints(lesser(value, all(1)) * 255) << 8 * channel;
}

/* Approximates the sRGB curve with a cubic, to within 0.003. */
INLINE floats to_linear(floats value)
{
    return value * value * (0.72f + 0.28f * value);
}

/* Inverts that, to within a fifth of a level. */
INLINE floats from_linear(floats light)
{
    floats root = square_root(light);
    return VX_LEVEL_OF_ROOT(root);
}

INLINE ints mean_at(const vx_samples *samples, int place)
{
    ints first = load_ints(&samples->pixels[0][place]), differences = all_ints(0);
#pragma GCC unroll 4
    for (int i = 1; i < VX_SAMPLES; i++)
        differences |= load_ints(&samples->pixels[i][place]) ^ first;
    mask alike = equal(differences, all_ints(0));
    if (bits_of(alike) == EVERY_LANE)
        return first;

    floats light[3] = {all(0), all(0), all(0)}, weight = all(0);
#pragma GCC unroll 4
    for (int i = 0; i < VX_SAMPLES; i++) {
        ints sample = load_ints(&samples->pixels[i][place]);
        floats alpha = channel_of(sample, 3);
        EACH_CHANNEL light[channel] += to_linear(channel_of(sample, channel)) * alpha;
        weight += alpha;
    }
    floats per_weight = 1 / greater(weight, all(1e-6f));
    uints mean = into_channel(weight * (1.0f / VX_SAMPLES), 3);
    EACH_CHANNEL mean |= into_channel(from_linear(light[channel] * per_weight), channel);
    return choose_ints(alike, first, (ints)mean);
}

void VX_KERNEL(vx_resolve)(const vx_samples *samples, const vx_target *target)
{
    vx_rect rect = target->rect;
    uint32_t row[VX_TILE_SIDE];
    for (int y = rect.top; y <= rect.bottom; y++) {
        for (int x = rect.left / LANES * LANES; x <= rect.right; x += LANES)
            store_ints(row + x, mean_at(samples, y * VX_TILE_SIDE + x));
        memcpy(target_row(target, y), row + rect.left,
               (size_t)(rect.right - rect.left + 1) * sizeof *row);
    }
}
