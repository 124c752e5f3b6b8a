#include <pthread.h>
#include <unistd.h>

#include "render/world/builder.h"
#include "server/pool/pool.h"
#include "tests/support/unit.h"

static atomic_int loads;

static vx_status load(vx_context *own, void *fails, const vx_world **world)
{
    loads++;
    usleep(5000);
    if (fails)
        return vx_fail(own, VX_INVALID, "damaged");
    vx_warn(own, "from the file");
    vx_builder *builder = vx_builder_new(own, NULL);
    vx_status status = builder ? vx_builder_finish(builder, "test", world) : VX_NO_MEMORY;
    vx_builder_free(builder);
    return status;
}

static const vx_world *fetch(vx_cache *cache, char key)
{
    const vx_world *world;
    assert_ok(vx_world_cache_fetch(context, cache, &(vx_digest){{key}}, load, NULL, &world));
    return world;
}

static bool was_cached(vx_cache *cache, char key)
{
    int before = loads;
    vx_drop(fetch(cache, key));
    return loads == before;
}

START_TEST(the_world_used_longest_ago_is_evicted)
{
    vx_cache *cache = vx_cache_new(context, 2);
    const char keys[] = "abacab", hits[] = "001010";
    for (size_t i = 0; keys[i]; i++)
        ck_assert_int_eq(was_cached(cache, keys[i]), hits[i] - '0');
    vx_world_cache_remove(cache, &(vx_digest){"a"});
    ck_assert_uint_eq(vx_cache_count(cache).objects, 1);
    ck_assert(!was_cached(cache, 'a'));
    vx_drop(cache);
}
END_TEST

START_TEST(a_failure_is_not_kept_and_warnings_are)
{
    vx_cache *cache = vx_cache_new(context, 2);
    const vx_world *world;
    assert_fails(vx_world_cache_fetch(context, cache, &(vx_digest){"a"}, load, cache, &world),
                 VX_INVALID, "damaged");
    vx_warn(context, "of this request alone");
    ck_assert(!was_cached(cache, 'a'));
    ck_assert_uint_eq(context->warnings.count, 2);
    context->warnings.count = 0;
    ck_assert(was_cached(cache, 'a'));
    ck_assert_uint_eq(context->warnings.count, 1);
    ck_assert_str_eq(context->warnings.texts[0], "from the file");
    vx_drop(cache);
}
END_TEST

static void *fetch_on_a_thread(void *cache)
{
    vx_context own = {.budget = context->budget};
    const vx_world *world = NULL;
    vx_world_cache_fetch(&own, cache, &(vx_digest){"a"}, load, NULL, &world);
    return (void *)world;
}

START_TEST(threads_that_miss_together_load_once)
{
    vx_cache *cache = vx_cache_new(context, 2);
    pthread_t threads[6];
    for (size_t i = 0; i < VX_COUNT(threads); i++)
        pthread_create(&threads[i], NULL, fetch_on_a_thread, cache);
    for (size_t i = 0; i < VX_COUNT(threads); i++) {
        void *world;
        pthread_join(threads[i], &world);
        ck_assert_ptr_nonnull(world);
        vx_drop(world);
    }
    ck_assert_int_eq(loads, 1);
    vx_drop(cache);
}
END_TEST

static void give_meshes(const vx_world *world)
{
    void *meshes = vx_new(context, 1 << 20, NULL);
    vx_slot_set(&world->drawing, meshes);
    vx_drop(meshes);
}

START_TEST(meshes_are_freed_first_and_a_world_in_use_stays)
{
    vx_cache *cache = vx_cache_new(context, 9);
    const vx_world *in_use = fetch(cache, 'a'), *idle = fetch(cache, 'b');
    give_meshes(in_use);
    give_meshes(idle);
    vx_drop(idle);
    vx_pool *pool;
    assert_ok(vx_pool_new(context, &(vx_pool_options){.workers = 1}, &pool));
    vx_budget *budget = context->budget;
    budget->limit = budget->used;
    vx_pool_add_cache(pool, cache);

    const size_t worlds_left[] = {2, 1};
    for (size_t i = 0; i < VX_COUNT(worlds_left); i++) {
        assert_ok(vx_charge(context, 1 << 20));
        ck_assert_uint_eq(vx_cache_count(cache).objects, worlds_left[i]);
    }
    ck_assert_int_eq(vx_charge(context, 1 << 20), VX_NO_MEMORY);
    ck_assert(was_cached(cache, 'a'));
    vx_refund(budget, 2 << 20);
    vx_drop(in_use);
    vx_pool_free(pool);
    vx_drop(cache);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, the_world_used_longest_ago_is_evicted);
    tcase_add_test(all, a_failure_is_not_kept_and_warnings_are);
    tcase_add_test(all, threads_that_miss_together_load_once);
    tcase_add_test(all, meshes_are_freed_first_and_a_world_in_use_stays);
}
