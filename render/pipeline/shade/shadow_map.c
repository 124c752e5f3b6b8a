#include "render/pipeline/shade/shadow_map.h"

#include <string.h>

#include "render/base/hash.h"

/* Heights count from a multiple of this near the camera, so that floats can resolve the finest
 * texel. */
#define BASE_STEP 4096.0

/* Texel centres lie off the voxels' grid and its diagonals, or rays would graze whole edges. */
static const double texel_centre[2] = {0.5137, 0.3719};
#define MOST_STRETCH 3.0 /* of a texel's one side over its other */

/* The sun sees the edges of voxels run in three directions. Texels are sheared so that their sides
 * follow two of those, and stretched so that their diagonal follows the third. An edge then cuts a
 * straight line of texels, and its shadow has no steps. */
static void lay_texels(vx_shadow_map *shadow_map, vx_vec3 toward)
{
    const unsigned face = vx_nearest_face(toward), main = face / 2;
    const unsigned others[2] = {(main + 1) % 3, (main + 2) % 3};
    const double parts[2] = {toward.at[others[0]], toward.at[others[1]]};
    const double ratio = (fabs(parts[0]) + 1e-9) / (fabs(parts[1]) + 1e-9);
    /* Where two of the directions nearly coincide, a stretch would only blur. */
    const bool coincide = vx_max(ratio, 1 / ratio) > 4 * MOST_STRETCH;
    const double stretch = coincide ? 1 : sqrt(vx_clamp(ratio, 1 / MOST_STRETCH, MOST_STRETCH));
    for (int i = 0; i < 2; i++) {
        /* The root keeps a texel's area at 1. */
        const double length =
            (i ? 1 / stretch : stretch) / sqrt(fabs(toward.at[main])) * (parts[i] < 0 ? -1 : 1);
        vx_vec3 step = vx_scale(toward, -parts[i]), axis = vx_vec(0, 0, 0);
        step.at[others[i]] += 1;
        axis.at[others[i]] = 1;
        axis.at[main] = -parts[i] / toward.at[main];
        shadow_map->steps[i] = vx_scale(step, length);
        shadow_map->axes[i] = vx_scale(axis, 1 / length);
    }
    shadow_map->axes[2] = toward;
}

static vx_vec3 tilted(vx_vec3 toward, const double tilt[2])
{
    const vx_vec3 pole = fabs(toward.y) < 0.999 ? vx_vec(0, 1, 0) : vx_vec(0, 0, 1);
    const vx_vec3 across = vx_normalize(vx_cross(pole, toward));
    return vx_normalize(vx_add(
        toward, vx_add(vx_scale(across, tilt[0]), vx_scale(vx_cross(across, toward), tilt[1]))));
}

void vx_shadow_map_begin(vx_shadow_map *shadow_map, const vx_prepared_frame *prepared,
                         vx_vec3 origin, const double tilt[2], vx_cache_loader *draw_tile)
{
    const vx_vec3 toward = tilted(prepared->frame.light.sun_direction, tilt);
    *shadow_map = (vx_shadow_map){.prepared = prepared, .draw_tile = draw_tile};
    lay_texels(shadow_map, toward);
    shadow_map->latest = shadow_map->earlier = shadow_map->held;
    for (int i = 0; i < 2; i++)
        shadow_map->origin[i] = vx_dot(origin, shadow_map->axes[i]);
    shadow_map->base = floor(vx_dot(origin, toward) / BASE_STEP + 0.5) * BASE_STEP;
    shadow_map->height = (float)(vx_dot(origin, toward) - shadow_map->base);
    const vx_draw_tree *tree = prepared->world.tree;
    double ticks = tree->appearance->holes_move ? (double)prepared->frame.light.ticks : 0;
    const double settings[] = {toward.x, toward.y, toward.z, shadow_map->base, ticks};
    shadow_map->key =
        vx_hash_bytes(tree->appearance->key + tree->appearance->shaped, settings, sizeof settings);
}

void vx_shadow_map_end(vx_shadow_map *shadow_map)
{
    for (int i = 0; i < VX_HELD_TILES; i++)
        vx_drop(shadow_map->held[i].tile);
    vx_drop(shadow_map->displaced);
}

