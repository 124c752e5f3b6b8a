/* Composes a tile's colour row by row: the background, then the shaded opaque layer, then the
 * blended translucent layers. */
#include "render/pipeline/kernels/run.h"

vx_status VX_KERNEL(vx_paint_color)(vx_shader *shader, const vx_target *color)
{
    const vx_rect rect = color->rect;
    strip cells;
    for (int row = rect.top / VX_CELL_SIDE; row <= rect.bottom / VX_CELL_SIDE; row++) {
        VX_KERNEL(vx_paint_background)(shader, row, rect, &cells);
        VX_TRY(VX_KERNEL(vx_shade_row)(shader, shader->opaque, row, &cells));
        if (shader->veil)
            VX_KERNEL(vx_draw_veil_over)(shader, row, &cells);
        VX_KERNEL(vx_deliver)(&cells, row, color);
    }
    return VX_OK;
}
