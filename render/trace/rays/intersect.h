/* Finds what a list of rays meets in a whole scene: its voxels, its actors and its ground. */
#ifndef VX_TRACE_RAYS_INTERSECT_H
#define VX_TRACE_RAYS_INTERSECT_H

#include "render/trace/rays/voxels.h"
#include "render/trace/scene/scene.h"

/* Traces up to VX_WAVE_RAYS rays, and sets a hit for each. */
vx_status vx_intersect_scene(vx_context *context, vx_marcher *marcher, const vx_traced_scene *scene,
                             vx_ray *const *rays, size_t count, vx_ray_hit *hits);

/* Makes a ray go on through what it has hit. */
static inline void vx_ray_pass(vx_ray *ray, const vx_ray_hit *hit)
{
    ray->after = vx_max(hit->distance, ray->after);
    ray->start = hit->resume;
    if (hit->kind == VX_HIT_BOUNDARY)
        ray->medium = hit->beyond;
}

#endif
