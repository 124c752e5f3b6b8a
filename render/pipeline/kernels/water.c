/* Shades water, which is any material that is both translucent and animated. It is clear over a
 * shallow bed, grows more opaque with the distance to the bed, and reflects the sky when seen at a
 * slant. */
#include "render/pipeline/kernels/run.h"

/* Water that is deeper than this many voxels looks no different. */
#define DEEP_WATER 14.0f

/* Deep water is darker than its texture. Shallow water is greener, or sand would turn it grey. */
INLINE colors depth_tint(floats clearness)
{
    const colors deep = {all_halves(19000, 28000), all_halves(25000, VX_TINT_ONE)};
    const colors shallow = {all_halves(26000, 38000), all_halves(52000, VX_TINT_ONE)};
    return blend_colors(deep, shallow, share_of(clearness));
}

void VX_KERNEL(vx_add_water)(const run *pixels)
{
    const vx_shader *shader = pixels->shader;
    const vx_layer *opaque = shader->opaque;
    const bool parallel = shader->rays.orthographic;
    const colors horizon = unpack_pixels(all_pixels(shader->prepared->sky.horizon));
    ray_component components[3];
    set_components(components, &shader->rays, 1, pixels->row);
    for (int i = 0; i < pixels->count; i++) {
        pixel_vector at = pixels->vectors[i];
        size_t stamp = stamp_of(pixels, at);
        floats ray[3], normal[3];
        EACH_AXIS ray[axis] = ray_at(&components[axis], at, parallel);
        EACH_AXIS normal[axis] =
            pick_floats(pixels->face_lights->normals[axis], faces_of(pixels->ids[i]));
        floats length = square_root(dot(ray, ray));
        floats slant = clamp(1 - magnitude(dot(normal, ray)) / length, 0, 1);
        floats mirrored = (slant * slant) * (slant * slant) * (slant * 0.5f);

        floats way = all(DEEP_WATER);
        if (opaque->drawn.stamps[stamp]) {
            floats bed =
                depth_of_keys(load_floats(opaque->stamps[stamp].keys + at.first), parallel);
            way = choose(mask_of(opaque->drawn.stamps[stamp], at.first),
                         clamp((bed - pixels->depths[i]) * length, 0, DEEP_WATER), way);
        }
        floats clearness = 1 / (1 + way * 0.45f);

        uint32_t *place = colors_at(pixels->stamps, at);
        ints own = load_ints(place);
        floats alpha = to_floats((ints)((uints)own >> 24)) * (1.0f / 255);
        floats through = lesser((1 - alpha) * clearness * 1.7f, 1 - alpha * 0.5f) * (1 - mirrored);
        colors levels = blend_hues(tinted(unpack_pixels(own), depth_tint(clearness)), horizon,
                                   share_of(mirrored));
        ints water = (pack_pixels(levels) & 0xffffff) |
                     (ints)((uints)round_to_ints((1 - through) * 255) << 24);
        store_only(mask_of(at.lanes, 0) & having(pixels->entries[i], VX_ENTRY_ANIMATED), place,
                   water);
    }
}
