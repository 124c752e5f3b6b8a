#include "render/pipeline/shade/sunlight.h"

#include "render/base/hash.h"
#include "render/pipeline/raster/surfaces.h"
#include "render/pipeline/scratch.h"

/* Heights count from a multiple of this near the tile, so that floats resolve the finest texel. */
#define BASE_STEP 4096.0

/* Off the voxels' grid, or a sun along an axis would graze every wall. */
#define TEXEL_CENTRE 0.5

void vx_sunlight_begin(vx_sunlight *sunlight, const vx_stage *stage, vx_vec3 origin,
                       const double tilt[2])
{
    vx_vec3 toward = stage->frame.light.sun_direction;
    vx_vec3 pole = fabs(toward.y) < 0.999 ? vx_vec(0, 1, 0) : vx_vec(0, 0, 1);
    vx_vec3 across = vx_normalize(vx_cross(pole, toward));
    toward = vx_normalize(vx_add(
        toward, vx_add(vx_scale(across, tilt[0]), vx_scale(vx_cross(across, toward), tilt[1]))));
    across = vx_normalize(vx_cross(pole, toward));
    *sunlight = (vx_sunlight){.stage = stage, .axes = {across, vx_cross(across, toward), toward}};
    sunlight->latest = sunlight->held;

    for (int i = 0; i < 2; i++)
        sunlight->origin[i] = vx_dot(origin, sunlight->axes[i]);
    sunlight->base = floor(vx_dot(origin, toward) / BASE_STEP + 0.5) * BASE_STEP;
    sunlight->height = (float)(vx_dot(origin, toward) - sunlight->base);
    double drift = stage->world.tree->holes_drift ? vx_texture_drift(stage->frame.light.ticks) : 0;
    const double settings[] = {toward.x, toward.y, toward.z, pole.y, sunlight->base, drift};
    sunlight->key = vx_hash_bytes(stage->world.tree->shaped, settings, sizeof settings);
}

void vx_sunlight_end(vx_sunlight *sunlight)
{
    for (int i = 0; i < VX_HELD_PAGES; i++)
        vx_drop(sunlight->held[i].page);
    vx_drop(sunlight->displaced);
}

static vx_rays rays_of_page(const vx_sunlight *sunlight, double texel, const double page[2])
{
    vx_rays rays = {.orthographic = true,
                    .forward = vx_scale(sunlight->axes[2], -1),
                    .across = vx_scale(sunlight->axes[0], texel),
                    .down = vx_scale(sunlight->axes[1], texel),
                    .near = -INFINITY,
                    .far = INFINITY,
                    .width = VX_PAGE_SIDE,
                    .height = VX_PAGE_SIDE};
    rays.origin = vx_add(vx_scale(sunlight->axes[2], sunlight->base),
                         vx_add(vx_scale(rays.across, page[0] * VX_PAGE_STRIDE + TEXEL_CENTRE),
                                vx_scale(rays.down, page[1] * VX_PAGE_STRIDE + TEXEL_CENTRE)));
    vx_rays_complete(&rays);
    return rays;
}

typedef struct shadow_tile_desc {
    const vx_stage *stage;
    const vx_rays *rays;
} shadow_tile_desc;

static vx_status draw_page(vx_context *context, void *argument, const void **drawn)
{
    const shadow_tile_desc *desc = argument;
    vx_easel *easel = vx_worker_easel(context, VX_SUN);
    if (!easel)
        return VX_NO_MEMORY;
    const vx_layer *layer = &easel->layer;
    const vx_rect whole = {0, 0, VX_PAGE_SIDE - 1, VX_PAGE_SIDE - 1};
    VX_TRY(vx_draw_opaque(context, desc->stage, desc->rays, whole, VX_SUN, &easel->canvas,
                          &easel->layer));

    bool empty = vx_mask_is_empty(&layer->drawn);
    size_t heights = empty ? 0 : VX_PAGE_SIDE * VX_PAGE_SIDE + 1; /* the kernel reads one past */
    vx_shadow_page *page = vx_new(context, sizeof *page + heights * sizeof(float), NULL);
    if (!page)
        return VX_NO_MEMORY;
    page->empty = empty;
    if (!empty)
        context->worker->kernels->write_page(&easel->canvas, page->heights);
    *drawn = page;
    return VX_OK;
}

static vx_status get_page(vx_context *context, const vx_sunlight *sunlight, double texel,
                          const double place[2], const vx_shadow_page **page)
{
    const vx_stage *stage = sunlight->stage;
    VX_TRY(vx_poll(context));
    vx_rays rays = rays_of_page(sunlight, texel, place);
    vx_cache *cache = stage->shadows;
    for (size_t i = 0; i < stage->frame.actor_count && cache == stage->shadows; i++)
        if (vx_rays_may_meet(&rays, stage->actors[i].bounds))
            cache = stage->actor_shadows;

    uint64_t key =
        vx_hash_bytes(sunlight->key, (double[]){texel, place[0], place[1]}, 3 * sizeof texel);
    const void *found;
    VX_TRY(vx_cache_fetch(context, cache, (vx_bytes){(const uint8_t *)&key, sizeof key}, 1,
                          draw_page, &(shadow_tile_desc){stage, &rays}, &found));
    *page = found;
    return VX_OK;
}

vx_status vx_sunlight_find(vx_context *context, vx_sunlight *sunlight, float texel,
                           const float point[2])
{
    vx_page_view wanted = {.texel = texel, .per_texel = 1 / texel};
    double place[2];
    uint32_t slot;
    memcpy(&slot, &texel, sizeof slot);
    slot >>= 23; /* the exponent */
    for (int i = 0; i < 2; i++) {
        double origin = sunlight->origin[i] * wanted.per_texel - TEXEL_CENTRE;
        double origin_page = floor(origin / VX_PAGE_STRIDE);
        wanted.start[i] = (float)vx_clamp(origin - origin_page * VX_PAGE_STRIDE, 0, VX_PAGE_STRIDE);
        /* The kernel's own sum, so that it finds its point on the page. */
        float at = point[i] * wanted.per_texel + wanted.start[i];
        double pages = floor(vx_clamp(at, -VX_FARTHEST_TEXEL, VX_FARTHEST_TEXEL) / VX_PAGE_STRIDE);
        wanted.first[i] = (int32_t)pages * VX_PAGE_STRIDE;
        place[i] = origin_page + pages;
        slot = slot * (i ? 5 : 3) + (uint32_t)(int32_t)pages;
    }

    vx_page_view *held = &sunlight->held[slot % VX_HELD_PAGES];
    sunlight->latest = held;
    vx_drop(sunlight->displaced);
    sunlight->displaced = NULL;
    if (held->texel == texel && held->first[0] == wanted.first[0] &&
        held->first[1] == wanted.first[1])
        return VX_OK;
    VX_TRY(get_page(context, sunlight, texel, place, &wanted.page));
    sunlight->displaced = held->page;
    *held = wanted;
    return VX_OK;
}
