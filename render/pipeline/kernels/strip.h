/* One row of cells as four rows of pixels, on its way to a target. */
#ifndef VX_PIPELINE_KERNELS_STRIP_H
#define VX_PIPELINE_KERNELS_STRIP_H

#include "render/pipeline/kernels/kernels.h"
#include "render/pipeline/kernels/lanes.h"

enum { STRIP_STRIDE = VX_TILE_SIDE };

typedef struct strip {
    _Alignas(64) uint32_t pixels[VX_CELL_SIDE * STRIP_STRIDE];
} strip;

/* Where the vector from pixel `first` of a cell starts. */
INLINE uint32_t *strip_at(strip *self, int column, int first)
{
    return &self->pixels[first / VX_CELL_SIDE * STRIP_STRIDE + column * VX_CELL_SIDE];
}

/* Copies what the target holds of one row of the tile. */
INLINE void deliver_row(const uint32_t *row, int y, const vx_target *target)
{
    const vx_rect *rect = &target->rect;
    if (y >= rect->top && y <= rect->bottom)
        memcpy((uint32_t *)target->first + (size_t)(y - rect->top) * target->stride,
               row + rect->left, (size_t)(rect->right - rect->left + 1) * sizeof *row);
}

INLINE void deliver(const strip *self, int row, const vx_target *target)
{
    for (int i = 0; i < VX_CELL_SIDE; i++)
        deliver_row(&self->pixels[i * STRIP_STRIDE], row * VX_CELL_SIDE + i, target);
}

/* Fills the strip with the frame's sky or colour, where `drawn` leaves any of it to be seen. */
void VX_KERNEL(vx_paint_background)(const vx_shader *shader, const uint16_t *drawn, int row,
                                    vx_rect rect, strip *rows);

#endif
