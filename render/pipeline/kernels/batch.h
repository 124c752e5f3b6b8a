/* Quads of one face between their setup and their pixels. */
#ifndef VX_PIPELINE_KERNELS_BATCH_H
#define VX_PIPELINE_KERNELS_BATCH_H

#include "render/pipeline/kernels/kernels.h"
#include "render/pipeline/kernels/moves.h"

enum {
    BATCH_QUADS = 256,
    BATCH_ROOM = BATCH_QUADS + VX_WIDEST_VECTOR,
    VISITS_BEFORE_LARGE = 4 * BATCH_QUADS,
    VISIT_ROOM = VISITS_BEFORE_LARGE + VX_TILE_CELLS * VX_TILE_CELLS + VX_WIDEST_VECTOR
};

/* A visit is one quad in one cell: from the lowest bit the cell's x, its y, and the quad. */
enum { VISIT_Y_SHIFT = 6, VISIT_QUAD_SHIFT = 12, VISIT_BITS = 20 };

static inline int cell_of_visit(uint32_t visit)
{
    int packed = visit & ((1 << VISIT_QUAD_SHIFT) - 1);
    return packed + (packed >> VISIT_Y_SHIFT) * (VX_CELL_STRIDE - VX_TILE_CELLS);
}

/* With the ramps a, u and v of the face's axis, a pixel has the key a * plane and is inside when
 * u lies between low_u * key and high_u * key, and likewise v. With parallel rays the key is
 * a + plane, and the bounds are not multiplied. */
typedef struct batch {
    _Alignas(64) float plane[BATCH_ROOM];
    float low_u[BATCH_ROOM], high_u[BATCH_ROOM], low_v[BATCH_ROOM], high_v[BATCH_ROOM];
    const vx_ramp *const *ramps;
    const uint32_t *spans, *paints;
    const uint32_t *occlusion, *occlusion_starts; /* see vx_occlusion; NULL if not wanted */
} batch;

/* One quad at a vector of pixels. */
typedef struct meeting {
    floats key, u, v;
    mask inside;
} meeting;

INLINE meeting meet(const batch *quads, const vx_ramp *const ramps[3], int quad, int x, int y,
                    int first, bool parallel)
{
    floats at[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        at[i] = (ramps[i]->columns[x] + ramps[i]->rows[y]) + load_floats(ramps[i]->within + first);
    floats key = parallel ? at[0] + quads->plane[quad] : at[0] * quads->plane[quad];
    floats scale = parallel ? all(1) : key;
    mask inside =
        at_most(quads->low_u[quad] * scale, at[1]) & at_most(at[1], quads->high_u[quad] * scale) &
        at_most(quads->low_v[quad] * scale, at[2]) & at_most(at[2], quads->high_v[quad] * scale);
    return (meeting){key, at[1], at[2], inside};
}

/* Draws the visits in order, and uses them up. Of two equal keys the first stays. */
void VX_KERNEL(vx_fill_cells)(vx_canvas *canvas, const batch *quads, uint32_t *visits,
                              const uint32_t *end);

/* Adds occlusion to the ids of the pixels that these visits have drawn and still hold. */
void VX_KERNEL(vx_occlude_cells)(vx_canvas *canvas, const batch *quads, const uint32_t *visits,
                                 const uint16_t *drawn, int count);

#endif
