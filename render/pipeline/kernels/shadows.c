/* Looks up a run's pixels in the shadow map, to find how much of the sun each loses. */
#include "render/pipeline/kernels/run.h"

/* A point is moved off its surface, and this many texels toward the sun, before it is tested. Its
 * own face then lies behind it in all texels around it. That prevents shadow acne, and a shadow
 * still starts at its caster's foot. */
#define SUNWARD_OFFSET 0.5f
#define LEAST_NORMAL_OFFSET 0.5f
#define FINEST_TEXEL 0x1p-9f
#define BLUR 0.0625f /* voxels */
#define COARSEST_TEXEL 0x1p28f

/* Points in the sun's view, relative to the origin of the camera's rays, and the texel size for
 * each. */
typedef struct sun_points {
    floats across, down, height, texel;
} sun_points;

/* A shadow test for the pixels of one vector that lie in one shadow tile. Reading a tile waits on
 * memory, so tests are queued while their texels are prefetched. */
typedef struct shadow_test {
    halves point; /* in 256ths of a texel */
    floats height;
    int32_t indices[LANES];
    mask lanes;
    const float *heights;
    halves *shadow;
} shadow_test;

typedef struct test_queue {
    shadow_test items[RUN_VECTORS];
    int count;
} test_queue;

INLINE ints index_of(halves point)
{
    return sum_of_products(point >> 10,
                           all_halves(VX_STAMP_PIXELS, VX_STAMP_SIDE * VX_SHADOW_TILE_SIDE)) +
           sum_of_products(point >> 8 & 3, all_halves(1, VX_STAMP_SIDE));
}

INLINE halves blocked(const shadow_test *one, ints heights)
{
    return (halves)only(below(one->height, (floats)heights), all_ints(-1));
}

INLINE halves blocked_beside(const shadow_test *one, halves step)
{
    return blocked(one, gather(one->heights, index_of(one->point + step)));
}

static void run_tests(test_queue *waiting)
{
    shadow_test *at_edges[RUN_VECTORS];
    int edges = 0;
    for (shadow_test *one = waiting->items, *end = one + waiting->count; one < end; one++) {
        const ints indices = index_of(one->point);
        store_ints(one->indices, indices);
        __builtin_prefetch(one->heights + one->indices[0]);
        __builtin_prefetch(one->heights + one->indices[LANES - 1]);
    }
    for (shadow_test *one = waiting->items, *end = one + waiting->count; one < end; one++) {
        ints nearest = gather_stored(one->heights, one->indices);
        *one->shadow |= (halves)only(one->lanes, (ints)blocked(one, nearest));
        one->lanes &= having(nearest, VX_HEIGHT_AT_EDGE);
        at_edges[edges] = one;
        edges += bits_of(one->lanes) != 0;
    }
    for (int i = 0; i < edges; i++) {
        const shadow_test *one = at_edges[i];
        /* The diagonal cuts the square into two triangles, and edges along it stay straight. */
        const ints across = (ints)one->point & 255, down = (ints)one->point >> 16 & 255;
        const mask upper = ints_below(down, across);
        const halves more = twice(choose_ints(upper, across, down)) * 257,
                     less = twice(choose_ints(upper, down, across)) * 257;
        const halves side = (halves)choose_ints(upper, all_ints(1 << 8), all_ints(1 << 24));
        const halves shadow = (*one->shadow & ~more) + (blocked_beside(one, side) & (more - less)) +
                              (blocked_beside(one, all_halves(1 << 8, 1 << 8)) & less);
        *one->shadow = (halves)choose_ints(one->lanes, (ints)shadow, (ints)*one->shadow);
    }
    waiting->count = 0;
}

/* Returns a position relative to the tile's first texel. Scaling by a power of two is exact, so
 * vx_shadow_map_find agrees with it. */
INLINE ints place_in_tile(const vx_shadow_tile_view *view, floats offset, int axis)
{
    floats place =
        clamp(offset * view->per_texel + view->start[axis], -VX_FARTHEST_TEXEL, VX_FARTHEST_TEXEL);
    return (ints)((uints)to_ints(round_down(place * 256)) - (uint32_t)view->first[axis] * 256);
}

