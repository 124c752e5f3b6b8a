/* Paints the sky or the background colour. The sky changes so slowly that the four pixels in a row
 * of a stamp share one colour. */
#include "render/pipeline/kernels/halves.h"
#include "render/pipeline/kernels/strip.h"

enum { STAMPS_A_VECTOR = LANES / VX_STAMP_SIDE };

/* Returns the sky's colour for a few stamps, with one lane for each of their rows. */
INLINE ints sky_at(const vx_sky *sky, const floats start[3], const float across[3], int column)
{
    floats x = to_floats((lane_numbers() >> 2) + column) * VX_STAMP_SIDE + 1.5f, ray[3];
    EACH_AXIS ray[axis] = x * across[axis] + start[axis];
    floats haze = 1 - lesser(magnitude(ray[1]) / square_root(dot(ray, ray)), all(1));
    haze *= haze * haze; /* haze stays close to the horizon */
    ints pole = choose_ints(below(all(0), ray[1]), all_pixels(sky->zenith), all_pixels(sky->nadir));
    return pack_pixels(
        blend_colors(unpack_pixels(pole), unpack_pixels(all_pixels(sky->horizon)), share_of(haze)));
}

INLINE bool all_drawn(const uint16_t *stamps)
{
    uint64_t pixels = UINT64_MAX;
    memcpy(&pixels, stamps, STAMPS_A_VECTOR * sizeof *stamps);
    return pixels == UINT64_MAX;
}

void VX_KERNEL(vx_paint_background)(const vx_shader *shader, int row, vx_rect rect, strip *stamps)
{
    const vx_look look = shader->prepared->frame.look;
    const vx_sky sky = shader->prepared->sky;
    const uint16_t *drawn = &shader->opaque->drawn.stamps[row * VX_STAMP_STRIDE];
    floats y = to_floats((lane_numbers() & 3) + row * VX_STAMP_SIDE), start[3];
    float across[3];
    EACH_AXIS
    {
        start[axis] = y * (float)shader->sky.down.at[axis] + (float)shader->sky.forward.at[axis];
        across[axis] = (float)shader->sky.across.at[axis];
    }
    for (int column = rect.left / VX_STAMP_SIDE / STAMPS_A_VECTOR * STAMPS_A_VECTOR;
         column <= rect.right / VX_STAMP_SIDE; column += STAMPS_A_VECTOR)
        if (!all_drawn(drawn + column))
            store_fourfold(stamps->pixels + column * VX_STAMP_PIXELS,
                           look.sky ? sky_at(&sky, start, across, column)
                                    : all_pixels(look.background));
}