static vx_rays rays_of_tile(const vx_shadow_map *shadow_map, double texel, const double tile[2])
{
    vx_rays rays = {.orthographic = true,
                    .forward = vx_scale(shadow_map->axes[2], -1),
                    .across = vx_scale(shadow_map->steps[0], texel),
                    .down = vx_scale(shadow_map->steps[1], texel),
                    .near = -INFINITY,
                    .far = INFINITY,
                    .width = VX_SHADOW_TILE_SIDE,
                    .height = VX_SHADOW_TILE_SIDE};
    rays.origin =
        vx_add(vx_scale(shadow_map->axes[2], shadow_map->base),
               vx_add(vx_scale(rays.across, tile[0] * VX_SHADOW_TILE_STRIDE + texel_centre[0]),
                      vx_scale(rays.down, tile[1] * VX_SHADOW_TILE_STRIDE + texel_centre[1])));
    vx_rays_complete(&rays);
    return rays;
}

static vx_status get_tile(vx_context *context, const vx_shadow_map *shadow_map, double texel,
                          const double place[2], const vx_shadow_tile **tile)
{
    const vx_prepared_frame *prepared = shadow_map->prepared;
    VX_TRY(vx_poll(context));
    vx_rays rays = rays_of_tile(shadow_map, texel, place);
    vx_cache *cache = prepared->shadows;
    for (size_t i = 0; i < prepared->frame.actor_count && cache == prepared->shadows; i++)
        if (vx_rays_may_meet(&rays, prepared->actors[i].bounds))
            cache = prepared->actor_shadows;

    uint64_t key =
        vx_hash_bytes(shadow_map->key, (double[]){texel, place[0], place[1]}, 3 * sizeof texel);
    const void *found;
    VX_TRY(vx_cache_fetch(context, cache, (vx_bytes){(const uint8_t *)&key, sizeof key}, 1,
                          shadow_map->draw_tile, &(vx_shadow_tile_job){prepared, &rays}, &found));
    *tile = found;
    return VX_OK;
}

vx_status vx_shadow_map_find(vx_context *context, vx_shadow_map *shadow_map, float texel,
                             const float point[2])
{
    vx_shadow_tile_view wanted = {.texel = texel, .per_texel = 1 / texel};
    double place[2];
    uint32_t slot;
    memcpy(&slot, &texel, sizeof slot);
    slot >>= 23; /* the exponent */
    for (int i = 0; i < 2; i++) {
        double origin = shadow_map->origin[i] * wanted.per_texel - texel_centre[i];
        double origin_tile = floor(origin / VX_SHADOW_TILE_STRIDE);
        wanted.start[i] =
            (float)vx_clamp(origin - origin_tile * VX_SHADOW_TILE_STRIDE, 0, VX_SHADOW_TILE_STRIDE);
        /* This repeats the kernel's own sum, so that the kernel finds its point in the tile. */
        float at = point[i] * wanted.per_texel + wanted.start[i];
        double tiles =
            floor(vx_clamp(at, -VX_FARTHEST_TEXEL, VX_FARTHEST_TEXEL) / VX_SHADOW_TILE_STRIDE);
        wanted.first[i] = (int32_t)tiles * VX_SHADOW_TILE_STRIDE;
        place[i] = origin_tile + tiles;
        slot = slot * (i ? 5 : 3) + (uint32_t)(int32_t)tiles;
    }

    vx_shadow_tile_view *held = &shadow_map->held[slot % VX_HELD_TILES];
    shadow_map->earlier = shadow_map->latest;
    shadow_map->latest = held;
    vx_drop(shadow_map->displaced);
    shadow_map->displaced = NULL;
    if (held->texel == texel && held->first[0] == wanted.first[0] &&
        held->first[1] == wanted.first[1])
        return VX_OK;
    VX_TRY(get_tile(context, shadow_map, texel, place, &wanted.tile));
    shadow_map->displaced = held->tile;
    *held = wanted;
    return VX_OK;
}
