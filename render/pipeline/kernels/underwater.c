/* For a camera under water, fades colours into the water's by how far each ray runs through it. The
 * water counts as endless to the sides. */
#include "render/pipeline/kernels/run.h"

/* Half of the light is lost within about this many voxels. */
#define VISIBILITY 14.0f

INLINE ints faded(const vx_immersion *water, const ray_component components[3], pixel_vector at,
                  floats depth, ints pixels)
{
    floats ray[3];
    EACH_AXIS ray[axis] = ray_at(&components[axis], at, false);
    const floats to_surface = water->depth / greater(ray[1], all(1e-6f));
    const floats way = lesser(depth, to_surface) * square_root(dot(ray, ray)) * (1 / VISIBILITY);
    const floats clearness = 0.9f / (1 + way * (0.6f + way * (0.25f + way * 0.1f)));
    const colors filter = {all_halves(21000, VX_TINT_ONE),
                           all_halves(29500, VX_TINT_ONE)}; /* Water takes red first. */
    return pack_pixels(blend_hues(tinted(unpack_pixels(pixels), filter),
                                  unpack_pixels(all_pixels(water->color)),
                                  share_of(clamp(1 - clearness, 0, 1))));
}

void VX_KERNEL(vx_immerse_run)(const run *pixels)
{
    const vx_shader *shader = pixels->shader;
    ray_component components[3];
    set_components(components, &shader->rays, 1, pixels->row);
    for (int i = 0; i < pixels->count; i++) {
        const pixel_vector at = pixels->vectors[i];
        uint32_t *place = colors_at(pixels->stamps, at);
        store_only(mask_of(at.lanes, 0), place,
                   faded(&shader->prepared->immersion, components, at, pixels->depths[i],
                         load_ints(place)));
    }
}

void VX_KERNEL(vx_immerse_background)(const vx_shader *shader, int row, vx_rect rect, strip *stamps)
{
    ray_component components[3];
    set_components(components, &shader->rays, 1, row);
    for (int column = rect.left / VX_STAMP_SIDE; column <= rect.right / VX_STAMP_SIDE; column++) {
        if (shader->opaque->drawn.stamps[row * VX_STAMP_STRIDE + column] == UINT16_MAX)
            continue;
        for (int first = 0; first < VX_STAMP_PIXELS; first += LANES) {
            const pixel_vector at = {(uint16_t)column, (uint16_t)first, EVERY_LANE};
            uint32_t *place = colors_at(stamps, at);
            store_ints(place, faded(&shader->prepared->immersion, components, at, all(1e6f),
                                    load_ints(place)));
        }
    }
}
