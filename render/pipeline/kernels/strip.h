/* A strip holds the values of one row of a tile's stamps, which is four rows of pixels. Kernels
 * compute colour or depth into a strip, and then store it into the rows of a target. */
#ifndef VX_PIPELINE_KERNELS_STRIP_H
#define VX_PIPELINE_KERNELS_STRIP_H

#include "render/math3d/kernels/moves.h"
#include "render/pipeline/kernels/kernels.h"

/* The pixels are stored stamp after stamp. */
typedef struct strip {
    _Alignas(64) uint32_t pixels[VX_TILE_STAMPS * VX_STAMP_PIXELS];
} strip;

/* Returns a bit for each stamp in one row of a mask that holds any pixel. */
INLINE uint64_t stamps_touched(const uint16_t *row)
{
    uint64_t columns = 0;
#pragma GCC unroll 16
    for (int first = 0; first < VX_TILE_STAMPS; first += LANES)
        columns |= (uint64_t)bits_of(having(widen(row + first), 0xffff)) << first;
    return columns;
}

INLINE uint32_t *target_row(const vx_target *target, int y)
{
    return (uint32_t *)target->first + (size_t)(y - target->rect.top) * target->stride;
}

/* Copies the strip, which is that row of stamps, into the target, clipped to its rectangle. */
void VX_KERNEL(vx_store_strip)(const strip *stamps, int row, const vx_target *target);

/* Fills the strip with the sky or the background colour, except where the opaque layer hides it. */
void VX_KERNEL(vx_paint_background)(const vx_shader *shader, int row, vx_rect rect, strip *stamps);

/* These lay the water around the camera, and then the ground, over that background. */
void VX_KERNEL(vx_immerse_background)(const vx_shader *shader, int row, vx_rect rect,
                                      strip *stamps);
vx_status VX_KERNEL(vx_paint_ground)(const vx_shader *shader, int row, vx_rect rect, strip *stamps);
/* Composites the shader's blend buffer over the strip. */
void VX_KERNEL(vx_composite_blended)(const vx_shader *shader, int row, strip *stamps);

INLINE floats depth_of_keys(floats keys, bool parallel)
{
    return parallel ? -keys : 1 / keys;
}

#endif
