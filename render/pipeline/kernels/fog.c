/* Blends a run's colours toward the fog's colour, with a smoothstep of their distance. */
#include "render/pipeline/kernels/run.h"

void VX_KERNEL(vx_add_fog)(const run *pixels)
{
    const vx_shader *shader = pixels->shader;
    const vx_light *light = &shader->prepared->frame.light;
    const colors fog = unpack_pixels(all_pixels(shader->prepared->sky.fog));
    const float per_length = 1 / (light->fog_end - light->fog_start);
    ray_component components[3];
    set_components(components, &shader->rays, 1, pixels->row);
    for (int i = 0; i < pixels->count; i++) {
        pixel_vector at = pixels->vectors[i];
        floats distance = pixels->depths[i] + (float)shader->base_depth;
        if (!shader->rays.orthographic) {
            floats ray[3];
            EACH_AXIS ray[axis] = ray_at(&components[axis], at, false);
            distance *= square_root(dot(ray, ray));
        }
        floats share = clamp((distance - light->fog_start) * per_length, 0, 1);
        uint32_t *place = colors_at(pixels->stamps, at);
        colors levels = blend_hues(unpack_pixels(load_ints(place)), fog,
                                   share_of(share * share * (3 - 2 * share)));
        store_only(mask_of(at.lanes, 0), place, pack_pixels(levels));
    }
}
