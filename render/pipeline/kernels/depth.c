/* Converts a layer's keys into the rows of a depth buffer. */
#include "render/pipeline/kernels/strip.h"

INLINE floats depth_over(const vx_layer *layer, int cell, int first, bool parallel, float base,
                         floats behind)
{
    unsigned drawn = layer->drawn.cells[cell];
    if (!drawn)
        return behind;
    floats depth = depth_of_keys(load_floats(layer->cells[cell].keys + first), parallel) + base;
    return choose(mask_of(drawn, first), depth, behind);
}

void VX_KERNEL(vx_write_depth)(const vx_shader *shader, const vx_layer *front,
                               const vx_target *target)
{
    const vx_layer *opaque = shader->opaque;
    const vx_rect rect = target->rect;
    const bool parallel = shader->rays.orthographic;
    const float base = (float)shader->base_depth;
    strip cells;
    for (int row = rect.top / VX_CELL_SIDE; row <= rect.bottom / VX_CELL_SIDE; row++) {
        for (int column = rect.left / VX_CELL_SIDE; column <= rect.right / VX_CELL_SIDE; column++) {
            int cell = row * VX_CELL_STRIDE + column;
#pragma GCC unroll 4
            for (int first = 0; first < VX_CELL_PIXELS; first += LANES) {
                floats depth = depth_over(opaque, cell, first, parallel, base, all(0));
                if (front)
                    depth = depth_over(front, cell, first, parallel, base, depth);
                store_ints(cells.pixels + column * VX_CELL_PIXELS + first, (ints)depth);
            }
        }
        VX_KERNEL(vx_deliver)(&cells, row, target);
    }
}
