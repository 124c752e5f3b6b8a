/* The alpha test. It reads a texture at its full size, so a hole is where it is at any distance. */
#include "render/pipeline/kernels/batch.h"

enum { STEP_BITS = 12, STEPS = 1 << STEP_BITS }; /* in a voxel, as shading counts them */

/* Returns a point's place within its voxel, in 65536ths. The low bytes of `span` are the quad's
 * first and last sixteenth, and `low` is where the first one starts. */
INLINE ints place_in_voxel(floats along, float low, uint32_t span, float sign)
{
    const uint32_t first = (span & 255) * (STEPS / 16),
                   end = ((span >> 8 & 255) + 1) * (STEPS / 16);
    floats steps = clamp((along - low) * STEPS + (float)first, (float)first, (float)(end - 1));
    return ((round_to_ints(steps) & (STEPS - 1)) << (16 - STEP_BITS)) ^ (sign < 0 ? 0xffff : 0);
}

INLINE unsigned find_holes(const batch *quads, uint32_t visit, const vx_texture *texture,
                           uint32_t drift, bool parallel)
{
    const size_t quad = visit >> VISIT_QUAD_SHIFT;
    const uint32_t span = quads->spans[quad],
                   face = vx_bucket_of(quads->attributes[quad] & VX_ID_ATTRIBUTES);
    const int side_bits = __builtin_ctz(texture->side);
    unsigned holes = 0;
#pragma GCC unroll 4
    for (int first = 0; first < VX_STAMP_PIXELS; first += LANES) {
        quad_sample met = sample_quad(quads, quads->gradients, quad, column_of_visit(visit),
                                      row_of_visit(visit), first, parallel);
        if (!bits_of(met.inside))
            continue;
        floats depth = parallel ? all(1) : 1 / met.key;
        ints u = place_in_voxel(met.u * depth, quads->low_u[quad], span, vx_texture_signs[0][face]);
        ints v = place_in_voxel(met.v * depth, quads->low_v[quad], span >> 16,
                                vx_texture_signs[1][face]);
        ints row = ((v - (int32_t)drift) & 0xffff) >> (16 - side_bits);
        uints texels = (uints)gather(texture->texels, row << side_bits | u >> (16 - side_bits));
        holes |= bits_of(ints_below((ints)(texels >> 24), all_ints(VX_HOLE_ALPHA + 1))) << first;
    }
    return holes;
}

unsigned VX_KERNEL(vx_find_holes)(const vx_rasterizer *raster, const batch *quads, uint32_t visit,
                                  const vx_texture *texture, uint32_t drift)
{
    return raster->rays.orthographic ? find_holes(quads, visit, texture, drift, true)
                                     : find_holes(quads, visit, texture, drift, false);
}
