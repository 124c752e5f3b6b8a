/* Converts a layer's keys into the rows of a depth buffer. */
#include "render/pipeline/kernels/strip.h"

INLINE floats depth_over(const vx_layer *layer, int stamp, int first, bool parallel, float base,
                         floats behind)
{
    unsigned drawn = layer->drawn.stamps[stamp];
    if (!drawn)
        return behind;
    floats depth = depth_of_keys(load_floats(layer->stamps[stamp].keys + first), parallel) + base;
    return choose(mask_of(drawn, first), depth, behind);
}

void VX_KERNEL(vx_write_depth)(const vx_shader *shader, const vx_layer *front,
                               const vx_target *target)
{
    const vx_layer *opaque = shader->opaque;
    const vx_rect rect = target->rect;
    const bool parallel = shader->rays.orthographic;
    const float base = (float)shader->base_depth;
    strip stamps;
    for (int row = rect.top / VX_STAMP_SIDE; row <= rect.bottom / VX_STAMP_SIDE; row++) {
        for (int column = rect.left / VX_STAMP_SIDE; column <= rect.right / VX_STAMP_SIDE;
             column++) {
            int stamp = row * VX_STAMP_STRIDE + column;
#pragma GCC unroll 4
            for (int first = 0; first < VX_STAMP_PIXELS; first += LANES) {
                floats depth = depth_over(opaque, stamp, first, parallel, base, all(0));
                if (front)
                    depth = depth_over(front, stamp, first, parallel, base, depth);
                store_ints(stamps.pixels + column * VX_STAMP_PIXELS + first, (ints)depth);
            }
        }
        VX_KERNEL(vx_store_strip)(&stamps, row, target);
    }
}
