/* Shades each opaque pixel once, over the background and under the veil. */
#include "render/pipeline/kernels/run.h"

vx_status VX_KERNEL(vx_paint_color)(vx_shader *shader, const vx_target *target)
{
    vx_rect rect = target->rect;
    strip cells;
    lit_textures known;
    memset(known.slots, 0, sizeof known.slots);
    known.count = 0;
    for (int row = rect.top / VX_CELL_SIDE; row <= rect.bottom / VX_CELL_SIDE; row++) {
        VX_KERNEL(vx_paint_background)(shader, row, rect, &cells);
        uint16_t drawn[VX_TILE_CELLS];
        memcpy(drawn, &shader->opaque->drawn.cells[row * VX_CELL_STRIDE], sizeof drawn);
        if (is_plain(shader))
            VX_KERNEL(vx_shade_even_cells)(shader, row, &known, drawn, &cells);
        VX_TRY(VX_KERNEL(vx_shade_row)(shader, shader->opaque, row, drawn, &cells));
        if (shader->veil)
            VX_KERNEL(vx_draw_veil_over)(shader, row, &cells);
        VX_KERNEL(vx_deliver)(&cells, row, target);
    }
    return VX_OK;
}
