/* Blends translucent layers from front to back. They are mixed as sRGB levels, as image editors and
 * browsers mix theirs. */
#include "render/pipeline/kernels/run.h"

INLINE colors load_blended(const vx_blend_buffer *blended, int stamp, int first)
{
    return (colors){(halves)load_ints(blended->stamps[stamp][0] + first),
                    (halves)load_ints(blended->stamps[stamp][1] + first)};
}

/* Composites `front` over `behind`. `front` and the result are premultiplied by their alpha. */
INLINE colors over(colors front, ints behind)
{
    colors seen = weighted(unpack_pixels(behind), ~opacity_of(front));
    return (colors){capped_sum(front.rb, seen.rb), capped_sum(front.ga, seen.ga)};
}

/* Adds a layer to one stamp, and returns the pixels that are now saturated: less than half a level
 * can still come through, or so little that 16 bits could not count this layer. */
INLINE unsigned add_stamp(vx_blend_buffer *blended, int stamp, unsigned drawn,
                          const uint32_t *pixels)
{
    bool fresh = !blended->covered.stamps[stamp];
    unsigned full = 0;
#pragma GCC unroll 4
    for (int first = 0; first < VX_STAMP_PIXELS; first += LANES) {
        colors sum = fresh ? unpack_pixels(all_ints(0)) : load_blended(blended, stamp, first);
        ints added = only(mask_of(drawn, first), load_ints(pixels + first));
        ints before = (ints)((uints)sum.ga >> 16);
        sum = over(sum, added);
        ints alpha = (ints)((uints)sum.ga >> 16);
        mask stalled = equal(alpha, before) & having((ints)((uints)added >> 24), 255);
        full |= bits_of(stalled | ints_below(all_ints(0xff00 - 128), alpha)) << first;
        store_ints(blended->stamps[stamp][0] + first, (ints)sum.rb);
        store_ints(blended->stamps[stamp][1] + first, (ints)sum.ga);
    }
    blended->covered.stamps[stamp] |= (uint16_t)drawn;
    return full;
}

vx_status VX_KERNEL(vx_blend_layer)(vx_shader *shader, const vx_layer *layer, vx_mask *pending)
{
    strip stamps;
    for (int row = 0; row < VX_TILE_STAMPS; row++) {
        const uint16_t *drawn = &layer->drawn.stamps[row * VX_STAMP_STRIDE];
        uint64_t columns = stamps_touched(drawn);
        if (!columns)
            continue;
        VX_TRY(VX_KERNEL(vx_shade_row)(shader, layer, row, &stamps));
        for (; columns; columns &= columns - 1) {
            int column = __builtin_ctzll(columns), stamp = row * VX_STAMP_STRIDE + column;
            unsigned full = add_stamp(shader->blended, stamp, drawn[column],
                                      stamps.pixels + column * VX_STAMP_PIXELS);
            pending->stamps[stamp] &= (uint16_t)~full;
        }
    }
    return VX_OK;
}

INLINE ints without_weight(halves channel, floats per_alpha)
{
    return to_ints(lesser(to_floats((ints)channel) * per_alpha, all(0xff00)));
}

/* Converts premultiplied alpha back to straight alpha. */
INLINE colors straight(colors levels)
{
    ints alpha = (ints)((uints)levels.ga >> 16);
    floats per_alpha = 0xff00 / greater(to_floats(alpha), all(1));
    halves low = all_halves(0xffff, 0);
    return (colors){halves_of(without_weight(levels.rb & low, per_alpha),
                              without_weight((halves)((uints)levels.rb >> 16), per_alpha)),
                    halves_of(without_weight(levels.ga & low, per_alpha), alpha)};
}

void VX_KERNEL(vx_composite_blended)(const vx_shader *shader, int row, strip *stamps)
{
    const vx_blend_buffer *blended = shader->blended;
    const vx_look *look = &shader->prepared->frame.look;
    const bool see_through = !look->sky && look->background.a < 255;
    for (uint64_t columns = stamps_touched(&blended->covered.stamps[row * VX_STAMP_STRIDE]);
         columns; columns &= columns - 1) {
        int column = __builtin_ctzll(columns), stamp = row * VX_STAMP_STRIDE + column;
#pragma GCC unroll 4
        for (int first = 0; first < VX_STAMP_PIXELS; first += LANES) {
            uint32_t *place = stamps->pixels + column * VX_STAMP_PIXELS + first;
            colors sum = over(load_blended(blended, stamp, first), load_ints(place));
            store_only(mask_of(blended->covered.stamps[stamp], first), place,
                       pack_pixels(see_through ? straight(sum) : sum));
        }
    }
}
