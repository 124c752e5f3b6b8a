/* How a surface scatters light. At each hit a path takes one lobe: matte, or glossy with the GGX
 * distribution of small mirrors. Every direction here points away from the surface. */
#ifndef VX_TRACE_PATHS_SCATTER_H
#define VX_TRACE_PATHS_SCATTER_H

#include "render/trace/scene/floats.h"

/* A glossy lobe that is narrower than this is treated as a perfect mirror. */
#define VX_MIRROR_WIDTH 0.004f

typedef struct vx_lobe {
    vx_float3 normal, to_viewer;
    bool is_glossy;
    float width; /* of a glossy lobe: the square of the roughness */
} vx_lobe;

/* Returns the share of the light from a direction that the lobe sends to the viewer, for each unit
 * of solid angle. Sets `density` to that with which vx_lobe_sample chooses the direction. */
float vx_glossy_value(const vx_lobe *lobe, vx_float3 direction, float *density);

static inline float vx_lobe_value(const vx_lobe *lobe, vx_float3 direction, float *density)
{
    if (lobe->is_glossy)
        return vx_glossy_value(lobe, direction, density);
    return *density = vx_maxf(vx_dotf(lobe->normal, direction), 0) * (1 / VX_PI_F);
}

/* Chooses the normal of one of a glossy lobe's small mirrors, among those that the viewer sees. */
vx_float3 vx_lobe_mirror(const vx_lobe *lobe, vx_float3 random);

static inline vx_float3 vx_reflect(vx_float3 to_viewer, vx_float3 normal)
{
    return normal * (2 * vx_dotf(to_viewer, normal)) - to_viewer;
}

/* Chooses a direction from two numbers in [0, 1). */
static inline vx_float3 vx_lobe_sample(const vx_lobe *lobe, vx_float3 random)
{
    if (lobe->is_glossy)
        return vx_reflect(lobe->to_viewer, vx_lobe_mirror(lobe, random));
    const vx_float3 across = vx_on_circle(random[1]) * sqrtf(random[0]);
    return vx_around(lobe->normal, (vx_float3){across[0], across[1], sqrtf(1 - random[0]), 0});
}

/* Returns the share of light that a smooth boundary reflects. `ratio` is the index of refraction
 * on the viewer's side over that on the other. */
float vx_fresnel(float cosine, float ratio);

/* Returns the direction of the light that is not reflected. */
vx_float3 vx_refract(vx_float3 to_viewer, vx_float3 normal, float ratio);

#endif
