#include "render/trace/paths/scatter.h"

/* Returns the share of the small mirrors that are not hidden by others, from that cosine. */
static float unmasked(float cosine, float width)
{
    return 2 * cosine / (cosine + sqrtf(width * width + (1 - width * width) * cosine * cosine));
}

float vx_glossy_value(const vx_lobe *lobe, vx_float3 direction, float *density)
{
    const float to_light = vx_dotf(lobe->normal, direction);
    const float to_viewer = vx_maxf(vx_dotf(lobe->normal, lobe->to_viewer), 1e-4f);
    *density = 0;
    if (to_light <= 0)
        return 0;
    const vx_float3 halfway = vx_normalizef(direction + lobe->to_viewer);
    const vx_float3 tilt = vx_crossf(halfway, lobe->normal);
    const float squared = lobe->width * lobe->width, cosine = vx_dotf(halfway, lobe->normal);
    const float spread = vx_dotf(tilt, tilt) + cosine * cosine * squared;
    *density =
        squared / (VX_PI_F * spread * spread) * unmasked(to_viewer, lobe->width) / (4 * to_viewer);
    return *density * unmasked(to_light, lobe->width);
}

/* Stretched by the width, the mirrors form a hemisphere. The normals that a viewer sees of it are
 * the viewer's direction plus a point of a cap of the sphere, as Dupuy and Benyoub showed. */
vx_float3 vx_lobe_mirror(const vx_lobe *lobe, vx_float3 random)
{
    const vx_float3 normal = lobe->normal;
    if (lobe->width < VX_MIRROR_WIDTH)
        return normal;
    const float rise = vx_maxf(vx_dotf(lobe->to_viewer, normal), 1e-4f);
    const vx_float3 viewer =
        vx_normalizef((lobe->to_viewer - normal * rise) * lobe->width + normal * rise);
    const float lowest = -vx_dotf(viewer, normal), z = 1 - random[0] * (1 - lowest);
    vx_float3 on_cap = vx_on_circle(random[1]) * sqrtf(vx_maxf(1 - z * z, 0));
    on_cap[2] = z;
    const vx_float3 mirror = viewer + vx_around(normal, on_cap);
    const float height = vx_dotf(mirror, normal);
    return vx_normalizef((mirror - normal * height) * lobe->width +
                         normal * vx_maxf(height, 1e-6f));
}

static float cosine_beyond(float cosine, float ratio)
{
    return sqrtf(vx_maxf(1 - ratio * ratio * (1 - cosine * cosine), 0));
}

float vx_fresnel(float cosine, float ratio)
{
    cosine = vx_minf(vx_maxf(cosine, 1e-6f), 1);
    const float beyond = cosine_beyond(cosine, ratio);
    const float across = (ratio * cosine - beyond) / (ratio * cosine + beyond);
    const float along = (cosine - ratio * beyond) / (cosine + ratio * beyond);
    return (across * across + along * along) / 2;
}

vx_float3 vx_refract(vx_float3 to_viewer, vx_float3 normal, float ratio)
{
    const float cosine = vx_dotf(to_viewer, normal);
    return vx_normalizef(normal * (ratio * cosine - cosine_beyond(cosine, ratio)) -
                         to_viewer * ratio);
}
