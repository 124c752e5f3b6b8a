#include "render/trace/paths/follow.h"

#include "render/trace/paths/lights.h"
#include "render/trace/paths/translucency.h"

/* A glossy lobe that is wider than this blurs light enough to be a guide. */
#define GUIDE_WIDTH 0.02f
/* Once a path has been scattered by something matte, no glossy lobe is narrower than this. The
 * sharp reflections that are lost would only show as sparks. */
#define DIFFUSE_PATH_WIDTH 0.1f
/* A path that carries less light than this is ended at random, and the rest make up for it. */
#define ROULETTE_THROUGHPUT 0.35f
#define USUAL_IOR 1.5f

static float next_random(vx_path *path)
{
    return vx_unit_of_bits(vx_mix_bits(path->state += 0x9e3779b9u));
}

static vx_float3 pair_for(const vx_path *path, unsigned use)
{
    return vx_path_pair(path, path->scatterings, use);
}

/* Counts a scattering, and starts the path's next ray on one side of the hit. */
static void leave(vx_path *path, const vx_ray_hit *hit, float side)
{
    if (path->scatterings++ == 0) {
        path->centre[0] = hit->point.x;
        path->centre[1] = hit->point.z;
    }
    path->ray.origin = vx_advance(hit->point, hit->normal, side * VX_RAY_OFFSET);
    path->ray.after = path->ray.start = 0;
}

static void head(const vx_traced_scene *scene, vx_path *path, vx_float3 direction, float density)
{
    path->ray.direction = direction;
    path->ray.end = vx_reach_along(scene, path, direction);
    path->density = density;
}

static void set_guide(const vx_traced_scene *scene, vx_path *path, const vx_ray_hit *hit)
{
    path->has_guide = true;
    path->guide_scattering = path->scatterings;
    path->albedo = path->throughput;
    path->throughput = vx_float3_all(1);
    path->guide_normal = hit->shading_normal;
    path->guide_position = vx_float3_of(vx_sub(hit->point, scene->frame->view.position));
}

static bool survives(vx_path *path)
{
    vx_float3 carried = path->has_guide ? path->throughput * path->albedo : path->throughput;
    float chance = vx_largestf(carried) * (1 / ROULETTE_THROUGHPUT);
    if (chance >= 1 || (path->scatterings <= path->guide_scattering && chance > 0))
        return true;
    if (next_random(path) >= chance)
        return false;
    path->throughput *= 1 / chance;
    return true;
}

/* Scatters the path by a lobe of this colour. Returns false if it ends. */
static inline bool reflect(vx_wave *wave, vx_path *path, const vx_ray_hit *hit, vx_lobe lobe,
                           vx_float3 color)
{
    path->throughput *= color;
    if (path->is_diffuse)
        lobe.width = vx_maxf(lobe.width, DIFFUSE_PATH_WIDTH);
    path->is_diffuse |= !lobe.is_glossy;
    path->normal = lobe.normal;
    if (!path->has_guide && (!lobe.is_glossy || lobe.width > GUIDE_WIDTH))
        set_guide(wave->scene, path, hit);
    vx_aim_at_lights(wave, path, &lobe,
                     wave->scene->lamps.nodes.count ? pair_for(path, VX_FOR_CHOICES)[1] : 0);
    if (!survives(path))
        return false;

    const vx_float3 direction = vx_lobe_sample(&lobe, pair_for(path, VX_FOR_DIRECTION));
    float density = 0;
    if (!lobe.is_glossy || lobe.width >= VX_MIRROR_WIDTH) {
        float value = vx_lobe_value(&lobe, direction, &density);
        if (lobe.is_glossy)
            path->throughput *= density > 0 ? value / density : 0;
    }
    head(wave->scene, path, direction, density);
    return vx_dotf(direction, hit->normal) > 0;
}

/* Takes the lobe of metal, of a clear coat, or of the matte colour beneath that. */
static bool scatter_opaque(vx_wave *wave, vx_path *path, const vx_ray_hit *hit, vx_finish finish)
{
    vx_float3 color = vx_texel_light(wave->scene, hit->texel);
    vx_lobe lobe = {hit->shading_normal, -path->ray.direction, false,
                    finish.roughness * finish.roughness};
    leave(path, hit, 1);
    if (finish.glossy) {
        const float choice = pair_for(path, VX_FOR_CHOICES)[0];
        const float cosine = vx_minf(vx_maxf(vx_dotf(lobe.normal, lobe.to_viewer), 0), 1);
        const float coat = vx_fresnel(cosine, 1 / (finish.ior > 0 ? finish.ior : USUAL_IOR));
        const float slant =
            (1 - cosine) * (1 - cosine) * (1 - cosine) * (1 - cosine) * (1 - cosine);
        lobe.is_glossy = choice < finish.metallic + (1 - finish.metallic) * coat;
        if (lobe.is_glossy) /* A metal too grows white at a slant. */
            color += (vx_float3_all(1) - color) * (choice < finish.metallic ? slant : 1);
    }
    return reflect(wave, path, hit, lobe, color);
}

