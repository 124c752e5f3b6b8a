/* Shades each opaque pixel once, over the background and under the veil. */
#include "render/pipeline/kernels/even.h"

vx_status VX_KERNEL(vx_paint_color)(vx_shader *shader, const vx_target *color,
                                    const vx_target *depth)
{
    const vx_rect rect = color->rect;
    lit_textures known;
    forget_textures(&known);
    for (int row = rect.top / VX_CELL_SIDE; row <= rect.bottom / VX_CELL_SIDE; row++) {
        row_work work;
        VX_KERNEL(vx_paint_background)(shader, row, rect, &work.colors);
        uint64_t even =
            is_plain(shader) ? VX_KERNEL(vx_shade_even_cells)(shader, row, &known, &work) : 0;
        if (depth) {
            VX_KERNEL(vx_find_depths)(shader, NULL, row, columns_of(rect) & ~even, &work.depths);
            VX_KERNEL(vx_deliver)(&work.depths, row, depth);
        }
        VX_TRY(VX_KERNEL(vx_shade_row)(shader, shader->opaque, row, ~even, &work.colors));
        if (shader->veil)
            VX_KERNEL(vx_draw_veil_over)(shader, row, &work.colors);
        VX_KERNEL(vx_deliver)(&work.colors, row, color);
    }
    return VX_OK;
}
