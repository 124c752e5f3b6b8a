/* The rasteriser's innermost loop, which tests one quad against the 16 pixels of one stamp and
 * updates the layer. It needs no division. */
#include "render/pipeline/kernels/batch.h"

typedef enum purpose { PLAIN, OCCLUDED, PEELED } purpose;

INLINE floats peel_ceiling(const vx_canvas *canvas, size_t cell, int first, bool parallel)
{
    if (!canvas->peel.previous)
        return all(canvas->near_key);
    floats last = load_floats(canvas->peel.previous->cells[cell].keys + first);
    return last - (magnitude(last) * VX_PEEL_SHARE + (parallel ? VX_PEEL_ORTHOGRAPHIC_GAP : 0));
}

INLINE unsigned holes_of(const vx_canvas *canvas, const batch *quads, uint32_t visit)
{
    uint32_t surface = quads->paints[visit >> VISIT_QUAD_SHIFT] & VX_SURFACE_MASK;
    const vx_material *material = &quads->materials[surface >> VX_PAINT_MATERIAL_SHIFT];
    const vx_texture *cutout = vx_cutout_of(material, surface % (1 << VX_PAINT_MATERIAL_SHIFT));
    uint32_t drift = material->animated ? canvas->drift : 0;
    return cutout ? VX_KERNEL(vx_find_holes)(canvas, quads, visit, cutout, drift) : 0;
}

INLINE void fill(vx_canvas *canvas, const batch *quads, uint32_t *visits, const uint32_t *end,
                 bool parallel, bool covered, purpose goal, bool of_actor, bool cutouts)
{
    vx_layer *layer = canvas->layer;
    const vx_ramp *ramps = quads->ramps;
    const uint32_t *paints = quads->paints;
    const int32_t actor = canvas->actor;
    const uint32_t flags = of_actor ? VX_ID_ACTOR : 0;
    const floats near_key = all(canvas->near_key);

    uint32_t *const occluded = visits; /* those that need occlusion are compacted in place */
    uint16_t occluded_pixels[VISIT_ROOM];
    int occluded_count = 0;

    for (; visits < end; visits++) {
        size_t x = column_of_visit(*visits), y = row_of_visit(*visits),
               cell = cell_of_visit(*visits);
        size_t quad = *visits >> VISIT_QUAD_SHIFT;
        unsigned open = canvas->open.cells[cell];
        if (cutouts)
            open &= ~holes_of(canvas, quads, *visits);
        unsigned newly = 0, met_any = 0;
        const float *floor_keys =
            goal == PEELED ? vx_canvas_floor(canvas, cell) : canvas->blank_keys;
        const float *old_keys = canvas->visited[cell] ? layer->cells[cell].keys : floor_keys;
        canvas->visited[cell] = true;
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
            mask counts = mask_of(open, first) & at_most(here->key, ceiling);
            if (!covered)
                counts &= here->inside;
            if (goal == PEELED)
                met_any |= bits_of(counts & below(load_floats(floor_keys + first), here->key))
                           << first;

            floats old = load_floats(old_keys + first);
            mask wins = counts & below(old, here->key);
            store_floats(layer->cells[cell].keys + first,
                         greater(choose(counts, here->key, all(-INFINITY)), old));
            store_only(wins, layer->cells[cell].ids + first, id);
            if (of_actor)
                store_only(wins, layer->actors[cell] + first, all_ints(actor));
            newly |= bits_of(wins) << first;
        }
        unsigned drawn = layer->drawn.cells[cell];
        if (goal == PEELED) {
            canvas->peel.deeper.cells[cell] |= (uint16_t)(met_any & drawn);
            canvas->peel.met |= met_any != 0;
        }
        layer->drawn.cells[cell] = (uint16_t)(drawn | newly);
        if (goal == OCCLUDED) {
            occluded[occluded_count] = *visits;
            occluded_pixels[occluded_count] = (uint16_t)newly;
            occluded_count += (newly != 0) & (quads->occlusion_starts[quad] != 0);
        }
    }
    if (occluded_count)
        VX_KERNEL(vx_occlude_cells)(canvas, quads, occluded, occluded_pixels, occluded_count);
}

INLINE void fill_for_purpose(vx_canvas *canvas, const batch *quads, uint32_t *visits,
                             const uint32_t *end, bool parallel, bool covered, bool cutouts)
{
    bool of_actor = canvas->actor != VX_THE_WORLD;
    if (canvas->peel.opaque)
        fill(canvas, quads, visits, end, parallel, covered, PEELED, of_actor, cutouts);
    else if (quads->occlusion)
        fill(canvas, quads, visits, end, parallel, covered, OCCLUDED, of_actor, cutouts);
    else if (of_actor || cutouts)
        fill(canvas, quads, visits, end, parallel, covered, PLAIN, of_actor, cutouts);
    else /* the commonest case gets its own copy, as it is short of registers */
        fill(canvas, quads, visits, end, parallel, covered, PLAIN, false, false);
}

INLINE void fill_for_rays(vx_canvas *canvas, const batch *quads, uint32_t *visits,
                          const uint32_t *end, bool covered, bool cutouts)
{
    if (canvas->rays.orthographic)
        fill_for_purpose(canvas, quads, visits, end, true, covered, cutouts);
    else
        fill_for_purpose(canvas, quads, visits, end, false, covered, cutouts);
}

/* This is not inlined, so that chunks without holes pay nothing for them. */
__attribute__((noinline)) static void fill_cutouts(vx_canvas *canvas, const batch *quads,
                                                   uint32_t *visits, const uint32_t *end)
{
    fill_for_rays(canvas, quads, visits, end, false, true);
}

void VX_KERNEL(vx_fill_cells)(vx_canvas *canvas, const batch *quads, uint32_t *visits,
                              const uint32_t *end)
{
    if (quads->materials)
        fill_cutouts(canvas, quads, visits, end);
    else
        fill_for_rays(canvas, quads, visits, end, false, false);
}

void VX_KERNEL(vx_cover_cells)(vx_canvas *canvas, const batch *quads, uint32_t *visits,
                               const uint32_t *end)
{
    if (quads->materials)
        fill_cutouts(canvas, quads, visits, end);
    else
        fill_for_rays(canvas, quads, visits, end, true, false);
}
