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
    vx_map_view view;
    assert_ok(vx_map_view_find(context, round % 2 ? "top" : "isometric", NULL, &view));
    vx_frame frame = plain_frame(world, plan_view(1, 1), VX_DRAFT);
    assert_ok(vx_pyramid_make(context, &frame, &view, &pyramid));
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

/* Returns the number of touched tiles from `tile` down. */
static size_t check_subtree(const vx_tile_plan *plan, vx_tile tile)
{
    size_t index = vx_tile_plan_find(plan, tile), count = 1;
    if (tile.z > plan->max_zoom || !vx_pyramid_touches(&pyramid, tile)) {
        ck_assert_uint_eq(index, VX_NOT_PLANNED);
        return 0;
    }
    ck_assert_mem_eq(&plan->tiles[index].tile, &tile, sizeof tile);
    for (unsigned quadrant = 0; quadrant < 4; quadrant++)
        count += check_subtree(plan, vx_tile_child(tile, quadrant));
    ck_assert_uint_eq(plan->tiles[index].first + count - 1, index);
    return count;
}

START_TEST(every_touched_tile_is_planned_once_after_its_children)
{
    vx_tile_plan plan = plan_of(open_random_map(_i), (vx_shard){0});
    ck_assert_uint_eq(check_subtree(&plan, (vx_tile){0}), plan.count);
    vx_tile_plan_free(&plan);
    close_map();
}
END_TEST

START_TEST(shards_take_stretches_that_make_up_the_plan)
{
    unsigned zoom = open_random_map(_i);
    size_t shards = 1 + (size_t)_i % 5, end = 0, count = 0;
    for (size_t i = 0; i < shards; i++) {
        vx_tile_plan plan = plan_of(zoom, (vx_shard){i, shards});
        ck_assert_uint_eq(plan.begin, end);
        end = plan.end;
        count = plan.count;
        vx_tile_plan_free(&plan);
    }
    ck_assert_uint_eq(end, count);
    close_map();
}
END_TEST

START_TEST(a_tile_is_found_again_from_its_place)
{
    vx_tile_plan plan = plan_of(open_random_map(_i), (vx_shard){0});
    for (size_t i = 0; i < plan.count; i++) {
        vx_tile found;
        vx_tile_place place = vx_pyramid_place(&pyramid, plan.tiles[i].tile);
        ck_assert(vx_pyramid_tile_at(&pyramid, place, &found));
        ck_assert_mem_eq(&found, &plan.tiles[i].tile, sizeof found);
        place.left += 8;
        ck_assert(!vx_pyramid_tile_at(&pyramid, place, &found));
        place.left = pyramid.left - ((int64_t)16 << place.level);
        ck_assert(!vx_pyramid_tile_at(&pyramid, place, &found));
    }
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
    tcase_add_loop_test(all, every_touched_tile_is_planned_once_after_its_children, 0, ROUNDS);
    tcase_add_loop_test(all, shards_take_stretches_that_make_up_the_plan, 0, ROUNDS);
    tcase_add_loop_test(all, a_tile_is_found_again_from_its_place, 0, ROUNDS);
    tcase_add_test(all, any_allocation_may_fail);
}
