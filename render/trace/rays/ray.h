/* A ray, and the first thing that it meets. */
#ifndef VX_TRACE_RAYS_RAY_H
#define VX_TRACE_RAYS_RAY_H

#include "render/trace/scene/surfaces.h"

/* A new ray starts this far from the surface that it leaves, so that it does not meet it again. */
#define VX_RAY_OFFSET 2e-4f

typedef struct vx_ray {
    vx_float3 direction; /* of length 1 */
    vx_vec3 origin;
    /* A ray that has passed through something goes on with the same origin. It then meets only
     * what lies beyond `after`, and its march starts again at `start`. Both are 0 at first. */
    double after;
    float start, end;
    const vx_medium *medium;
} vx_ray;

typedef enum vx_hit_kind {
    VX_HIT_NOTHING,
    VX_HIT_OPAQUE,
    VX_HIT_SHEET,    /* a translucent surface with no volume behind it, such as a pane */
    VX_HIT_BOUNDARY, /* between two media */
    VX_HIT_GROUND,
    VX_HIT_BURIED, /* Rounding has put the ray's origin inside something opaque. */
} vx_hit_kind;

typedef struct vx_ray_hit {
    vx_float3 normal;         /* toward the ray's side */
    vx_float3 shading_normal; /* the same, but for a smooth mesh */
    double distance;
    vx_vec3 point;
    vx_vec3 cell; /* the low corner of the world's voxel; its x is NaN for anything else */
    const vx_traced_surface *surface; /* NULL at a boundary into air */
    const vx_medium *beyond;          /* of a boundary */
    float resume;                     /* the `start` of a ray that passes through */
    vx_color texel;
    vx_hit_kind kind;
} vx_ray_hit;

#endif
