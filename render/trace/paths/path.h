/* A path is one sample of a pixel: a chain of rays from the camera, and the light that it has
 * gathered. A wave is the paths that one thread follows together, so that the kernels always have
 * many rays at once. No path depends on any other. */
#ifndef VX_TRACE_PATHS_PATH_H
#define VX_TRACE_PATHS_PATH_H

#include "render/trace/paths/sampler.h"
#include "render/trace/rays/intersect.h"

/* A path's guide is its first hit that blurs light. Its colour, normal and place guide the
 * denoiser, which smooths only the light that arrives there. The path's radiance is
 *     sharp + albedo * arriving. */
typedef struct vx_path {
    vx_ray ray;
    vx_float3 throughput; /* the share of light that reaches the guide, or the camera before it */
    vx_float3 sharp, arriving, albedo;
    vx_float3 guide_normal, guide_position; /* The position is from the camera. */
    vx_float3 normal;                       /* at the ray's origin */
    double centre[2];                       /* x and z of its first scattering */
    const vx_sample_points *points;
    uint32_t seed, state; /* the pixel's seed, and the state of its other random numbers */
    float density;        /* with which the ray's direction was chosen; 0 after a mirror */
    float skipped;        /* the distance from the camera to the first ray's origin */
    float shadow;         /* the share of light that the scene keeps from a shadow's ground */
    float fog;            /* the share of its light that fog has replaced */
    uint8_t scatterings, guide_scattering; /* The second counts those up to its guide. */
    bool has_guide;
    bool is_diffuse;    /* It has been scattered by something matte. */
    bool is_background; /* It left the scene straight from the camera. */
} vx_path;

typedef enum vx_light_target {
    VX_TO_SUN,
    VX_TO_LAMP,
    VX_TO_SKY, /* only from a ground that shows shadows */
    VX_TARGETS
} vx_light_target;

/* A ray that is aimed at a light, which adds to its path what gets through. */
typedef struct vx_light_ray {
    vx_ray ray;
    vx_float3 weight; /* times the lamp's colour, if it is aimed at one */
    vx_path *path;
    float crossing; /* where it crosses the lamp's face */
    bool is_sharp;  /* It adds to the path's `sharp`, and not to `arriving`. */
} vx_light_ray;

typedef struct vx_wave {
    vx_path paths[VX_WAVE_RAYS];
    const vx_traced_scene *scene;
    size_t count;

    /* The rest is room for following them. A path has at most one ray in each list, so the order
     * in which the kernels finish rays changes no sum. */
    vx_light_ray light_rays[VX_TARGETS][VX_WAVE_RAYS];
    vx_ray_hit hits[VX_WAVE_RAYS];
    size_t light_ray_counts[VX_TARGETS];
    vx_marcher marcher;
} vx_wave;

/* Returns the path's two numbers for one use at a scattering, counted from 1. */
static inline vx_float3 vx_path_pair(const vx_path *path, unsigned scattering, unsigned use)
{
    return vx_sample_pair(path->points, path->seed,
                          VX_CAMERA_USES + VX_SCATTER_USES * (scattering - 1) + use);
}

static inline vx_float3 vx_texel_light(const vx_traced_scene *scene, vx_color texel)
{
    return (vx_float3){scene->linear[texel.r], scene->linear[texel.g], scene->linear[texel.b], 0};
}

#endif
