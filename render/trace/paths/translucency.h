/* What translucent things do to a ray that passes straight through them. */
#ifndef VX_TRACE_PATHS_TRANSLUCENCY_H
#define VX_TRACE_PATHS_TRANSLUCENCY_H

#include "render/trace/paths/path.h"

/* Returns the share of light that is left after a ray's way through its medium, up to `distance`.
 */
static inline vx_float3 vx_absorbed_to(const vx_ray *ray, double distance)
{
    vx_float3 halvings = ray->medium->absorption * (float)(distance - ray->after);
    return (vx_float3){vx_exp2(-halvings[0]), vx_exp2(-halvings[1]), vx_exp2(-halvings[2]), 0};
}

/* Returns the share of a translucent surface that acts as a matte one. A refracting one has none,
 * except that a texture's pattern, such as a window's frame or the colour of water, stays. */
static inline float vx_cover_of(const vx_ray_hit *hit)
{
    if (!hit->surface)
        return 0;
    const float alpha = (float)hit->texel.a / 255;
    if (hit->surface->finish.ior == 0)
        return alpha;
    return hit->surface->texels->side > 1 ? alpha * alpha * alpha : 0;
}

/* Returns the colour that a sheet gives to the light that passes it. A volume absorbs instead. */
static inline vx_float3 vx_tint_of(const vx_traced_scene *scene, const vx_ray_hit *hit)
{
    if (hit->kind != VX_HIT_SHEET || hit->surface->finish.ior == 0)
        return vx_float3_all(1);
    return vx_transmittance(vx_texel_light(scene, hit->texel), (float)hit->texel.a / 255);
}

#endif
