/* Composes a tile's colour row by row: the background and the ground, then the shaded opaque layer,
 * then the blended translucent layers. */
#include "render/pipeline/kernels/run.h"

vx_status VX_KERNEL(vx_paint_color)(vx_shader *shader, const vx_target *color)
{
    const vx_rect rect = color->rect;
    strip stamps;
    for (int row = rect.top / VX_STAMP_SIDE; row <= rect.bottom / VX_STAMP_SIDE; row++) {
        VX_KERNEL(vx_paint_background)(shader, row, rect, &stamps);
        if (shader->prepared->immersion.depth > 0)
            VX_KERNEL(vx_immerse_background)(shader, row, rect, &stamps);
        if (shader->prepared->frame.light.ground.kind != VX_NO_GROUND)
            VX_TRY(VX_KERNEL(vx_paint_ground)(shader, row, rect, &stamps));
        VX_TRY(VX_KERNEL(vx_shade_row)(shader, shader->opaque, row, &stamps));
        if (shader->blended)
            VX_KERNEL(vx_composite_blended)(shader, row, &stamps);
        VX_KERNEL(vx_store_strip)(&stamps, row, color);
    }
    return VX_OK;
}
