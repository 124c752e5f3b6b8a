#include "render/trace/paths/lights.h"

#include "render/trace/paths/translucency.h"

/* The sun's highlight is at least this wide, or rays aimed at it would seldom find it. */
#define NARROWEST_HIGHLIGHT 0.02f
/* For the denoiser, light that was scattered more than once is held to this, so that a rare bright
 * path leaves no spot. */
#define BRIGHTEST_BOUNCE 12.0f
/* A ray that has kept less of its light than this is dropped. */
#define FAINTEST 1e-7f

float vx_reach_along(const vx_traced_scene *scene, const vx_path *path, vx_float3 direction)
{
    if (!isfinite(scene->reach))
        return INFINITY;
    double end = INFINITY;
    for (size_t i = 0; i < 2; i++) {
        double offset = path->ray.origin.at[2 * i] - path->centre[i], speed = direction[2 * i];
        end = vx_min(end,
                     (scene->reach - (speed < 0 ? -offset : offset)) / vx_max(fabs(speed), 1e-9));
    }
    return (float)end;
}

static inline vx_light_ray *aim(vx_wave *wave, vx_path *path, vx_light_target target,
                                vx_float3 direction, vx_float3 weight)
{
    vx_light_ray *aimed = &wave->light_rays[target][wave->light_ray_counts[target]++];
    aimed->ray = path->ray;
    aimed->ray.direction = direction;
    aimed->ray.end = vx_reach_along(wave->scene, path, direction);
    aimed->weight = weight;
    aimed->path = path;
    aimed->is_sharp = !path->has_guide;
    return aimed;
}

static vx_float3 toward_sun(const vx_light *light, const vx_path *path)
{
    const vx_float3 centre = vx_float3_of(light->sun_direction);
    if (light->sun_radius == 0)
        return centre;
    vx_float3 random = vx_path_pair(path, path->scatterings, VX_FOR_SUN);
    vx_float3 local = vx_on_circle(random[1]) * (sqrtf(random[0]) * light->sun_radius);
    local[2] = 1;
    return vx_normalizef(vx_around(centre, local));
}

static void aim_at_sun(vx_wave *wave, vx_path *path, vx_lobe lobe, bool is_at_guide)
{
    const vx_light *light = &wave->scene->frame->light;
    const vx_float3 direction = toward_sun(light, path);
    lobe.width = vx_maxf(lobe.width, NARROWEST_HIGHLIGHT);
    float density, value = vx_lobe_value(&lobe, direction, &density);
    if (value == 0)
        return;
    vx_light_ray *aimed = aim(wave, path, VX_TO_SUN, direction,
                              path->throughput * vx_float3_of_rgb(light->sun) * (value * VX_PI_F));
    if (is_at_guide) { /* The sun's own shadows have little noise, and should stay sharp. */
        aimed->weight *= path->albedo;
        aimed->is_sharp = true;
    }
}

/* Two ways of choosing a direction can find the same light. This is the share of the first. */
static float share_of(float density, float other_density)
{
    float ratio = other_density / density;
    return 1 / (1 + ratio * ratio);
}

static void aim_at_lamp(vx_wave *wave, vx_path *path, const vx_lobe *lobe, float choice)
{
    vx_float3 random = vx_path_pair(path, path->scatterings, VX_FOR_LAMP);
    random = (vx_float3){random[0], random[1], choice, 0};
    vx_lamp_sample lamp;
    if (!vx_lamp_trees_choose(&wave->scene->lamps, path->ray.origin, lobe->normal, random, &lamp))
        return;
    float density, value = vx_lobe_value(lobe, lamp.direction, &density);
    if (value == 0)
        return;
    vx_light_ray *aimed =
        aim(wave, path, VX_TO_LAMP, lamp.direction,
            path->throughput * (value * share_of(lamp.density, density) / lamp.density));
    aimed->crossing = lamp.distance;
    /* A lamp's model may lie anywhere in the cell behind its face. */
    aimed->ray.end = vx_minf(aimed->ray.end, lamp.distance + 2);
}

void vx_aim_at_lights(vx_wave *wave, vx_path *path, const vx_lobe *lobe, float lamp_choice)
{
    const vx_traced_scene *scene = wave->scene;
    if (vx_largestf(vx_float3_of_rgb(scene->frame->light.sun)) > 0)
        aim_at_sun(wave, path, *lobe, path->guide_scattering == path->scatterings);
    if (scene->lamps.nodes.count && (!lobe->is_glossy || lobe->width >= VX_MIRROR_WIDTH))
        aim_at_lamp(wave, path, lobe, lamp_choice);
}

/* The sky as it lights matte surfaces. It is the ambient light of the other qualities, which is
 * less blue than the sky looks. */
static vx_float3 ambient_sky(const vx_light *light, vx_float3 direction)
{
    if (light->even_sky)
        return vx_float3_of_rgb(light->ambient[VX_FACE_UP]);
    vx_float3 sum = {0};
    for (int axis = 0; axis < 3; axis++)
        sum += vx_float3_of_rgb(light->ambient[2 * axis + (direction[axis] < 0)]) *
               (direction[axis] * direction[axis]);
    return sum;
}

