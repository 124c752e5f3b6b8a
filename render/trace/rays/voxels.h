/* Finds what a list of rays meets among the voxels of one grid. */
#ifndef VX_TRACE_RAYS_VOXELS_H
#define VX_TRACE_RAYS_VOXELS_H

#include "render/math3d/bounds.h"
#include "render/trace/kernels/kernels.h"
#include "render/trace/rays/ray.h"

/* One thread's room for marching. Start from zero, and call vx_marcher_init. */
typedef struct vx_marcher {
    vx_march_rays rays;
    vx_march_stops stops;
    uint64_t packing[256];
    vx_march_kernel *march;
} vx_marcher;

void vx_marcher_init(vx_marcher *marcher, const vx_trace_kernels *kernels);

/* Traces up to VX_WAVE_RAYS rays, and sets a hit for each. It may move their starts forward. */
vx_status vx_intersect_voxels(vx_context *context, vx_marcher *marcher, const vx_ray_grid *grid,
                              vx_ray *const *rays, size_t count, vx_ray_hit *hits);

/* Returns where a ray enters a box, or 0 if it starts inside. Returns infinity if it does not reach
 * the box within `end`. */
double vx_enter_bounds(const vx_bounds *bounds, vx_vec3 origin, vx_float3 direction, double end);

#endif
