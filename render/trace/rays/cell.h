/* Tests a ray against the contents of the one cell at which its march stopped. */
#ifndef VX_TRACE_RAYS_CELL_H
#define VX_TRACE_RAYS_CELL_H

#include "render/trace/kernels/kernels.h"
#include "render/trace/rays/ray.h"

/* Returns true and fills in `hit` if the ray meets anything in the cell of stop `index`. A ray that
 * starts inside opaque matter, or in another medium than it thought, changes its medium instead. */
bool vx_cell_intersect(const vx_ray_grid *grid, const vx_march_stops *stops, size_t index,
                       vx_ray *ray, vx_ray_hit *hit);

/* Returns the medium within a small box, or NULL if there may be several. A point has one. */
const vx_medium *vx_medium_within(const vx_ray_grid *grid, vx_bounds box);

#endif
