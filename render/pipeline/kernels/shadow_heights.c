/* Converts the layer that was drawn from the sun into the heights of a shadow tile. */
#include "render/pipeline/kernels/strip.h"

/* Four neighbouring heights within this many texels count as one surface, so only the first is
 * tested. */
#define EDGE_HEIGHT 4.0f

enum { COLUMNS = VX_SHADOW_TILE_SIDE / VX_STAMP_SIDE };

/* Returns a stamp's keys. Past the tile's edge any will do, since no test reads their marks. */
INLINE const float *keys_at(const vx_rasterizer *raster, int column, int row)
{
    const int stamp = row * VX_STAMP_STRIDE + column;
    return raster->layer->drawn.stamps[stamp] ? raster->layer->stamps[stamp].keys
                                              : raster->blank_keys;
}

/* Returns the keys that lie one pixel to the right of some in a stamp. */
INLINE floats keys_beside(const float *own, const float *next)
{
    const mask is_last = equal(lane_numbers() & 3, all_ints(3));
    return choose(is_last, load_floats(next - 3), load_floats(own + 1));
}

void VX_KERNEL(vx_write_heights)(const vx_rasterizer *raster, float *heights)
{
    const floats step = all(EDGE_HEIGHT * (float)vx_rays_pixel_size(&raster->rays));
    for (int row = 0; row < COLUMNS; row++) {
        /* Each stamp is followed by the one under it, so that a row further down is 4 further on.
         */
        _Alignas(64) float pairs[COLUMNS + 1][2 * VX_STAMP_PIXELS];
        for (int column = 0; column <= COLUMNS; column++)
            for (int half = 0; half < 2; half++)
                memcpy(pairs[column] + half * VX_STAMP_PIXELS, keys_at(raster, column, row + half),
                       sizeof raster->blank_keys);
        for (int at = 0; at < COLUMNS * VX_STAMP_PIXELS; at += LANES, heights += LANES) {
            const float *upper = pairs[at / VX_STAMP_PIXELS] + at % VX_STAMP_PIXELS;
            const float *lower = upper + VX_STAMP_SIDE;
            const floats own = load_floats(upper), under = load_floats(lower);
            const floats right = keys_beside(upper, upper + 2 * VX_STAMP_PIXELS);
            const floats across = keys_beside(lower, lower + 2 * VX_STAMP_PIXELS);
            const floats lowest = lesser(lesser(own, right), lesser(under, across));
            const floats highest = greater(greater(own, right), greater(under, across));
            const ints edge = only(below(lowest + step, highest), all_ints(VX_HEIGHT_AT_EDGE));
            store_ints(heights, ((ints)own & ~VX_HEIGHT_AT_EDGE) | edge);
        }
    }
}
