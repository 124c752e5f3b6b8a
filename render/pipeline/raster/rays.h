/* The rays of one tile, as a linear function of the pixel. The camera's tiles and the sun's are
 * both described this way, in the space of whichever model is being drawn. */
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
    vx_vec3 to_x, to_y, to_depth; /* the inverse map; in perspective it gives x * t, y * t and t */
    double near, far;
    int width, height;
} vx_rays;

/* Computes the inverse map from the other members. */
void vx_rays_complete(vx_rays *rays);

/* Returns the same rays in the space that `inverse` maps to. */
vx_rays vx_rays_within(const vx_rays *rays, const vx_mat4 *inverse);

/* A conservative frustum test, which returns false only if no ray can meet the box. */
bool vx_rays_may_meet(const vx_rays *rays, vx_bounds bounds);

static inline vx_vec3 vx_rays_project(const vx_rays *rays, vx_vec3 point)
{
    vx_vec3 offset = vx_sub(point, rays->origin);
    return vx_vec(vx_dot(offset, rays->to_x), vx_dot(offset, rays->to_y),
                  vx_dot(offset, rays->to_depth));
}

/* Converts a depth to a key, or a key to a depth. Layers store keys, because they are linear across
 * a plane. A nearer surface has a greater key. */
static inline double vx_rays_key(const vx_rays *rays, double depth)
{
    return rays->orthographic ? -depth : 1 / depth;
}

/* Returns the size of a pixel: with parallel rays anywhere, and in perspective at depth 1. */
static inline double vx_rays_pixel_size(const vx_rays *rays)
{
    return sqrt(vx_max(vx_dot(rays->across, rays->across), vx_dot(rays->down, rays->down)));
}

/* Returns the point that a pixel sees at `depth`, relative to the rays' origin. */
vx_vec3 vx_rays_offset(const vx_rays *rays, int x, int y, double depth);

#endif
