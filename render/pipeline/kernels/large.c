/* The cells of quads that span more than 2 x 2 of them: none beyond an edge is visited, and those
 * within all edges are spared the tests. */
#include "render/pipeline/kernels/batch.h"

enum { CELLS_WORTH_SORTING = 24 };

/* An edge passes where along - share * plane's ramp is `offset`. Anywhere in a cell that differs by
 * less than `reach` from its middle, with a quarter of a pixel to spare for rounding. */
typedef struct edge {
    float share, offset, reach;
    float sure; /* the reach, and all that rounding can do under the strongest zoom */
} edge;

INLINE edge edge_of(const batch *quads, int along, float bound, float plane, bool parallel)
{
    const vx_ramp *own = &quads->ramps[along], *facing = quads->ramps;
    edge made = {.share = parallel ? 0 : bound * plane, .offset = parallel ? bound : 0};
    made.reach = 1.75f * (fabsf(own->step_x - made.share * facing->step_x) +
                          fabsf(own->step_y - made.share * facing->step_y));
    made.sure = made.reach + 2 * VX_ROUNDING * (own->largest + fabsf(made.share) * facing->largest);
    return made;
}

typedef struct lists {
    uint32_t *end, *covered_end;
} lists;

INLINE lists visit_quad(const vx_canvas *canvas, const batch *quads, vx_rect cells, int quad,
                        bool parallel, bool sorted, lists ends)
{
    float plane = quads->plane[quad];
    edge low_u = edge_of(quads, 1, quads->low_u[quad], plane, parallel);
    edge high_u = edge_of(quads, 1, quads->high_u[quad], plane, parallel);
    edge low_v = edge_of(quads, 2, quads->low_v[quad], plane, parallel);
    edge high_v = edge_of(quads, 2, quads->high_v[quad], plane, parallel);

    const vx_ramp *ramps = quads->ramps;
    for (int first = cells.left; first <= cells.right; first += LANES) {
        ints column = lane_numbers() + first;
        mask within = ints_below(column, all_ints(cells.right + 1));
        floats columns[3];
        EACH_AXIS columns[axis] = load_floats(ramps[axis].columns + first);
        for (int row = cells.top; row <= cells.bottom; row++) {
            floats a = columns[0] + ramps[0].rows[row], u = columns[1] + ramps[1].rows[row];
            floats v = columns[2] + ramps[2].rows[row];
            floats past_low_u = u - low_u.share * a, past_high_u = u - high_u.share * a;
            floats past_low_v = v - low_v.share * a, past_high_v = v - high_v.share * a;
            mask wanted = within &
                          having(widen(&canvas->open.cells[row * VX_CELL_STRIDE + first]), 0xffff) &
                          at_most(all(low_u.offset - low_u.reach), past_low_u) &
                          at_most(past_high_u, all(high_u.offset + high_u.reach)) &
                          at_most(all(low_v.offset - low_v.reach), past_low_v) &
                          at_most(past_high_v, all(high_v.offset + high_v.reach));
            ints visit = column | (row << VISIT_Y_SHIFT | quad << VISIT_QUAD_SHIFT);
            unsigned tested = bits_of(wanted);
            if (sorted) {
                unsigned covered = tested & bits_of(below(all(low_u.offset + low_u.sure), past_low_u) &
                                           below(past_high_u, all(high_u.offset - high_u.sure)) &
                                           below(all(low_v.offset + low_v.sure), past_low_v) &
                                           below(past_high_v, all(high_v.offset - high_v.sure)));
                ends.covered_end = append(ends.covered_end, visit, covered, canvas->packing);
                tested &= ~covered;
            }
            ends.end = append(ends.end, visit, tested, canvas->packing);
        }
    }
    return ends;
}

INLINE uint32_t *visit_large(vx_canvas *canvas, const batch *quads, const uint32_t *large,
                             const uint32_t *large_end, uint32_t *visits, uint32_t *end,
                             bool parallel)
{
    uint32_t covered[VX_TILE_CELLS * VX_TILE_CELLS + VX_WIDEST_VECTOR];
    for (; large < large_end; large++) {
        uint32_t last = *large >> VISIT_BITS;
        vx_rect cells = {*large & 63, *large >> VISIT_Y_SHIFT & 63, last & 63,
                         (int)(last >> VISIT_Y_SHIFT)};
        int quad = *large >> VISIT_QUAD_SHIFT & (BATCH_QUADS - 1);
        lists ends = {end, covered};
        ends = (cells.right - cells.left - 1) * (cells.bottom - cells.top - 1) < CELLS_WORTH_SORTING
                   ? visit_quad(canvas, quads, cells, quad, parallel, false, ends)
                   : visit_quad(canvas, quads, cells, quad, parallel, true, ends);
        end = ends.end;
        if (ends.covered_end > covered || end - visits > VISITS_BEFORE_LARGE) {
            VX_KERNEL(vx_fill_cells)(canvas, quads, visits, end); /* first, as their order counts */
            VX_KERNEL(vx_cover_cells)(canvas, quads, covered, ends.covered_end);
            end = visits;
        }
    }
    return end;
}

uint32_t *VX_KERNEL(vx_visit_large)(vx_canvas *canvas, const batch *quads, const uint32_t *large,
                                    const uint32_t *large_end, uint32_t *visits, uint32_t *end)
{
    return canvas->rays.orthographic ? visit_large(canvas, quads, large, large_end, visits, end, true)
                                     : visit_large(canvas, quads, large, large_end, visits, end, false);
}
