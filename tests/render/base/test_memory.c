#include "render/base/buffer.h"
#include "render/base/shared.h"
#include "tests/support/unit.h"

START_TEST(the_budget_refuses_what_does_not_fit)
{
    context->budget->limit = 1000;
    void *first = vx_alloc(context, 600, 1);
    ck_assert_ptr_nonnull(first);
    ck_assert_ptr_null(vx_alloc(context, 600, 1));
    ck_assert_ptr_nonnull(strstr(context->error.detail, "--max-memory"));
    ck_assert_ptr_null(vx_alloc_zeroed(context, SIZE_MAX / 2, 4));
    vx_free(first);
}
END_TEST

START_TEST(an_aligned_block_is_charged_grown_and_freed_like_any)
{
    char *blocks[8];
    for (size_t i = 0; i < VX_COUNT(blocks); i++) {
        blocks[i] = vx_alloc_aligned(context, 63 + 17 * i);
        ck_assert_uint_eq((uintptr_t)blocks[i] % VX_CACHE_LINE, 0);
        memset(blocks[i], 'a', 63 + 17 * i);
    }
    for (size_t i = 0; i < VX_COUNT(blocks); i++) {
        blocks[i] = vx_realloc(context, blocks[i], 5000, 1);
        blocks[i][4999] = 'z';
        ck_assert_int_eq(blocks[i][62 + 17 * i], 'a');
        vx_free(blocks[i]);
    }
    ck_assert_ptr_null(vx_alloc_aligned(context, SIZE_MAX));
    ck_assert_uint_eq(context->budget->used, 0);
}
END_TEST

static bool free_cache(void *owner, size_t wanted)
{
    void **cache = owner;
    bool had_any = *cache && wanted;
    vx_free(*cache);
    *cache = NULL;
    return had_any;
}

START_TEST(caches_give_way)
{
    context->budget->limit = 1000;
    void *cache = vx_alloc(context, 600, 1);
    context->budget->reclaim = free_cache;
    context->budget->owner = &cache;
    void *work = vx_alloc(context, 600, 1);
    ck_assert_ptr_nonnull(work);
    ck_assert_ptr_null(cache);
    vx_free(work);
}
END_TEST

static vx_status print_numbers(void *argument)
{
    (void)argument;
    vx_buffer text = {0};
    vx_status status = VX_OK;
    for (int i = 8; i < 14 && status == VX_OK; i++)
        status = vx_buffer_printf(context, &text, "%d,", i);
    if (status == VX_OK)
        ck_assert_str_eq((const char *)text.data, "8,9,10,11,12,13,");
    vx_buffer_free(&text);
    return status;
}

START_TEST(a_buffer_grows_or_fails_cleanly)
{
    fail_each_allocation(print_numbers, NULL);
}
END_TEST

START_TEST(the_loser_of_a_slot_adopts_the_winner)
{
    vx_slot slot = {0};
    void *first = vx_slot_offer(&slot, vx_new(context, 8, NULL));
    void *second = vx_slot_offer(&slot, vx_new(context, 8, NULL));
    ck_assert_ptr_eq(first, second);
    vx_drop(second);
    ck_assert(!vx_is_sole_owner(first));
    vx_slot_set(&slot, NULL);
    ck_assert(vx_is_sole_owner(first));
    vx_drop(first);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, the_budget_refuses_what_does_not_fit);
    tcase_add_test(all, an_aligned_block_is_charged_grown_and_freed_like_any);
    tcase_add_test(all, caches_give_way);
    tcase_add_test(all, a_buffer_grows_or_fails_cleanly);
    tcase_add_test(all, the_loser_of_a_slot_adopts_the_winner);
}
