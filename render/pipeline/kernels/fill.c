/* The innermost loop: one quad against the 16 pixels of one cell, with no division. */
#include "render/pipeline/kernels/batch.h"
#include "render/pipeline/kernels/lanes.h"

typedef enum purpose { PLAIN, OCCLUDED, PEELED } purpose;

/* One quad at a vector of pixels. */
typedef struct meeting {
    floats key, u, v;
    ints inside;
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
    ints inside = (at[1] >= quads->low_u[quad] * scale) & (at[1] <= quads->high_u[quad] * scale) &
                  (at[2] >= quads->low_v[quad] * scale) & (at[2] <= quads->high_v[quad] * scale);
    return (meeting){key, at[1], at[2], inside};
}

/* The occlusion word of the voxel's face that each pixel lies on. */
INLINE ints find_occlusion(const batch *quads, int quad, const meeting *met, bool parallel)
{
    uint32_t start = quads->occlusion_starts[quad];
    if (!start)
        return all_ints(0);
    int32_t columns = (int32_t)vx_span_columns(quads->spans[quad]);
    int32_t rows = (int32_t)vx_span_rows(quads->spans[quad]);
    floats depth = parallel ? all(1) : 1 / met->key;
    ints column = to_ints(clamp(met->u * depth - quads->low_u[quad], 0, (float)(columns - 1)));
    ints row = to_ints(clamp(met->v * depth - quads->low_v[quad], 0, (float)(rows - 1)));
    const uint32_t *words = quads->occlusion + start;
    if (columns * rows <= 8)
        return (ints)pick((const float *)words, row * columns + column);
    return gather(words, row * columns + column);
}

INLINE void blend_into(uint32_t *pixels, ints mask, ints values)
{
    store_ints(pixels, choose_ints(mask, values, load_ints(pixels)));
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
            ints counts = here->inside & mask_of(open, first) & (here->key <= ceiling);
            if (goal == PEELED)
                met_any |= bits_of(counts & (here->key > load_floats(floor_keys + first))) << first;

            floats old = load_floats(old_keys + first);
            ints wins = counts & (here->key > old);
            store_floats(layer->cells[cell].keys + first, choose(wins, here->key, old));
            blend_into(layer->cells[cell].ids + first, wins, id);
            if (goal == OCCLUDED)
                blend_into(layer->details[cell] + first, wins,
                           find_occlusion(quads, quad, here, parallel));
            if (flags)
                blend_into(layer->actors[cell] + first, wins, all_ints(actor));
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
