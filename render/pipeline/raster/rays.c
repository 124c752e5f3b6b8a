#include "render/pipeline/raster/rays.h"

void vx_rays_complete(vx_rays *rays)
{
    double per_volume = 1 / vx_dot(rays->forward, vx_cross(rays->across, rays->down));
    rays->to_x = vx_scale(vx_cross(rays->down, rays->forward), per_volume);
    rays->to_y = vx_scale(vx_cross(rays->forward, rays->across), per_volume);
    rays->to_depth = vx_scale(vx_cross(rays->across, rays->down), per_volume);
}

vx_rays vx_rays_within(const vx_rays *rays, const vx_mat4 *inverse)
{
    vx_rays within = *rays;
    within.origin = vx_mat4_point(inverse, rays->origin);
    within.forward = vx_mat4_direction(inverse, rays->forward);
    within.across = vx_mat4_direction(inverse, rays->across);
    within.down = vx_mat4_direction(inverse, rays->down);
    vx_rays_complete(&within);
    return within;
}

bool vx_rays_may_meet(const vx_rays *rays, vx_bounds bounds)
{
    if (vx_bounds_are_empty(bounds))
        return false;
    unsigned always_outside = ~0u; /* a bit for each side of the frustum, widened by a pixel */
    for (int corner = 0; corner < VX_CORNERS; corner++) {
        vx_vec3 at = vx_rays_project(rays, vx_bounds_corner(bounds, corner));
        double w = rays->orthographic ? 1 : at.z;
        always_outside &= (unsigned)((at.x < -w) | (at.x > rays->width * w) << 1 |
                                     (at.y < -w) << 2 | (at.y > rays->height * w) << 3 |
                                     (at.z < rays->near) << 4 | (at.z > rays->far) << 5);
    }
    return !always_outside;
}

vx_vec3 vx_rays_offset(const vx_rays *rays, int x, int y, double depth)
{
    vx_vec3 aside = vx_add(vx_scale(rays->across, x), vx_scale(rays->down, y));
    return vx_add(vx_scale(rays->forward, depth), vx_scale(aside, rays->orthographic ? 1 : depth));
}
