#include "render/pipeline/kernels/kernels.h"

const vx_kernels VX_KERNEL(vx_kernels) = {
    .walk = VX_KERNEL(vx_walk),
    .peel_chunk = VX_KERNEL(vx_peel_chunk),
    .add_veil = VX_KERNEL(vx_add_veil),
    .paint_color = VX_KERNEL(vx_paint_color),
    .write_depth = VX_KERNEL(vx_write_depth),
    .write_page = VX_KERNEL(vx_write_page),
    .resolve = VX_KERNEL(vx_resolve),
};
