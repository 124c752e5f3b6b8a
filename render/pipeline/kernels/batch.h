/* A batch is up to 256 quads of one chunk that face the same way, set up for rasterising. quads.c
 * makes batches, and lists the stamps that each quad may touch. The kernels declared here then fill
 * those stamps. */
#ifndef VX_PIPELINE_KERNELS_BATCH_H
#define VX_PIPELINE_KERNELS_BATCH_H

#include "render/math3d/kernels/moves.h"
#include "render/pipeline/kernels/kernels.h"

enum {
    BATCH_QUADS = 256,
    BATCH_ROOM = BATCH_QUADS + VX_WIDEST_VECTOR,
    VISITS_BEFORE_LARGE = 4 * BATCH_QUADS,
    VISIT_ROOM = VISITS_BEFORE_LARGE + VX_TILE_STAMPS * VX_TILE_STAMPS + VX_WIDEST_VECTOR
};

/* A visit is one quad in one stamp, packed into a word: from the lowest bit, the stamp's x, its y,
 * and the quad's index. The fields are read as size_t, so that the inner loops need not widen each
 * index. */
enum { VISIT_Y_SHIFT = 6, VISIT_QUAD_SHIFT = 12, VISIT_BITS = 20 };

static inline size_t column_of_visit(uint32_t visit)
{
    return visit & (VX_TILE_STAMPS - 1);
}

static inline size_t row_of_visit(uint32_t visit)
{
    return column_of_visit(visit >> VISIT_Y_SHIFT);
}

static inline size_t stamp_of_visit(uint32_t visit)
{
    size_t packed = visit & ((1 << VISIT_QUAD_SHIFT) - 1);
    return packed + (packed >> VISIT_Y_SHIFT) * (VX_STAMP_STRIDE - VX_TILE_STAMPS);
}

/* Let a, u and v be the three gradients of the face's axis. In perspective, a pixel's key is a *
 * plane, and it is inside the quad when u lies between low_u * key and high_u * key, and likewise
 * for v. With parallel rays the key is a + plane, and the bounds are not multiplied. */
typedef struct batch {
    _Alignas(64) float plane[BATCH_ROOM];
    float low_u[BATCH_ROOM], high_u[BATCH_ROOM], low_v[BATCH_ROOM], high_v[BATCH_ROOM];
    const vx_gradient *gradients;
    const uint32_t *spans, *attributes;
    const uint32_t *occlusion, *occlusion_starts; /* see vx_occlusion; NULL if not wanted */
    uint16_t occlusion_share;
    const vx_drawn_surface *surfaces; /* NULL unless some of the quads may have holes */
} batch;

/* These widen a quad's bounds by more than rounding can take away, which is far less than a pixel.
 * Neighbouring quads therefore overlap, and there are no cracks. */
INLINE floats lowered(floats bound)
{
    return bound - magnitude(bound) * VX_ROUNDING;
}

INLINE floats raised(floats bound)
{
    return bound + magnitude(bound) * VX_ROUNDING;
}

/* With AVX-512 this clamps instead of comparing, because comparisons into a mask register wait for
 * each other. Bounds that are crossed or NaN occur only with keys that are never drawn. */
INLINE mask both_within(floats u, floats low_u, floats high_u, floats v, floats low_v,
                        floats high_v)
{
#if LANES == 16
    ints moved = ((ints)lesser(high_u, greater(low_u, u)) ^ (ints)u) |
                 ((ints)lesser(high_v, greater(low_v, v)) ^ (ints)v);
    return equal(moved, all_ints(0));
#else
    return at_most(low_u, u) & at_most(u, high_u) & at_most(low_v, v) & at_most(v, high_v);
#endif
}

/* One quad, evaluated at a vector of pixels. */
typedef struct quad_sample {
    floats key, u, v;
    mask inside;
} quad_sample;

INLINE quad_sample sample_quad(const batch *quads, const vx_gradient gradients[3], size_t quad,
                               size_t x, size_t y, int first, bool parallel)
{
    floats at[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        at[i] = (gradients[i].columns[x] + gradients[i].rows[y]) +
                load_floats(gradients[i].within + first);
    floats key = parallel ? at[0] + quads->plane[quad] : at[0] * quads->plane[quad];
    floats scale = parallel ? all(1) : key;
    mask inside = both_within(at[1], quads->low_u[quad] * scale, quads->high_u[quad] * scale, at[2],
                              quads->low_v[quad] * scale, quads->high_v[quad] * scale);
    return (quad_sample){key, at[1], at[2], inside};
}

/* Appends the visits of some large quads, and returns the list's new end. It may draw and remove
 * visits on the way. A large quad is given as a visit to its first stamp, with its last stamp in
 * the higher bits. */
uint32_t *VX_KERNEL(vx_visit_large)(vx_rasterizer *raster, const batch *quads,
                                    const uint32_t *large, const uint32_t *large_end,
                                    uint32_t *visits, uint32_t *end);

/* Draws the visits in order, and overwrites the list. Of two equal keys, the first wins. */
void VX_KERNEL(vx_fill_stamps)(vx_rasterizer *raster, const batch *quads, uint32_t *visits,
                               const uint32_t *end);

/* Does the same for stamps that are known to lie wholly within their quad. */
void VX_KERNEL(vx_cover_stamps)(vx_rasterizer *raster, const batch *quads, uint32_t *visits,
                                const uint32_t *end);

/* Returns the pixels of the visit's stamp in which its quad would show a hole in this texture. */
unsigned VX_KERNEL(vx_find_holes)(const vx_rasterizer *raster, const batch *quads, uint32_t visit,
                                  const vx_texture *texture, uint32_t drift);

/* Adds ambient occlusion to the ids of the pixels that these visits drew, unless they were
 * overdrawn. */
void VX_KERNEL(vx_occlude_stamps)(vx_rasterizer *raster, const batch *quads, const uint32_t *visits,
                                  const uint16_t *drawn, int count);

#endif
