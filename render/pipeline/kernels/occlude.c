/* Interpolates ambient occlusion from the corners of voxel faces to pixels. It runs after a batch
 * has been filled, so that it handles only the visits that drew something. */
#include "render/pipeline/kernels/batch.h"
#include "render/pipeline/kernels/halves.h"

/* Returns a point's position along a quad, in 256ths of a voxel from the first voxel that the quad
 * touches. */
INLINE ints steps_into(floats along, float low, uint32_t span)
{
    float start = low - (float)(span & 15) * (1.0f / 16);
    return to_ints(clamp((along - start) * 256, 0, (float)(vx_span_columns(span) * 256 - 1)));
}

/* A vector of pixels seldom spans many voxels, so a small table lookup usually replaces the
 * gather. */
INLINE ints read_nearby(const uint32_t *words, uint32_t columns, ints index, mask lanes)
{
    int32_t first = index[__builtin_ctz(bits_of(lanes))] - (int32_t)columns - 1;
    first = first > 0 ? first : 0;
    if (bits_of(except(lanes, equal((index - first) & -VX_NEARBY_WORDS, all_ints(0)))))
        return gather(words, index);
    return pick_nearby(words + first, index - first);
}

/* Interpolates between the corners of the voxel face that each pixel lies on. The result is shifted
 * to its place in a pixel's id. */
INLINE ints find_occlusion(const batch *quads, size_t quad, const quad_sample *met, mask lanes,
                           bool parallel)
{
    uint32_t start = quads->occlusion_starts[quad], span = quads->spans[quad];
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
    halves between = blend((halves)((uints)edges << 16), edges, (halves)((uints)v << 24));
    uints both = (uints)part_of(between, all_halves(0, quads->occlusion_share));
    return (ints)(both >> VX_ID_OCCLUSION_SHIFT << VX_ID_OCCLUSION_SHIFT);
}

INLINE void occlude(vx_layer *layer, const batch *quads, const uint32_t *visits,
                    const uint16_t *drawn, int count, bool parallel)
{
    const vx_gradient *gradients = quads->gradients;
    for (int i = 0; i < count; i++) {
        size_t x = column_of_visit(visits[i]), y = row_of_visit(visits[i]);
        size_t quad = visits[i] >> VISIT_QUAD_SHIFT;
        vx_stamp *stamp = &layer->stamps[stamp_of_visit(visits[i])];
#pragma GCC unroll 4
        for (int first = 0; first < VX_STAMP_PIXELS; first += LANES) {
            mask lanes = mask_of(drawn[i], first);
            if (LANES < VX_STAMP_PIXELS && !bits_of(lanes))
                continue;
            quad_sample met = sample_quad(quads, gradients, quad, x, y, first, parallel);
            ints hidden = find_occlusion(quads, quad, &met, lanes, parallel);
            lanes &= equal((ints)met.key, load_ints(stamp->keys + first));
            store_ints(stamp->ids + first, load_ints(stamp->ids + first) | only(lanes, hidden));
        }
    }
}

void VX_KERNEL(vx_occlude_stamps)(vx_rasterizer *raster, const batch *quads, const uint32_t *visits,
                                  const uint16_t *drawn, int count)
{
    if (raster->rays.orthographic)
        occlude(raster->layer, quads, visits, drawn, count, true);
    else
        occlude(raster->layer, quads, visits, drawn, count, false);
}
