/* Draws the endless ground onto the background. It lies under the whole scene, so it shows wherever
 * a ray that comes from above it meets no opaque surface. */
#include "render/pipeline/kernels/run.h"

/* Lays black over the background, as opaque as the share of the light that the shadow takes. */
static void darken(const run *pixels)
{
    const uint32_t sunny = pixels->face_lights->tints[1][VX_FACE_UP] & 0xffff;
    const uint32_t loss = pixels->face_lights->shadows[1][VX_FACE_UP] & 0xffff;
    const float per_share = sunny ? (float)loss / (float)sunny / 65535 : 0;
    for (int i = 0; i < pixels->count; i++) {
        uint32_t *place = colors_at(pixels->stamps, pixels->vectors[i]);
        const ints shadow = (ints)pixels->shadows[i] & 0xffff, behind = load_ints(place);
        const floats black = to_floats(shadow) * per_share;
        const floats through = to_floats((ints)((uints)behind >> 24)) * (1 - black);
        const floats alpha = through + black * 255;
        const colors levels =
            part_of_colors(unpack_pixels(behind), share_of(through / greater(alpha, all(1e-6f))));
        store_only(mask_of(pixels->vectors[i].lanes, 0) & having(shadow, 0xffff), place,
                   (pack_pixels(levels) & 0xffffff) | (ints)((uints)round_to_ints(alpha) << 24));
    }
}

static vx_status shade_ground(run *pixels)
{
    if (pixels->shader->prepared->frame.light.ground.kind == VX_COLORED_GROUND)
        return VX_KERNEL(vx_finish_run)(pixels);
    VX_TRY(VX_KERNEL(vx_find_shadows)(pixels));
    darken(pixels);
    pixels->count = 0;
    return VX_OK;
}

/* Returns the depths at which a vector's rays meet the ground, and the lanes in which they do. */
INLINE mask meet_ground(const vx_shader *shader, const ray_component *rise, pixel_vector at,
                        floats *depth)
{
    const vx_rays *rays = &shader->rays;
    const floats slope = ray_at(rise, at, rays->orthographic);
    const float height = (float)(rays->origin.y - shader->prepared->frame.light.ground.height);
    const floats start = offset_at(rise, at, all(0), rays->orthographic) + height;
    const mask falls = below(slope, all(-1e-9f));
    *depth = start / choose(falls, -slope, all(1));
    return falls & at_most(all((float)rays->near), *depth) &
           at_most(*depth, all((float)vx_min(rays->far, 1e30)));
}

vx_status VX_KERNEL(vx_paint_ground)(const vx_shader *shader, int row, vx_rect rect, strip *stamps)
{
    const vx_prepared_frame *prepared = shader->prepared;
    if (prepared->frame.light.ground.kind == VX_SHADOW_GROUND && shader->sun_count == 0)
        return VX_OK;
    run pixels; /* too large to be zeroed */
    pixels.shader = shader, pixels.layer = shader->opaque, pixels.row = row, pixels.stamps = stamps;
    pixels.atlas_texels = &prepared->frame.light.ground.color;
    pixels.face_lights = &prepared->world.face_lights;
    pixels.count = pixels.traits = 0;
    ray_component rise;
    set_component(&rise, &shader->rays, vx_vec(0, 1, 0), row);
    for (int column = rect.left / VX_STAMP_SIDE; column <= rect.right / VX_STAMP_SIDE; column++)
        for (int first = 0; first < VX_STAMP_PIXELS; first += LANES) {
            const int i = pixels.count;
            const unsigned drawn = shader->opaque->drawn.stamps[row * VX_STAMP_STRIDE + column];
            pixel_vector at = {(uint16_t)column, (uint16_t)first, 0};
            at.lanes =
                bits_of(meet_ground(shader, &rise, at, &pixels.depths[i])) & ~(drawn >> first);
            pixels.vectors[i] = at;
            pixels.ids[i] = all_ints(VX_FACE_UP << VX_QUAD_FACE_SHIFT);
            pixels.texels[i] = all_ints(0);
            pixels.finer_shares[i] = all_halves(0, 0);
            pixels.count += at.lanes != 0;
            if (pixels.count == RUN_VECTORS)
                VX_TRY(shade_ground(&pixels));
        }
    return shade_ground(&pixels);
}
