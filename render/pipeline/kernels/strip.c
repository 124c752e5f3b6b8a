#include "render/pipeline/kernels/strip.h"

enum { PIXELS_A_CACHE_LINE = 16 };

INLINE const uint32_t *pixel_at(const uint32_t *line, int x)
{
    return line + (x & ~3) * VX_CELL_SIDE + (x & 3);
}

void VX_KERNEL(vx_deliver)(const strip *cells, int row, const vx_target *target)
{
    const vx_rect rect = target->rect;
    for (int y = row * VX_CELL_SIDE; y < (row + 1) * VX_CELL_SIDE; y++) {
        if (y < rect.top || y > rect.bottom)
            continue;
        const uint32_t *line = cells->pixels + vx_pixel_at(0, y);
        uint32_t *to = target_row(target, y);
        /* A tile's rows are too short for the CPU to foresee the next. */
        size_t ahead = y + VX_CELL_SIDE <= rect.bottom ? VX_CELL_SIDE * target->stride : 0;
        int x = rect.left;
        for (; x % VX_CELL_SIDE && x <= rect.right; x++)
            memcpy(to++, pixel_at(line, x), sizeof *to);
        for (; x + LANES - 1 <= rect.right; x += LANES, to += LANES) {
            if (x % PIXELS_A_CACHE_LINE < LANES)
                __builtin_prefetch(to + ahead, 1, 2);
            store_ints(to, load_rows(line + x * VX_CELL_SIDE, VX_CELL_PIXELS));
        }
        for (; x <= rect.right; x++)
            memcpy(to++, pixel_at(line, x), sizeof *to);
    }
}
