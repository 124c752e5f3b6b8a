/* From keys in cells to depths in rows. */
#include "render/pipeline/kernels/brush.h"
#include "render/pipeline/kernels/strip.h"

INLINE floats depth_over(const vx_shader *shader, const vx_layer *layer, int cell, int first,
                         floats behind)
{
    floats keys = load_floats(layer->cells[cell].keys + first);
    floats depth = depth_of_keys(keys, shader->rays.orthographic) + (float)shader->base_depth;
    return choose(mask_of(layer->drawn.cells[cell], first), depth, behind);
}

void VX_KERNEL(vx_write_depth)(const vx_shader *shader, const vx_layer *front,
                               const vx_target *target)
{
    vx_rect rect = target->rect;
    strip rows;
    for (int row = rect.top / VX_CELL_SIDE; row <= rect.bottom / VX_CELL_SIDE; row++) {
        for (int column = rect.left / VX_CELL_SIDE; column <= rect.right / VX_CELL_SIDE; column++) {
            int cell = row * VX_CELL_STRIDE + column;
#pragma GCC unroll 4
            for (int first = 0; first < VX_CELL_PIXELS; first += LANES) {
                floats depth = all(0);
                if (shader->opaque->drawn.cells[cell])
                    depth = depth_over(shader, shader->opaque, cell, first, depth);
                if (front && front->drawn.cells[cell])
                    depth = depth_over(shader, front, cell, first, depth);
                store_rows(strip_at(&rows, column, first), STRIP_STRIDE, (ints)depth);
            }
        }
        deliver(&rows, row, target);
    }
}
