/* Plans of random maps, against what a plan promises. */
#include "render/base/shared.h"
#include "server/tiles/plan.h"
#include "tests/support/picture.h"

enum { ROUNDS = 24 };

static const vx_world *world;
static vx_pyramid pyramid;

/* Islands within a reach of 32 up to 2^28 voxels. */
static unsigned open_random_map(int round)
{
    vx_builder *builder = vx_builder_new(context, NULL);
    int reach = 32 << round;
    for (int i = 0; i < 6; i++) {
        int x = random_int(-reach, reach), z = random_int(-reach, reach), side = random_int(0, 200);
        assert_ok(vx_builder_fill(builder, (vx_box){{x, 0, z}, {x + side, i, z + side}}, 3));
    }
    world = finish_world(builder);
    const vx_map_view *view;
    assert_ok(vx_map_view_find(context, round % 2 ? "top" : "isometric", &view));
    vx_frame frame = plain_frame(world, plan_view(1, 1), VX_DRAFT);
    assert_ok(vx_pyramid_make(context, &frame, view, &pyramid));
    int zoom = (int)pyramid.max_zoom - random_int(0, 7);
    return zoom > 0 ? (unsigned)zoom : 0;
}

static void close_map(void)
{
    vx_pyramid_free(&pyramid);
    vx_drop(world);
}

static vx_tile_plan plan_of(unsigned max_zoom, vx_shard shard)
{
    vx_tile_plan plan = {.pyramid = &pyramid, .max_zoom = max_zoom, .shard = shard};
    assert_ok(vx_tile_plan_make(context, &plan));
    return plan;
}

static size_t times_planned(const vx_tile_plan *plan, vx_tile wanted)
{
    size_t times = 0;
    for (size_t i = 0; i < plan->metatile_count; i++) {
        vx_tile tiles[VX_METATILE_TILES];
        for (size_t k = 0, count = vx_planned_tiles(plan->metatiles[i], tiles); k < count; k++)
            times += tiles[k].z == wanted.z && tiles[k].x == wanted.x && tiles[k].y == wanted.y;
    }
    return times;
}

/* Gives the number of touched tiles from `tile` down. */
static size_t check_shares(const vx_tile_plan *plans, size_t count, vx_tile tile)
{
    if (!vx_tile_plan_covers(&plans[0], tile))
        return 0;
    size_t owners = 0, tiles = 1;
    for (size_t i = 0; i < count; i++) {
        ck_assert_uint_eq(times_planned(&plans[i], tile), vx_tile_plan_owns(&plans[i], tile));
        owners += vx_tile_plan_owns(&plans[i], tile);
    }
    ck_assert_uint_eq(owners, 1);
    for (uint32_t i = 0; i < 4; i++)
        tiles += check_shares(plans, count,
                              (vx_tile){tile.z + 1, tile.x * 2 + i % 2, tile.y * 2 + i / 2});
    return tiles;
}

START_TEST(every_touched_tile_is_in_one_shard_once)
{
    unsigned zoom = open_random_map(_i);
    vx_tile_plan plans[5];
    size_t count = 1 + (size_t)_i % VX_COUNT(plans), planned = 0;
    for (size_t i = 0; i < count; i++) {
        plans[i] = plan_of(zoom, (vx_shard){i, count});
        planned += plans[i].tile_count;
    }
    ck_assert_uint_eq(check_shares(plans, count, (vx_tile){0}), planned);
    for (size_t i = 0; i < count; i++)
        vx_tile_plan_free(&plans[i]);
    close_map();
}
END_TEST

/* Gives the part of the metatile that its plots add up to. */
static double check_plots(const vx_tile_plan *plan, size_t index)
{
    vx_planned_metatile metatile = plan->metatiles[index];
    double area = 0;
    size_t plots = 0;
    for (const vx_tile_plot *plot = plan->plots; plot < plan->plots + plan->plot_count; plot++) {
        for (size_t k = 0; k < plot->count; k++) {
            if (plot->metatiles[k] != index)
                continue;
            unsigned depth = plot->place.z - vx_metatile_zoom(metatile.source);
            ck_assert_uint_eq(plot->place.x >> depth, metatile.x);
            ck_assert_uint_eq(plot->place.y >> depth, metatile.y);
            ck_assert_uint_ge((uint64_t)VX_MAP_TILE_SIDE << metatile.source >> plot->place.z, 8);
            /* The part of the world is chosen for the first. */
            ck_assert(k == 0 || plan->metatiles[plot->metatiles[k - 1]].source < metatile.source);
            area += ldexp(1, -2 * (int)depth);
            plots++;
        }
    }
    ck_assert_uint_eq(plots, metatile.plots);
    return area;
}

START_TEST(the_plots_of_a_metatile_make_it_up_under_any_limit)
{
    unsigned zoom = open_random_map(_i);
    context->budget->limit = (size_t)random_int(8, 160) << 20;
    vx_tile_plan plan = plan_of(zoom, (vx_shard){0});
    ck_assert_uint_gt(plan.metatile_count, 0);
    for (size_t i = 0; i < plan.metatile_count; i++)
        ck_assert_double_eq(check_plots(&plan, i), 1);
    vx_tile_plan_free(&plan);
    close_map();
}
END_TEST

static vx_status attempt_plan(void *unused)
{
    (void)unused;
    vx_tile_plan plan = {.pyramid = &pyramid, .max_zoom = pyramid.max_zoom};
    vx_status status = vx_tile_plan_make(context, &plan);
    vx_tile_plan_free(&plan);
    return status;
}

START_TEST(any_allocation_may_fail)
{
    open_random_map(5);
    fail_each_allocation(attempt_plan, NULL);
    close_map();
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, every_touched_tile_is_in_one_shard_once, 0, ROUNDS);
    tcase_add_loop_test(all, the_plots_of_a_metatile_make_it_up_under_any_limit, 0, ROUNDS);
    tcase_add_test(all, any_allocation_may_fail);
}
