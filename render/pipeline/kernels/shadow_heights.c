/* Converts the layer that was drawn from the sun into the heights of a shadow tile. */
#include "render/pipeline/kernels/strip.h"

/* Four neighbouring heights within this many texels count as one surface, so only the first is
 * tested. */
#define EDGE_HEIGHT 4.0f

static void copy_into_rows(const vx_rasterizer *raster, float *heights)
{
    const vx_layer *layer = raster->layer;
    const vx_target whole = {{0, 0, VX_SHADOW_TILE_SIDE - 1, VX_SHADOW_TILE_SIDE - 1},
                             heights,
                             VX_SHADOW_TILE_SIDE,
                             false};
    strip stamps;
    for (int row = 0; row < VX_SHADOW_TILE_SIDE / VX_STAMP_SIDE; row++) {
        for (int column = 0; column < VX_SHADOW_TILE_SIDE / VX_STAMP_SIDE; column++) {
            int stamp = row * VX_STAMP_STRIDE + column;
            memcpy(stamps.pixels + column * VX_STAMP_PIXELS,
                   layer->drawn.stamps[stamp] ? layer->stamps[stamp].keys : raster->blank_keys,
                   sizeof raster->blank_keys);
        }
        VX_KERNEL(vx_store_strip)(&stamps, row, &whole);
    }
}

static void mark_edges(float *heights, float texel)
{
    heights[VX_SHADOW_TILE_SIDE * VX_SHADOW_TILE_SIDE] = 0;
    floats step = all(EDGE_HEIGHT * texel);
    for (float *upper = heights; upper < heights + VX_SHADOW_TILE_SIDE * VX_SHADOW_TILE_STRIDE;
         upper += LANES) {
        floats own = load_floats(upper), right = load_floats(upper + 1);
        floats under = load_floats(upper + VX_SHADOW_TILE_SIDE),
               across = load_floats(upper + VX_SHADOW_TILE_SIDE + 1);
        floats lowest = lesser(lesser(own, right), lesser(under, across));
        floats highest = greater(greater(own, right), greater(under, across));
        ints edge = only(below(lowest + step, highest), all_ints(VX_HEIGHT_AT_EDGE));
        store_ints(upper, ((ints)own & ~VX_HEIGHT_AT_EDGE) | edge);
    }
}

static void turn_into_stamps(float *heights)
{
    uint32_t band[VX_STAMP_SIDE * VX_SHADOW_TILE_SIDE];
    for (int row = 0; row < VX_SHADOW_TILE_SIDE; row += VX_STAMP_SIDE) {
        float *stamps = heights + row * VX_SHADOW_TILE_SIDE;
        memcpy(band, stamps, sizeof band);
        for (int at = 0; at < VX_STAMP_SIDE * VX_SHADOW_TILE_SIDE; at += LANES) {
            int x = at / VX_STAMP_PIXELS * VX_STAMP_SIDE, y = at % VX_STAMP_PIXELS / VX_STAMP_SIDE;
            store_ints(stamps + at,
                       load_rows(band + y * VX_SHADOW_TILE_SIDE + x, VX_SHADOW_TILE_SIDE));
        }
    }
}

void VX_KERNEL(vx_write_heights)(const vx_rasterizer *raster, float *heights)
{
    copy_into_rows(raster, heights);
    mark_edges(heights, (float)vx_rays_pixel_size(&raster->rays));
    turn_into_stamps(heights);
}
