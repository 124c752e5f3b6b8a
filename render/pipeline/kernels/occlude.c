/* Interpolates ambient occlusion from the corners of voxel faces to pixels. It runs after a batch
 * has been filled, so that it handles only the visits that drew something. */
#include "render/pipeline/kernels/batch.h"
#include "render/pipeline/kernels/halves.h"

/* What the pixels of one quad share. Positions count in 256ths of a voxel, from the first voxel
 * that the quad touches. */
typedef struct occluded_quad {
    floats start[2], last[2]; /* along u and v */
    halves strides;
    const uint32_t *words;
    uint32_t columns, faces;
} occluded_quad;

INLINE occluded_quad set_up(const batch *quads, size_t quad)
{
    const uint32_t span = quads->spans[quad], columns = vx_span_columns(span),
                   rows = vx_span_rows(span);
    return (occluded_quad){{all(quads->low_u[quad] * 256 - (float)((span & 15) * 16)),
                            all(quads->low_v[quad] * 256 - (float)((span >> 16 & 15) * 16))},
                           {all((float)(columns * 256 - 1)), all((float)(rows * 256 - 1))},
                           all_halves(1, columns),
                           quads->occlusion + quads->occlusion_starts[quad],
                           columns,
                           columns * rows};
}

/* A vector of pixels seldom spans many voxels, so a small table lookup usually replaces the
 * gather. */
INLINE ints read_faces(const occluded_quad *quad, ints index, unsigned lanes)
{
    if (quad->faces <= 8)
        return pick(quad->words, index);
    const int32_t first = index[0];
    if (!(lanes & ~bits_of(equal(index, all_ints(first)))))
        return all_ints((int32_t)quad->words[first]);
    int32_t start = index[__builtin_ctz(lanes)] - (int32_t)quad->columns - 1;
    start = start > 0 && quad->faces > VX_NEARBY_WORDS ? start : 0;
    if (lanes & ~bits_of(equal((index - start) & -VX_NEARBY_WORDS, all_ints(0))))
        return gather(quad->words, index);
    return pick_nearby(quad->words + start, index - start);
}

/* Interpolates between the corners of the voxel face that each pixel lies on. The result is shifted
 * to its place in a pixel's id. */
INLINE ints find_occlusion(const occluded_quad *quad, const quad_sample *met, unsigned lanes,
                           halves share, bool parallel)
{
    const floats scale = parallel ? all(256) : 256 / met->key;
    const ints u = to_ints(lesser(greater(met->u * scale - quad->start[0], all(0)), quad->last[0]));
    const ints v = to_ints(lesser(greater(met->v * scale - quad->start[1], all(0)), quad->last[1]));
    const halves corners =
        (halves)read_faces(quad, sum_of_products(halves_of(u, v) >> 8, quad->strides), lanes);
    const halves edges = blend(corners << 8, corners & 0xff00, twice(u) << 8);
    /* The two edges are weighted in one step, which leaves the result in the top byte. */
    const halves weights = part_of(twice(v) << 8 ^ all_halves(0xffff, 0), share);
    return (ints)((uints)sum_of_products(edges >> 1, weights >> 1) << 2 & 0xff000000u);
}

INLINE void occlude(vx_layer *layer, const batch *quads, const uint32_t *visits,
                    const uint16_t *drawn, int count, bool parallel)
{
    const vx_gradient *gradients = quads->gradients;
    const halves share = twice(all_ints(quads->occlusion_share));
    for (int i = 0; i < count;) {
        const size_t quad = visits[i] >> VISIT_QUAD_SHIFT;
        const occluded_quad own = set_up(quads, quad);
        do {
            const size_t x = column_of_visit(visits[i]), y = row_of_visit(visits[i]);
            vx_stamp *stamp = &layer->stamps[stamp_of_visit(visits[i])];
            const unsigned pixels = drawn[i];
            quad_sample met[VX_STAMP_PIXELS / LANES];
#pragma GCC unroll 4
            for (int first = 0; first < VX_STAMP_PIXELS; first += LANES)
                met[first / LANES] = sample_quad(quads, gradients, quad, x, y, first, parallel);
#pragma GCC unroll 4
            for (int first = 0; first < VX_STAMP_PIXELS; first += LANES) {
                const quad_sample *here = &met[first / LANES];
                const ints hidden =
                    find_occlusion(&own, here, pixels >> first & EVERY_LANE, share, parallel);
                const mask lanes =
                    mask_of(pixels, first) & equal((ints)here->key, load_ints(stamp->keys + first));
                store_ints(stamp->ids + first, load_ints(stamp->ids + first) | only(lanes, hidden));
            }
        } while (++i < count && visits[i] >> VISIT_QUAD_SHIFT == quad);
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
