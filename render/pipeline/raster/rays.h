/* The rays of one tile, in the space of what is being drawn. A plain value. */
#ifndef VX_PIPELINE_RASTER_RAYS_H
#define VX_PIPELINE_RASTER_RAYS_H

#include "render/math3d/bounds.h"
#include "render/math3d/matrix.h"

/* Pixel (x, y), at whole numbers, sees the point at depth t:
 *     origin + t * (forward + x * across + y * down)    in perspective,
 *     origin + t * forward + x * across + y * down      otherwise.
 * Any affine map keeps this form and every t, so a placed model is drawn in its own space. */
typedef struct vx_rays {
    bool orthographic;
    vx_vec3 origin, forward, across, down;
    vx_vec3 to_x, to_y, to_depth; /* the way back; in perspective to x * t, y * t and t */
    double near, far;
    int width, height;
} vx_rays;

/* Works out the way back from the other members. */
void vx_rays_complete(vx_rays *rays);

/* The same rays in the space that `inverse` maps to. */
vx_rays vx_rays_within(const vx_rays *rays, const vx_mat4 *inverse);

/* False only if no ray can meet the box. */
bool vx_rays_may_meet(const vx_rays *rays, vx_bounds bounds);

static inline vx_vec3 vx_rays_project(const vx_rays *rays, vx_vec3 point)
{
    vx_vec3 offset = vx_sub(point, rays->origin);
    return vx_vec(vx_dot(offset, rays->to_x), vx_dot(offset, rays->to_y),
                  vx_dot(offset, rays->to_depth));
}

/* Depths are stored as keys, which are linear across a plane and greater when nearer. The
 * function is its own inverse. */
static inline double vx_rays_key(const vx_rays *rays, double depth)
{
    return rays->orthographic ? -depth : 1 / depth;
}

/* What the pixel sees at `depth`, from the origin. */
vx_vec3 vx_rays_offset(const vx_rays *rays, int x, int y, double depth);

#endif
