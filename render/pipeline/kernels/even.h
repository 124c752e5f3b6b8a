/* A short cut to the same colours for the cells of a plain frame that show one surface. */
#ifndef VX_PIPELINE_KERNELS_EVEN_H
#define VX_PIPELINE_KERNELS_EVEN_H

#include "render/pipeline/kernels/run.h"

enum { LIT_TEXTURES = 24, LIT_SLOT_BITS = 6, LIT_SLOTS = 1 << LIT_SLOT_BITS };

/* The first textures that a tile's even cells show, each under its face's light, hashed by id. */
typedef struct lit_textures {
    _Alignas(64) uint32_t texels[LIT_TEXTURES][VX_SMALL_TEXELS];
    const uint32_t *slots[LIT_SLOTS];
    uint32_t ids[LIT_SLOTS];
    int count;
} lit_textures;

INLINE void forget_textures(lit_textures *known)
{
    memset((void *)known->slots, 0, sizeof known->slots);
    known->count = 0;
}

/* One row of the opaque layer's cells. */
typedef struct row_work {
    strip colors, depths;
} row_work;

/* Fills in the colours and depths of the cells that it takes, and returns their columns. */
uint64_t VX_KERNEL(vx_shade_even_cells)(const vx_shader *shader, int row, lit_textures *known,
                                        row_work *work);

#endif