vx_float3 vx_visible_sky(const vx_light *light, vx_float3 direction)
{
    float haze = 1 - vx_minf(fabsf(direction[1]), 1);
    vx_float3 pole = vx_float3_of_rgb(direction[1] > 0 ? light->zenith : light->nadir);
    /* The other qualities mix these colours in sRGB, which the higher power comes close to. */
    return pole + (vx_float3_of_rgb(light->horizon) - pole) * (haze * haze * haze * sqrtf(haze));
}

void vx_aim_from_ground(vx_wave *wave, vx_path *path)
{
    const vx_light *light = &wave->scene->frame->light;
    const vx_lobe lobe = {.normal = vx_face_normal(VX_FACE_UP)};
    const vx_float3 sun = toward_sun(light, path);
    const float sunlight = vx_luminance(vx_float3_of_rgb(light->sun)) * vx_maxf(sun[1], 0);
    const float skylight = vx_luminance(ambient_sky(light, lobe.normal));
    if (sunlight + skylight <= 0)
        return;
    vx_float3 random = vx_path_pair(path, path->scatterings, VX_FOR_DIRECTION);
    path->shadow = 1;
    if (sunlight > 0)
        aim(wave, path, VX_TO_SUN, sun, vx_float3_all(sunlight / (sunlight + skylight)));
    aim(wave, path, VX_TO_SKY, vx_lobe_sample(&lobe, random),
        vx_float3_all(skylight / (sunlight + skylight)));
}

static void add_light(const vx_traced_scene *scene, vx_path *path, vx_float3 light, bool is_sharp)
{
    const float brightest = vx_largestf(light);
    if (brightest > BRIGHTEST_BOUNCE && path->scatterings > 1 && path->has_guide &&
        scene->frame->look.denoise)
        light *= BRIGHTEST_BOUNCE / brightest;
    if (path->is_background)
        path->shadow -= vx_luminance(light);
    else
        *(is_sharp ? &path->sharp : &path->arriving) += light;
}

static vx_float3 glow_of(const vx_traced_scene *scene, const vx_path *path, const vx_ray_hit *hit)
{
    return vx_texel_light(scene, hit->texel) *
           (path->is_diffuse ? hit->surface->cast : hit->surface->emission);
}

void vx_add_emission(const vx_traced_scene *scene, vx_path *path, const vx_ray_hit *hit)
{
    const vx_ray *ray = &path->ray;
    float share = 1;
    if (path->density > 0 && hit->kind == VX_HIT_OPAQUE && !isnan(hit->cell.x) &&
        scene->lamps.nodes.count)
        share = share_of(path->density,
                         vx_lamp_trees_density(&scene->lamps, ray->origin, path->normal,
                                               ray->direction, hit->cell, hit->distance));
    add_light(scene, path, path->throughput * glow_of(scene, path, hit) * share, !path->has_guide);
}

void vx_add_sky(const vx_traced_scene *scene, vx_path *path)
{
    const vx_light *light = &scene->frame->light;
    const vx_float3 direction = path->ray.direction;
    vx_float3 sky =
        path->is_diffuse ? ambient_sky(light, direction) : vx_visible_sky(light, direction);
    add_light(scene, path, path->throughput * sky, !path->has_guide);
}

/* Returns true if the ray goes on through what it has hit. */
static inline bool follow(const vx_traced_scene *scene, vx_light_target target, vx_light_ray *aimed,
                          const vx_ray_hit *hit)
{
    vx_ray *ray = &aimed->ray;
    if (hit->kind == VX_HIT_NOTHING && target != VX_TO_LAMP)
        add_light(scene, aimed->path, aimed->weight, aimed->is_sharp);
    const bool passes = hit->kind == VX_HIT_SHEET || hit->kind == VX_HIT_BOUNDARY;
    const bool is_lamp =
        target == VX_TO_LAMP && hit->kind == VX_HIT_OPAQUE && hit->surface->emission > 0 &&
        vx_reaches_lamp(ray->origin, ray->direction, aimed->crossing, hit->cell, hit->distance);
    if ((passes || is_lamp) && ray->medium->ior != 1)
        aimed->weight *= vx_absorbed_to(ray, hit->distance);
    if (is_lamp)
        add_light(scene, aimed->path, aimed->weight * glow_of(scene, aimed->path, hit),
                  aimed->is_sharp);
    if (!passes)
        return false;
    aimed->weight *= vx_tint_of(scene, hit) * (1 - vx_cover_of(hit));
    vx_ray_pass(ray, hit);
    return vx_largestf(aimed->weight) > FAINTEST;
}

vx_status vx_trace_light_rays(vx_context *context, vx_wave *wave)
{
    for (vx_light_target target = 0; target < VX_TARGETS; target++) {
        vx_ray *rays[VX_WAVE_RAYS];
        size_t count = wave->light_ray_counts[target];
        wave->light_ray_counts[target] = 0;
        for (size_t i = 0; i < count; i++)
            rays[i] = &wave->light_rays[target][i].ray;
        while (count) {
            VX_TRY(
                vx_intersect_scene(context, &wave->marcher, wave->scene, rays, count, wave->hits));
            size_t going = 0;
            for (size_t i = 0; i < count; i++) /* A ray is the first member of its vx_light_ray. */
                if (follow(wave->scene, target, (vx_light_ray *)rays[i], &wave->hits[i]))
                    rays[going++] = rays[i];
            if ((count = going))
                VX_TRY(vx_poll(context));
        }
    }
    return VX_OK;
}