static bool pass(const vx_traced_scene *scene, vx_path *path, const vx_ray_hit *hit)
{
    path->throughput *= vx_tint_of(scene, hit);
    vx_ray_pass(&path->ray, hit);
    return vx_largestf(path->throughput) > 1e-6f;
}

/* Reflects or refracts at a smooth boundary. Light passes a sheet unbent. */
static bool scatter_clear(vx_wave *wave, vx_path *path, const vx_ray_hit *hit, float choice)
{
    const vx_traced_scene *scene = wave->scene;
    const vx_medium *own = path->ray.medium;
    const bool is_sheet = hit->kind == VX_HIT_SHEET;
    const float ratio =
        own->ior / (is_sheet ? vx_maxf(hit->surface->finish.ior, own->ior) : hit->beyond->ior);
    /* Rays that are aimed at lights do not bend, so a diffuse path must not either. */
    if (ratio == 1 || path->is_diffuse || path->scatterings == scene->frame->look.bounces)
        return pass(scene, path, hit);
    const float roughness = hit->surface ? hit->surface->finish.roughness : own->roughness;
    const vx_lobe lobe = {hit->shading_normal, -path->ray.direction, true, roughness * roughness};
    if (choice < vx_fresnel(vx_dotf(lobe.normal, lobe.to_viewer), ratio)) {
        leave(path, hit, 1);
        return reflect(wave, path, hit, lobe, vx_float3_all(1));
    }
    if (is_sheet)
        return pass(scene, path, hit);
    leave(path, hit, -1);
    const vx_float3 mirror = vx_lobe_mirror(&lobe, pair_for(path, VX_FOR_DIRECTION));
    vx_float3 direction = vx_refract(lobe.to_viewer, mirror, ratio);
    if (vx_dotf(direction, hit->normal) >= 0)
        direction = vx_refract(lobe.to_viewer, hit->normal, ratio);
    path->ray.medium = hit->beyond;
    head(scene, path, direction, 0);
    return true;
}

/* Blends toward the fog's colour, as the other qualities do. */
static void add_fog(const vx_light *light, vx_path *path, double distance)
{
    float share =
        ((float)distance + path->skipped - light->fog_start) / (light->fog_end - light->fog_start);
    share = vx_minf(vx_maxf(share, 0), 1);
    share *= share * (3 - 2 * share);
    if (share <= path->fog)
        return;
    const float part = (share - path->fog) / (1 - path->fog);
    path->sharp += path->throughput * vx_float3_of_rgb(light->fog_color) * part;
    path->throughput *= 1 - part;
    path->fog = share;
}

/* Takes a path past its ray's hit. Returns false if it ends there. */
static inline bool advance(vx_wave *wave, vx_path *path, const vx_ray_hit *hit)
{
    const vx_traced_scene *scene = wave->scene;
    const vx_light *light = &scene->frame->light;
    const bool is_direct = path->scatterings == 0;
    if (hit->kind == VX_HIT_BURIED)
        return false;
    if (hit->kind == VX_HIT_NOTHING && !is_direct) {
        vx_add_sky(scene, path);
        return false;
    }
    if (hit->kind == VX_HIT_NOTHING ||
        (hit->kind == VX_HIT_GROUND && is_direct && light->ground.kind == VX_SHADOW_GROUND)) {
        path->is_background = true;
        if (hit->kind == VX_HIT_GROUND) {
            leave(path, hit, 1);
            vx_aim_from_ground(wave, path);
        }
        return false;
    }
    if (path->ray.medium->ior != 1)
        path->throughput *= vx_absorbed_to(&path->ray, hit->distance);
    if (is_direct && light->fog_end > light->fog_start)
        add_fog(light, path, hit->distance);

    vx_finish finish = {0};
    if (hit->kind == VX_HIT_SHEET || hit->kind == VX_HIT_BOUNDARY) {
        /* A ray's first choice is spread evenly. Any further one is left to chance. */
        float choice = path->ray.after > 0
                           ? next_random(path)
                           : vx_path_pair(path, path->scatterings + 1u, VX_FOR_CHOICES)[0];
        const float cover = vx_cover_of(hit);
        if (choice >= cover)
            return scatter_clear(wave, path, hit, (choice - cover) / (1 - cover));
    } else {
        finish = hit->surface->finish;
    }
    if (hit->surface->emission > 0)
        vx_add_emission(scene, path, hit);
    return path->scatterings < scene->frame->look.bounces &&
           scatter_opaque(wave, path, hit, finish);
}

vx_status vx_wave_follow(vx_context *context, vx_wave *wave)
{
    vx_ray *rays[VX_WAVE_RAYS];
    size_t count = wave->count;
    for (size_t i = 0; i < count; i++)
        rays[i] = &wave->paths[i].ray;
    while (count) {
        VX_TRY(vx_poll(context));
        VX_TRY(vx_intersect_scene(context, &wave->marcher, wave->scene, rays, count, wave->hits));
        size_t going = 0;
        for (size_t i = 0; i < count; i++) /* A ray is the first member of its path. */
            if (advance(wave, (vx_path *)rays[i], &wave->hits[i]))
                rays[going++] = rays[i];
        count = going;
        VX_TRY(vx_trace_light_rays(context, wave));
    }
    return VX_OK;
}
