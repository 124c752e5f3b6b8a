/* Finds the stamps of quads that span more than 2 x 2 of them. Stamps outside an edge are skipped,
 * and those inside all edges are filled without edge tests. */
#include "render/pipeline/kernels/batch.h"

enum { STAMPS_WORTH_SORTING = 24, EDGES = 4 };

typedef float by_edge __attribute__((vector_size(4 * EDGES)));

/* How far the middles of stamps lie inside each of a quad's edges. At 1 or more all their pixels
 * are inside the edge, and below -1 none is, despite any rounding. */
typedef struct edges {
    by_edge first, per_column, per_row;
} edges;

INLINE by_edge magnitudes(by_edge value)
{
    return (by_edge)((four_words)value & INT32_MAX);
}

/* An edge lies where the gradient of u or v, minus a multiple of the plane's gradient, equals a
 * constant. */
INLINE edges edges_of(const batch *quads, int quad, vx_rect stamps, bool parallel)
{
    const vx_gradient *a = quads->gradients, *u = a + 1, *v = a + 2;
    const by_edge bounds = {quads->low_u[quad], quads->high_u[quad], quads->low_v[quad],
                            quads->high_v[quad]};
    const by_edge share = parallel ? (by_edge){0} : bounds * quads->plane[quad];
    float first_u = u->columns[stamps.left] + u->rows[stamps.top];
    float first_v = v->columns[stamps.left] + v->rows[stamps.top];
    by_edge first = (by_edge){first_u, first_u, first_v, first_v} -
                    (parallel ? bounds : share * (a->columns[stamps.left] + a->rows[stamps.top]));
    by_edge step_x = (by_edge){u->step_x, u->step_x, v->step_x, v->step_x} - share * a->step_x;
    by_edge step_y = (by_edge){u->step_y, u->step_y, v->step_y, v->step_y} - share * a->step_y;
    by_edge largest =
        (by_edge){u->largest, u->largest, v->largest, v->largest} + magnitudes(share) * a->largest;
    /* A stamp's outer pixels lie 1.5 steps from its middle. A sixteenth more covers the rounding of
     * the sums from stamp to stamp. */
    by_edge reach = 1.5625f * (magnitudes(step_x) + magnitudes(step_y)) + 2 * VX_ROUNDING * largest;
    by_edge inward = (by_edge){1, -1, 1, -1} / reach;
    return (edges){first * inward, step_x * (inward * VX_STAMP_SIDE),
                   step_y * (inward * VX_STAMP_SIDE)};
}

/* The ends of two lists of visits: those that need edge tests, and those that the quad covers. */
typedef struct list_ends {
    uint32_t *end, *covered_end;
} list_ends;

INLINE list_ends visit_quad(const vx_rasterizer *raster, const edges *sides, vx_rect stamps,
                            int quad, bool sorted, list_ends ends)
{
    for (int first = stamps.left; first <= stamps.right; first += LANES) {
        ints column = lane_numbers() + first;
        ints within = only(ints_below(column, all_ints(stamps.right + 1)), all_ints(0xffff));
        ints visit = column | (stamps.top << VISIT_Y_SHIFT | quad << VISIT_QUAD_SHIFT);
        floats inside[EDGES];
#pragma GCC unroll 4
        for (int i = 0; i < EDGES; i++)
            inside[i] = to_floats(column - stamps.left) * sides->per_column[i] + sides->first[i];
        for (int row = stamps.top; row <= stamps.bottom; row++) {
            floats least = lesser(lesser(inside[0], inside[1]), lesser(inside[2], inside[3]));
            mask open =
                having(widen(&raster->open.stamps[row * VX_STAMP_STRIDE + first]) & within, 0xffff);
            unsigned tested = bits_of(open & at_most(all(-1), least));
            if (sorted) {
                unsigned covered = bits_of(open & at_most(all(1), least));
                ends.covered_end = append(ends.covered_end, visit, covered, raster->packing);
                tested &= ~covered;
            }
            ends.end = append(ends.end, visit, tested, raster->packing);
            visit += 1 << VISIT_Y_SHIFT;
#pragma GCC unroll 4
            for (int i = 0; i < EDGES; i++)
                inside[i] += sides->per_row[i];
        }
    }
    return ends;
}

INLINE uint32_t *visit_large(vx_rasterizer *raster, const batch *quads, const uint32_t *large,
                             const uint32_t *large_end, uint32_t *visits, uint32_t *end,
                             bool parallel)
{
    uint32_t covered[VX_TILE_STAMPS * VX_TILE_STAMPS + VX_WIDEST_VECTOR];
    for (; large < large_end; large++) {
        uint32_t last = *large >> VISIT_BITS;
        vx_rect stamps = {(int)column_of_visit(*large), (int)row_of_visit(*large),
                          (int)column_of_visit(last), (int)row_of_visit(last)};
        int quad = *large >> VISIT_QUAD_SHIFT & (BATCH_QUADS - 1);
        edges sides = edges_of(quads, quad, stamps, parallel);
        list_ends ends = {end, covered};
        ends = (stamps.right - stamps.left - 1) * (stamps.bottom - stamps.top - 1) <
                       STAMPS_WORTH_SORTING
                   ? visit_quad(raster, &sides, stamps, quad, false, ends)
                   : visit_quad(raster, &sides, stamps, quad, true, ends);
        end = ends.end;
        if (ends.covered_end > covered || end - visits > VISITS_BEFORE_LARGE) {
            /* first, because the order decides ties */
            VX_KERNEL(vx_fill_stamps)(raster, quads, visits, end);
            VX_KERNEL(vx_cover_stamps)(raster, quads, covered, ends.covered_end);
            end = visits;
        }
    }
    return end;
}

uint32_t *VX_KERNEL(vx_visit_large)(vx_rasterizer *raster, const batch *quads,
                                    const uint32_t *large, const uint32_t *large_end,
                                    uint32_t *visits, uint32_t *end)
{
    return raster->rays.orthographic
               ? visit_large(raster, quads, large, large_end, visits, end, true)
               : visit_large(raster, quads, large, large_end, visits, end, false);
}
