/* Converts the layer that was drawn from the sun into the heights of a shadow tile. */
#include "render/pipeline/kernels/strip.h"

/* Four neighbouring heights within this many texels count as one surface, so only the first is
 * tested. */
#define EDGE_HEIGHT 4.0f

static void copy_into_rows(const vx_canvas *canvas, float *heights)
{
    const vx_layer *layer = canvas->layer;
    const vx_target whole = {
        {0, 0, VX_PAGE_SIDE - 1, VX_PAGE_SIDE - 1}, heights, VX_PAGE_SIDE, false};
    strip cells;
    for (int row = 0; row < VX_PAGE_SIDE / VX_CELL_SIDE; row++) {
        for (int column = 0; column < VX_PAGE_SIDE / VX_CELL_SIDE; column++) {
            int cell = row * VX_CELL_STRIDE + column;
            memcpy(cells.pixels + column * VX_CELL_PIXELS,
                   layer->drawn.cells[cell] ? layer->cells[cell].keys : canvas->blank_keys,
                   sizeof canvas->blank_keys);
        }
        VX_KERNEL(vx_deliver)(&cells, row, &whole);
    }
}

static void mark_edges(float *heights, float texel)
{
    heights[VX_PAGE_SIDE * VX_PAGE_SIDE] = 0;
    floats step = all(EDGE_HEIGHT * texel);
    for (float *upper = heights; upper < heights + VX_PAGE_SIDE * VX_PAGE_STRIDE; upper += LANES) {
        floats own = load_floats(upper), right = load_floats(upper + 1);
        floats under = load_floats(upper + VX_PAGE_SIDE),
               across = load_floats(upper + VX_PAGE_SIDE + 1);
        floats lowest = lesser(lesser(own, right), lesser(under, across));
        floats highest = greater(greater(own, right), greater(under, across));
        ints edge = only(below(lowest + step, highest), all_ints(VX_HEIGHT_AT_EDGE));
        store_ints(upper, ((ints)own & ~VX_HEIGHT_AT_EDGE) | edge);
    }
}

static void turn_into_cells(float *heights)
{
    uint32_t band[VX_CELL_SIDE * VX_PAGE_SIDE];
    for (int row = 0; row < VX_PAGE_SIDE; row += VX_CELL_SIDE) {
        float *cells = heights + row * VX_PAGE_SIDE;
        memcpy(band, cells, sizeof band);
        for (int at = 0; at < VX_CELL_SIDE * VX_PAGE_SIDE; at += LANES) {
            int x = at / VX_CELL_PIXELS * VX_CELL_SIDE, y = at % VX_CELL_PIXELS / VX_CELL_SIDE;
            store_ints(cells + at, load_rows(band + y * VX_PAGE_SIDE + x, VX_PAGE_SIDE));
        }
    }
}

void VX_KERNEL(vx_write_page)(const vx_canvas *canvas, float *heights)
{
    copy_into_rows(canvas, heights);
    mark_edges(heights, (float)vx_length(canvas->rays.across));
    turn_into_cells(heights);
}