/* Queues a test for the lanes that lie in the shadow tile, and returns the other lanes. */
INLINE mask add_test(test_queue *waiting, const vx_shadow_tile_view *view, const sun_points *at,
                     mask lanes, halves *shadow)
{
    ints x = place_in_tile(view, at->across, 0), y = place_in_tile(view, at->down, 1);
    uints reach = (uints)x | (uints)y | ((uints)x + 256) | ((uints)y + 256);
    mask here = lanes & equal((ints)at->texel, (ints)all(view->texel)) &
                equal((ints)reach & -256 * VX_SHADOW_TILE_SIDE, all_ints(0));
    if (bits_of(here) && view->tile->heights) {
        shadow_test *one = &waiting->items[waiting->count++];
        one->point = (halves)only(here, (ints)halves_of(x, y));
        one->height = at->height;
        one->lanes = here;
        one->heights = view->tile->heights;
        one->shadow = shadow;
        if (waiting->count == RUN_VECTORS)
            run_tests(waiting);
    }
    return except(lanes, here);
}

/* The slow path, for a vector that does not lie wholly in the latest shadow tile. */
static vx_status test_other_tiles(const vx_shader *shader, vx_shadow_map *shadow_map,
                                  test_queue *waiting, const sun_points *at, unsigned lanes,
                                  halves *shadow)
{
    const vx_shadow_tile_view *earlier = shadow_map->earlier;
    lanes = bits_of(add_test(waiting, earlier, at, mask_of(lanes, 0), shadow));
    if (!lanes) {
        shadow_map->earlier = shadow_map->latest;
        shadow_map->latest = earlier;
    }
    while (lanes) {
        int lane = __builtin_ctz(lanes);
        const float point[2] = {at->across[lane], at->down[lane]};
        VX_TRY(vx_shadow_map_find(shader->context, shadow_map, at->texel[lane], point));
        if (shadow_map->displaced)
            run_tests(waiting);
        lanes = bits_of(add_test(waiting, shadow_map->latest, at, mask_of(lanes, 0), shadow));
    }
    return VX_OK;
}

/* Chooses the shadow map's texel size. In perspective, most pixels see their surface at a slant,
 * and so cover more of it. Close up, a texel may span several pixels, which looks like a shadow's
 * natural blur and needs far fewer shadow tiles. */
INLINE floats texel_for(floats pixel, bool parallel)
{
    floats wanted = parallel ? pixel : greater(pixel * 2.5f, lesser(pixel * 6, all(BLUR)));
    return power_of_two_below(clamp(wanted, FINEST_TEXEL, COARSEST_TEXEL));
}

/* Finds for each face how far its points are moved along the map's axes, in texels. */
INLINE void find_lifts(const vx_shadow_map *shadow_map, const vx_face_lights *face_lights,
                       float lifts[3][VX_WIDEST_VECTOR])
{
    for (int first = 0; first < VX_LIGHT_DIRECTIONS; first += LANES) {
        floats normal[3], direction[3], offset = all(0);
        EACH_AXIS normal[axis] = pick_floats(face_lights->normals[axis], lane_numbers() + first);
        for (int i = 0; i < 2; i++) {
            EACH_AXIS direction[axis] = all((float)shadow_map->steps[i].at[axis]);
            offset += magnitude(dot(normal, direction));
        }
        offset = greater(offset, all(LEAST_NORMAL_OFFSET));
        for (int i = 0; i < 3; i++) {
            EACH_AXIS direction[axis] = all((float)shadow_map->axes[i].at[axis]);
            store_floats(lifts[i] + first,
                         dot(normal, direction) * offset + (i == 2 ? SUNWARD_OFFSET : 0));
        }
    }
}

/* Water scatters the sun, so its bed takes the shadow of its surface. A second, sharp shadow beside
 * that one would look wrong. This sets those lanes, and returns them. */
INLINE unsigned take_from_water(const run *pixels, pixel_vector at, halves *shadow)
{
    const vx_blend_buffer *above = pixels->shader->blended;
    const size_t stamp = stamp_of(pixels, at);
    const unsigned shaded = above->shaded.stamps[stamp] >> at.first & EVERY_LANE;
    if (shaded)
        *shadow =
            (halves)only(mask_of(shaded, 0), load_ints(above->water_shadows[stamp] + at.first));
    return above->under_water.stamps[stamp] >> at.first;
}

/* Marks the pixels that show the top of water and keeps their shadows, for the beds below them. */
static void leave_for_beds(const run *pixels)
{
    vx_blend_buffer *above = pixels->shader->blended;
    for (int i = 0; i < pixels->count; i++) {
        const pixel_vector at = pixels->vectors[i];
        const size_t stamp = stamp_of(pixels, at);
        const mask tops = having(pixels->entries[i], VX_ENTRY_ANIMATED) &
                          equal(faces_of(pixels->ids[i]) & 7, all_ints(VX_FACE_UP));
        const unsigned wet =
            at.lanes & bits_of(tops) & ~((unsigned)above->under_water.stamps[stamp] >> at.first);
        const unsigned shaded = wet & bits_of(having((ints)pixels->shadows[i], 0xffff));
        above->under_water.stamps[stamp] |= (uint16_t)(wet << at.first);
        if (!shaded)
            continue;
        above->shaded.stamps[stamp] |= (uint16_t)(shaded << at.first);
        store_only(mask_of(shaded, 0), above->water_shadows[stamp] + at.first,
                   (ints)pixels->shadows[i]);
    }
}

