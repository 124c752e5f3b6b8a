/* The table through which a worker calls the kernels of one instruction set. */
#include "render/pipeline/kernels/kernels.h"

const vx_kernels VX_KERNEL(vx_kernels) = {
    .walk = VX_KERNEL(vx_walk),
    .peel_chunk = VX_KERNEL(vx_peel_chunk),
    .blend_layer = VX_KERNEL(vx_blend_layer),
    .paint_color = VX_KERNEL(vx_paint_color),
    .write_depth = VX_KERNEL(vx_write_depth),
    .write_heights = VX_KERNEL(vx_write_heights),
    .resolve = VX_KERNEL(vx_resolve),
    .trace = {VX_KERNEL(vx_march), VX_KERNEL(vx_fit), VX_KERNEL(vx_smooth)},
};
