/* Stores a strip, which is ordered by stamps, into the rows of a target. */
#include "render/base/memory.h"
#include "render/pipeline/kernels/strip.h"

enum { PIXELS_A_LINE = VX_CACHE_LINE / sizeof(uint32_t) };

/* `from` points to a row of pixels in the strip's first stamp. */
INLINE uint32_t *copy_pixels(uint32_t *to, const uint32_t *from, int x, int end)
{
    while (x < end) {
        const uint32_t *pixel = from + (x & ~3) * VX_STAMP_SIDE + (x & 3);
        if (x % VX_STAMP_SIDE == 0 && x + VX_STAMP_SIDE <= end) {
            memcpy(to, pixel, VX_STAMP_SIDE * sizeof *to);
            x += VX_STAMP_SIDE, to += VX_STAMP_SIDE;
        } else {
            memcpy(to++, pixel, sizeof *to);
            x++;
        }
    }
    return to;
}

/* Stores whole cache lines where the row's alignment allows, because a store across two is slow. */
INLINE void store_row(uint32_t *to, const uint32_t *from, int x, int end, bool streamed)
{
    int aligned = x + (int)(-(uintptr_t)to % VX_CACHE_LINE / sizeof *to);
    if (aligned % VX_STAMP_SIDE == 0 && aligned < end) {
        to = copy_pixels(to, from, x, aligned);
        for (x = aligned; x + PIXELS_A_LINE <= end; x += PIXELS_A_LINE, to += PIXELS_A_LINE)
#pragma GCC unroll 4
            for (int first = 0; first < PIXELS_A_LINE; first += LANES) {
                ints pixels = load_rows(from + (x + first) * VX_STAMP_SIDE, VX_STAMP_PIXELS);
                streamed ? stream(to + first, pixels) : store_ints(to + first, pixels);
            }
    }
    copy_pixels(to, from, x, end);
}

void VX_KERNEL(vx_store_strip)(const strip *stamps, int row, const vx_target *target)
{
    const vx_rect rect = target->rect;
    for (int y = row * VX_STAMP_SIDE; y < (row + 1) * VX_STAMP_SIDE; y++) {
        if (y < rect.top || y > rect.bottom)
            continue;
        const uint32_t *from = stamps->pixels + vx_pixel_at(0, y);
        if (target->streamed)
            store_row(target_row(target, y), from, rect.left, rect.right + 1, true);
        else
            store_row(target_row(target, y), from, rect.left, rect.right + 1, false);
    }
    if (target->streamed && row == rect.bottom / VX_STAMP_SIDE)
        finish_streaming();
}
