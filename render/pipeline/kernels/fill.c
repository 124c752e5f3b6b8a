/* The innermost loop: one quad against the 16 pixels of one cell, with no division. */
#include "render/pipeline/kernels/batch.h"
#include "render/pipeline/kernels/halves.h"
#include "render/pipeline/kernels/moves.h"

typedef enum purpose { PLAIN, OCCLUDED, PEELED } purpose;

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

/* How far a point lies from a quad's start, in 256ths of a voxel from the first that it touches. */
INLINE ints steps_into(floats along, float low, uint32_t span)
{
    float start = low - (float)(span & 15) * (1.0f / 16);
    return to_ints(clamp((along - start) * 256, 0, (float)(vx_span_columns(span) * 256 - 1)));
}

/* A vector of pixels seldom spans many voxels, and so is spared the gather. */
INLINE ints read_nearby(const uint32_t *words, uint32_t columns, ints index, mask lanes)
{
    uint32_t first = (uint32_t)index[__builtin_ctz(bits_of(lanes))];
    first = first > columns ? first - columns - 1 : 0;
    ints from_first = index - (int32_t)first;
    if (bits_of(except(lanes, equal(from_first & ~(VX_NEARBY_WORDS - 1), all_ints(0)))))
        return gather(words, index);
    return pick_nearby(words + first, from_first);
}

/* Between the corners of the voxel's face that each pixel lies on, placed as in a pixel's id. */
INLINE ints find_occlusion(const batch *quads, int quad, const meeting *met, mask lanes,
                           bool parallel)
{
    uint32_t start = quads->occlusion_starts[quad], span = quads->spans[quad];
    if (!start || !bits_of(lanes))
        return all_ints(0);
    floats depth = parallel ? all(1) : 1 / met->key;
    ints u = steps_into(met->u * depth, quads->low_u[quad], span);
    ints v = steps_into(met->v * depth, quads->low_v[quad], span >> 16);
    uint32_t columns = vx_span_columns(span);
    ints index = sum_of_products(halves_of(u, v) >> 8, all_halves(1, columns));
    const uint32_t *words = quads->occlusion + start;
    halves corners = (halves)(columns * vx_span_rows(span) <= VX_NEARBY_WORDS
                                  ? pick_nearby(words, index)
                                  : read_nearby(words, columns, index, lanes));
    halves edges = blend(corners << 8, corners & 0xff00, twice(u) << 8);
    uints both = (uints)blend((halves)((uints)edges << 16), edges, (halves)((uints)v << 24));
    return (ints)(both >> VX_ID_OCCLUSION_SHIFT << VX_ID_OCCLUSION_SHIFT);
}

INLINE floats peel_ceiling(const vx_canvas *canvas, int cell, int first, bool parallel)
{
    if (!canvas->peel.previous)
        return all(canvas->near_key);
    floats last = load_floats(canvas->peel.previous->cells[cell].keys + first);
    return last - (magnitude(last) * VX_PEEL_SHARE + (parallel ? VX_PEEL_ORTHOGRAPHIC_GAP : 0));
}

INLINE void fill(vx_canvas *canvas, const batch *quads, const uint32_t *visits, const uint32_t *end,
                 bool parallel, purpose goal)
{
    vx_layer *layer = canvas->layer;
    const vx_ramp *const ramps[3] = {quads->ramps[0], quads->ramps[1], quads->ramps[2]};
    const uint32_t *paints = quads->paints;
    const int32_t actor = canvas->actor;
    const uint32_t flags = actor == VX_THE_WORLD ? 0 : VX_ID_ACTOR;
    const floats near_key = all(canvas->near_key);

    for (; visits < end; visits++) {
        int x = *visits & 63, y = *visits >> VISIT_Y_SHIFT & 63, cell = cell_of_visit(*visits);
        int quad = (int)(*visits >> VISIT_QUAD_SHIFT);
        unsigned drawn = layer->drawn.cells[cell], open = canvas->open.cells[cell];
        unsigned newly = 0, met_any = 0;
        const float *floor_keys =
            goal == PEELED ? vx_canvas_floor(canvas, cell) : canvas->blank_keys;
        const float *old_keys = drawn ? layer->cells[cell].keys : floor_keys;
        ints id = all_ints((int32_t)((paints[quad] & VX_ID_PAINT) | flags));

        meeting met[VX_CELL_PIXELS / LANES];
#pragma GCC unroll 4
        for (int first = 0; first < VX_CELL_PIXELS; first += LANES)
            met[first / LANES] = meet(quads, ramps, quad, x, y, first, parallel);
#pragma GCC unroll 4
        for (int first = 0; first < VX_CELL_PIXELS; first += LANES) {
            const meeting *here = &met[first / LANES];
            floats ceiling =
                goal == PEELED ? peel_ceiling(canvas, cell, first, parallel) : near_key;
            mask counts = here->inside & mask_of(open, first) & at_most(here->key, ceiling);
            if (goal == PEELED)
                met_any |= bits_of(counts & below(load_floats(floor_keys + first), here->key))
                           << first;

            floats old = load_floats(old_keys + first);
            mask wins = counts & below(old, here->key);
            store_floats(layer->cells[cell].keys + first, choose(wins, here->key, old));
            store_only(wins, layer->cells[cell].ids + first,
                       goal == OCCLUDED ? id | find_occlusion(quads, quad, here, wins, parallel)
                                        : id);
            if (flags)
                store_only(wins, layer->actors[cell] + first, all_ints(actor));
            newly |= bits_of(wins) << first;
        }
        if (goal == PEELED)
            canvas->peel.deeper.cells[cell] |= (uint16_t)(met_any & drawn);
        layer->drawn.cells[cell] = (uint16_t)(drawn | newly);
    }
}

INLINE void fill_for_purpose(vx_canvas *canvas, const batch *quads, const uint32_t *visits,
                             const uint32_t *end, bool parallel)
{
    if (canvas->peel.opaque)
        fill(canvas, quads, visits, end, parallel, PEELED);
    else if (quads->occlusion)
        fill(canvas, quads, visits, end, parallel, OCCLUDED);
    else
        fill(canvas, quads, visits, end, parallel, PLAIN);
}

void VX_KERNEL(vx_fill_cells)(vx_canvas *canvas, const batch *quads, const uint32_t *visits,
                              const uint32_t *end)
{
    if (canvas->rays.orthographic)
        fill_for_purpose(canvas, quads, visits, end, true);
    else
        fill_for_purpose(canvas, quads, visits, end, false);
}
