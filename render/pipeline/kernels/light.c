/* Fetches a run's texels, applies sunlight, shadow, lamps, occlusion and emission, and stores the
 * colours. */
#include "render/pipeline/kernels/run.h"

/* The shares that a pixel would lose if all of the sky were hidden. The foot of a high wall loses
 * half of that. Blue loses least, which keeps corners from looking dirty. */
enum { OCCLUDED_RED = 50000, OCCLUDED_GREEN = 48500, OCCLUDED_BLUE = 45000 };

/* Levels below this are raised halfway to it before they are lit, so that the sides of a black cube
 * still differ. */
enum { BLACK_LIFT = 44 << 8 };

INLINE colors with_black_lift(colors levels, halves black_lift)
{
    return (colors){levels.rb + (excess(black_lift, levels.rb) >> 1),
                    levels.ga + (excess(black_lift & all_halves(0xffff, 0), levels.ga) >> 1)};
}

INLINE halves black_lift_of(const vx_shader *shader)
{
    return twice(all_ints(shader->prepared->frame.look.lighting ? BLACK_LIFT : 0));
}

INLINE colors shaded(const vx_face_lights *face_lights, colors tint, ints id, halves shadow)
{
    tint.rb -= part_of((halves)pick(face_lights->shadows[0], faces_of(id)), shadow);
    tint.ga -= part_of((halves)pick(face_lights->shadows[1], faces_of(id)), shadow);
    return tint;
}

/* Tints are about the square roots of light, so their squares add up. A lamp adds less where there
 * is much light already, as it seems to by day. */
INLINE ints add_lamp_channel(ints tint, ints lamp)
{
    const floats own = to_floats(tint) * (1.0f / VX_TINT_ONE),
                 added = to_floats(lamp) * (1.0f / VX_TINT_ONE);
    const floats sum = own * own + added * added * greater(1 - 0.75f * own * own, all(0.1f));
    return choose_ints(having(lamp, 0xffff),
                       to_ints(lesser(square_root(sum) * VX_TINT_ONE, all(0xffff))), tint);
}

INLINE colors with_lamps(colors tint, colors lamps)
{
    const uints rb = (uints)tint.rb, ga = (uints)tint.ga;
    return (colors){
        halves_of(add_lamp_channel((ints)rb & 0xffff, (ints)lamps.rb & 0xffff),
                  add_lamp_channel((ints)(rb >> 16), (ints)((uints)lamps.rb >> 16))),
        halves_of(add_lamp_channel((ints)ga & 0xffff, (ints)lamps.ga & 0xffff), (ints)(ga >> 16))};
}

INLINE colors occluded(colors tint, ints id)
{
    halves hidden = twice((ints)((uints)id >> VX_ID_OCCLUSION_SHIFT << 8));
    tint.rb -= part_of(tint.rb, part_of(hidden, all_halves(OCCLUDED_RED, OCCLUDED_BLUE)));
    tint.ga -= part_of(tint.ga, part_of(hidden, all_halves(OCCLUDED_GREEN, 0)));
    return tint;
}

/* Raises the tint of emissive pixels toward 1, at which a texel shows its own colour. */
INLINE colors glowing(const float *emissions, colors tint, ints id, mask lanes)
{
    if (!bits_of(lanes))
        return tint;
    ints emission = gather(emissions, only(lanes, id & VX_SURFACE_MASK));
    halves share = share_of(square_root((floats)only(lanes, emission)));
    halves one = all_halves(VX_TINT_ONE, VX_TINT_ONE);
    tint.rb += part_of(excess(one, tint.rb), share);
    tint.ga += part_of(excess(one, tint.ga), share);
    return tint;
}

/* The steps that a run needs. Each set that is common gets a loop of its own. */
typedef struct steps {
    bool filtered, shadowed, occluded, glowing;
} steps;

INLINE void light_texels(const run *pixels, steps needed)
{
    const vx_face_lights face_lights = *pixels->face_lights;
    const vx_color *texels = pixels->atlas_texels;
    const ints solid =
        all_pixels((vx_color){.a = pixels->layer == pixels->shader->opaque ? 255 : 0});
    const halves black_lift = black_lift_of(pixels->shader);
    strip *stamps = pixels->stamps;
    for (int i = 0, count = pixels->count; i < count; i++) {
        const pixel_vector at = pixels->vectors[i];
        const mask lanes = mask_of(at.lanes, 0);
        const ints id = pixels->ids[i];
        colors levels = unpack_pixels(gather_stored(texels, &pixels->texels[i]));
        if (needed.filtered && at.lanes & bits_of(having((ints)pixels->finer_shares[i], 0xffff)))
            levels =
                blend_colors(levels, unpack_pixels(gather_stored(texels, &pixels->finer_texels[i])),
                             pixels->finer_shares[i]);
        colors tint = {(halves)pick(face_lights.tints[0], faces_of(id)),
                       (halves)pick(face_lights.tints[1], faces_of(id))};
        if (needed.shadowed)
            tint = shaded(&face_lights, tint, id, pixels->shadows[i]);
        const mask lamps = needed.glowing && pixels->traits & VX_ENTRY_EMISSIVE
                               ? lanes & having(pixels->entries[i], VX_ENTRY_EMISSIVE)
                               : mask_of(0, 0);
        if (needed.glowing && pixels->has_lamp_light) { /* What glows has its own light already. */
            const colors light = pixels->lamp_light[i];
            tint =
                with_lamps(tint, (colors){(halves)choose_ints(lamps, all_ints(0), (ints)light.rb),
                                          (halves)choose_ints(lamps, all_ints(0), (ints)light.ga)});
        }
        if (needed.occluded)
            tint = occluded(tint, id);
        halves lift = black_lift;
        if (needed.glowing) {
            tint = glowing(pixels->emissions, tint, id, lamps);
            lift = (halves)choose_ints(lamps, all_ints(0), (ints)black_lift);
        }
        const ints lit = pack_pixels(tinted(with_black_lift(levels, lift), tint)) | solid;
        if (at.lanes == EVERY_LANE)
            store_ints(colors_at(stamps, at), lit);
        else
            store_only(lanes, colors_at(stamps, at), lit);
    }
}

void VX_KERNEL(vx_light_texels)(const run *pixels)
{
    const vx_look *look = &pixels->shader->prepared->frame.look;
    const steps needed = {look->mipmaps, pixels->shader->sun_count > 0, look->ambient_occlusion,
                          pixels->traits & VX_ENTRY_EMISSIVE || pixels->has_lamp_light};
    if (!needed.filtered && !needed.shadowed && !needed.occluded && !needed.glowing)
        light_texels(pixels, (steps){0});
    else if (needed.filtered && needed.shadowed && !needed.glowing)
        light_texels(pixels, (steps){true, true, true, false});
    else
        light_texels(pixels, needed);
}
