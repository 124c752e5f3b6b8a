/* From a point on a surface to its texel. A point of a texture is two shares: of its width, and of
 * its height. */
#ifndef VX_PIPELINE_KERNELS_TEXELS_H
#define VX_PIPELINE_KERNELS_TEXELS_H

#include "render/pipeline/kernels/run.h"

/* Points are rounded to 12 bits within a texture, which leaves 19 to count its repeats. */
#define STEPS_A_TEXTURE 4096.0

/* What animated textures have moved by. */
INLINE halves drift_of(const vx_shader *shader)
{
    return all_halves(0, vx_texture_drift(shader->stage->frame.light.ticks));
}

INLINE halves point_of(floats across, floats down)
{
    return halves_of(round_to_ints(across) & 0xffff, round_to_ints(down)) << 4;
}

/* What turns a face's point into its texture's. */
INLINE uint32_t flips_of(int face)
{
    return (vx_texture_signs[0][face] < 0 ? 0xffffu : 0) |
           (vx_texture_signs[1][face] < 0 ? 0xffff0000u : 0);
}

/* The rays' origin within its voxel. */
INLINE float start_along(const vx_rays *rays, int axis)
{
    return (float)((rays->origin.at[axis] - floor(rays->origin.at[axis])) * STEPS_A_TEXTURE);
}

INLINE floats side_of_texture(ints place)
{
    return (floats)(((place & VX_PLACE_SIDE_MASK) + 127) << 23);
}

/* In the copy of the texture with this side. */
INLINE ints texel_index(ints place, halves point, floats side)
{
    ints whole_side = to_ints(side);
    halves rows = halves_of(all_ints(0), whole_side);
    return (ints)((uints)place >> VX_PLACE_TEXEL_SHIFT) +
           sum_of_products(part_of(point, twice(whole_side)) + rows, rows | all_halves(1, 0));
}

/* No real surface is black. Levels below this are raised halfway to it before they are lit, so that
 * the sides of the darkest cube still differ. */
enum { SHEEN = 44 << 8 };

INLINE colors with_sheen(colors levels, halves sheen)
{
    return (colors){levels.rb + (excess(sheen, levels.rb) >> 1),
                    levels.ga + (excess(sheen & all_halves(0xffff, 0), levels.ga) >> 1)};
}

INLINE halves sheen_of(const vx_shader *shader)
{
    return twice(all_ints(shader->stage->frame.look.lighting ? SHEEN : 0));
}

#endif