INLINE vx_status find_shadows(const run *pixels, vx_shadow_map *shadow_map, halves *shadows,
                              bool parallel)
{
    const vx_shader *shader = pixels->shader;
    const vx_face_lights *face_lights = pixels->face_lights;
    ray_component components[3];
    float lifts[3][VX_WIDEST_VECTOR];
    uint32_t losses[VX_LIGHT_DIRECTIONS];
    EACH_AXIS set_component(&components[axis], &shader->rays, shadow_map->axes[axis], pixels->row);
    find_lifts(shadow_map, face_lights, lifts);
    for (int face = 0; face < VX_LIGHT_DIRECTIONS; face++)
        losses[face] = face_lights->shadows[0][face] | face_lights->shadows[1][face];
    const float pixel = (float)vx_rays_pixel_size(&shader->rays);

    const bool may_be_bed = shader->blended && pixels->layer == shader->opaque;

    /* The points come first, in a loop without branches, so that the CPU can overlap its turns. */
    uint16_t sunward[RUN_VECTORS], sunward_lanes[RUN_VECTORS];
    int count = 0;
    for (int i = 0; i < pixels->count; i++) {
        const ints loss = pick(losses, faces_of(pixels->ids[i]));
        unsigned lanes = pixels->vectors[i].lanes & ~bits_of(equal(loss, all_ints(0)));
        shadows[i] = all_halves(0, 0);
        if (may_be_bed)
            lanes &= ~take_from_water(pixels, pixels->vectors[i], &shadows[i]);
        sunward[count] = (uint16_t)i;
        sunward_lanes[count] = (uint16_t)lanes;
        count += lanes != 0;
    }
    sun_points points[RUN_VECTORS];
    for (int i = 0; i < count; i++) {
        const pixel_vector at = pixels->vectors[sunward[i]];
        const ints face = faces_of(pixels->ids[sunward[i]]);
        floats depth = pixels->depths[sunward[i]], turned[3];
        floats texel = texel_for(parallel ? all(pixel) : depth * pixel, parallel);
        EACH_AXIS turned[axis] = offset_at(&components[axis], at, depth, parallel) +
                                 pick_floats(lifts[axis], face) * texel;
        points[i] = (sun_points){turned[0], turned[1], turned[2] + shadow_map->height, texel};
    }

    test_queue waiting;
    waiting.count = 0;
    for (int i = 0; i < count; i++) {
        halves *shadow = &shadows[sunward[i]];
        const unsigned rest = bits_of(add_test(&waiting, shadow_map->latest, &points[i],
                                               mask_of(sunward_lanes[i], 0), shadow));
        if (rest)
            VX_TRY(test_other_tiles(shader, shadow_map, &waiting, &points[i], rest, shadow));
    }
    run_tests(&waiting);
    return VX_OK;
}

static vx_status find_shadows_of_sun(const run *pixels, int sun, halves *shadows)
{
    vx_shadow_map *shadow_map = &pixels->shader->shadow_maps[sun];
    return pixels->shader->rays.orthographic ? find_shadows(pixels, shadow_map, shadows, true)
                                             : find_shadows(pixels, shadow_map, shadows, false);
}

vx_status VX_KERNEL(vx_find_shadows)(run *pixels)
{
    VX_TRY(find_shadows_of_sun(pixels, 0, pixels->shadows));
    for (int sun = 1; sun < pixels->shader->sun_count; sun++) {
        halves own[RUN_VECTORS];
        VX_TRY(find_shadows_of_sun(pixels, sun, own));
        const halves share = twice(all_ints(65536 / (sun + 1))); /* of a running mean */
        for (int i = 0; i < pixels->count; i++)
            pixels->shadows[i] = blend(pixels->shadows[i], own[i], share);
    }
    if (pixels->layer != pixels->shader->opaque && pixels->traits & VX_ENTRY_ANIMATED &&
        pixels->face_lights == &pixels->shader->prepared->world.face_lights)
        leave_for_beds(pixels);
    return VX_OK;
}
