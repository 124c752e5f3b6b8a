/* The rasteriser's innermost loop, which tests one quad against the 16 pixels of one stamp and
 * updates the layer. It needs no division. */
#include "render/pipeline/kernels/batch.h"
#include "render/pipeline/kernels/peel.h"

typedef enum purpose { PLAIN, OCCLUDED, PEELED } purpose;

INLINE unsigned holes_of(const vx_rasterizer *raster, const batch *quads, uint32_t visit)
{
    const vx_drawn_surface *surface =
        &quads->surfaces[quads->attributes[visit >> VISIT_QUAD_SHIFT] & VX_SURFACE_MASK];
    if (!surface->cutout)
        return 0;
    return VX_KERNEL(vx_find_holes)(raster, quads, visit, surface->cutout,
                                    surface->drifts ? raster->drift : 0);
}

INLINE void fill(vx_rasterizer *raster, const batch *quads, uint32_t *visits, const uint32_t *end,
                 bool parallel, bool covered, purpose goal, bool of_actor, bool cutouts)
{
    vx_layer *layer = raster->layer;
    const vx_gradient *gradients = quads->gradients;
    const uint32_t *attributes = quads->attributes;
    const int32_t actor = raster->actor;
    const uint32_t flags = of_actor ? VX_ID_ACTOR : 0;
    const floats near_key = all(raster->near_key);

    uint32_t *const occluded = visits; /* those that need occlusion are compacted in place */
    uint16_t occluded_pixels[VISIT_ROOM];
    int occluded_count = 0;

    for (; visits < end; visits++) {
        size_t x = column_of_visit(*visits), y = row_of_visit(*visits),
               stamp = stamp_of_visit(*visits);
        size_t quad = *visits >> VISIT_QUAD_SHIFT;
        unsigned open = raster->open.stamps[stamp];
        if (cutouts)
            open &= ~holes_of(raster, quads, *visits);
        unsigned newly = 0, met_any = 0;
        const float *floor_keys =
            goal == PEELED ? vx_rasterizer_floor(raster, stamp) : raster->blank_keys;
        const float *old_keys = raster->visited[stamp] ? layer->stamps[stamp].keys : floor_keys;
        raster->visited[stamp] = true;
        ints id = all_ints((int32_t)((attributes[quad] & VX_ID_ATTRIBUTES) | flags));

        quad_sample met[VX_STAMP_PIXELS / LANES];
#pragma GCC unroll 4
        for (int first = 0; first < VX_STAMP_PIXELS; first += LANES)
            met[first / LANES] = sample_quad(quads, gradients, quad, x, y, first, parallel);
#pragma GCC unroll 4
        for (int first = 0; first < VX_STAMP_PIXELS; first += LANES) {
            const quad_sample *here = &met[first / LANES];
            floats ceiling =
                goal == PEELED ? peel_ceiling(raster, stamp, first, parallel) : near_key;
            mask counts = mask_of(open, first) & at_most(here->key, ceiling);
            if (!covered)
                counts &= here->inside;
            if (goal == PEELED)
                met_any |= bits_of(counts & below(load_floats(floor_keys + first), here->key))
                           << first;

            floats old = load_floats(old_keys + first);
            mask wins = counts & below(old, here->key);
            store_floats(layer->stamps[stamp].keys + first,
                         greater(choose(counts, here->key, all(-INFINITY)), old));
            store_only(wins, layer->stamps[stamp].ids + first, id);
            if (of_actor)
                store_only(wins, layer->extras->actors[stamp] + first, all_ints(actor));
            newly |= bits_of(wins) << first;
        }
        unsigned drawn = layer->drawn.stamps[stamp];
        if (goal == PEELED) {
            raster->peel.deeper.stamps[stamp] |= (uint16_t)(met_any & drawn);
            raster->peel.met |= met_any != 0;
        }
        layer->drawn.stamps[stamp] = (uint16_t)(drawn | newly);
        if (goal == OCCLUDED) {
            occluded[occluded_count] = *visits;
            occluded_pixels[occluded_count] = (uint16_t)newly;
            occluded_count += (newly != 0) & (quads->occlusion_starts[quad] != 0);
        }
    }
    if (occluded_count)
        VX_KERNEL(vx_occlude_stamps)(raster, quads, occluded, occluded_pixels, occluded_count);
}

INLINE void fill_for_purpose(vx_rasterizer *raster, const batch *quads, uint32_t *visits,
                             const uint32_t *end, bool parallel, bool covered, bool cutouts)
{
    bool of_actor = raster->actor != VX_THE_WORLD;
    if (raster->peel.opaque)
        fill(raster, quads, visits, end, parallel, covered, PEELED, of_actor, cutouts);
    else if (quads->occlusion)
        fill(raster, quads, visits, end, parallel, covered, OCCLUDED, of_actor, cutouts);
    else if (of_actor || cutouts)
        fill(raster, quads, visits, end, parallel, covered, PLAIN, of_actor, cutouts);
    else /* the commonest case gets its own copy, as it is short of registers */
        fill(raster, quads, visits, end, parallel, covered, PLAIN, false, false);
}

INLINE void fill_for_rays(vx_rasterizer *raster, const batch *quads, uint32_t *visits,
                          const uint32_t *end, bool covered, bool cutouts)
{
    if (raster->rays.orthographic)
        fill_for_purpose(raster, quads, visits, end, true, covered, cutouts);
    else
        fill_for_purpose(raster, quads, visits, end, false, covered, cutouts);
}

/* This is not inlined, so that chunks without holes pay nothing for them. */
__attribute__((noinline)) static void fill_cutouts(vx_rasterizer *raster, const batch *quads,
                                                   uint32_t *visits, const uint32_t *end)
{
    fill_for_rays(raster, quads, visits, end, false, true);
}

void VX_KERNEL(vx_fill_stamps)(vx_rasterizer *raster, const batch *quads, uint32_t *visits,
                               const uint32_t *end)
{
    if (quads->surfaces)
        fill_cutouts(raster, quads, visits, end);
    else
        fill_for_rays(raster, quads, visits, end, false, false);
}

void VX_KERNEL(vx_cover_stamps)(vx_rasterizer *raster, const batch *quads, uint32_t *visits,
                                const uint32_t *end)
{
    if (quads->surfaces)
        fill_cutouts(raster, quads, visits, end);
    else
        fill_for_rays(raster, quads, visits, end, true, false);
}
