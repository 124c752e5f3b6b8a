#include <stdio.h>

#include "server/items/ledger.h"
#include "tests/support/fixture.h"

static char folder[32];

static void start_with(const char *entries)
{
    snprintf(folder, sizeof folder, "/proc/self/fd/%d",
             folder_of((named_fixture[]){{".voxshot/batch", text_fixture(entries)}, {0}}));
}

static vx_ledger *opened(const char *command, vx_shard shard)
{
    vx_ledger *ledger;
    assert_ok(vx_ledger_open(context, folder, command, shard, &ledger));
    return ledger;
}

static void record(vx_shard shard, vx_receipt receipt, const char *note)
{
    vx_ledger *ledger = opened("batch", shard);
    assert_ok(vx_ledger_add(context, ledger, receipt, note));
    assert_ok(vx_ledger_tidy(context, ledger));
    vx_ledger_free(ledger);
}

START_TEST(a_receipt_counts_only_if_all_of_it_matches)
{
    start_with("0000000000000001 00000000000000a2 ffffffffffffffff color.png\tvox\n");
    vx_ledger *ledger = opened("batch", (vx_shard){0});
    ck_assert_str_eq(vx_ledger_find(ledger, (vx_receipt){1, 0xa2, UINT64_MAX}), "color.png\tvox");
    ck_assert_ptr_null(vx_ledger_find(ledger, (vx_receipt){1, 0xa2, 3}));
    ck_assert_ptr_null(vx_ledger_find(ledger, (vx_receipt){1, 0xa3, UINT64_MAX}));
    ck_assert(vx_ledger_wrote(ledger, (vx_receipt){1, 0xa3, UINT64_MAX}));
    ck_assert(!vx_ledger_knows(ledger, 2));
    vx_ledger_free(ledger);
    vx_ledger *other = opened("tiles", (vx_shard){0});
    ck_assert(!vx_ledger_knows(other, 1));
    vx_ledger_free(other);
}
END_TEST

START_TEST(shards_read_each_other_and_tidy_only_their_own)
{
    start_with("");
    record((vx_shard){0, 2}, (vx_receipt){1, 1, 1}, "old");
    record((vx_shard){1, 2}, (vx_receipt){1, 2, 2}, "beside");
    record((vx_shard){0, 2}, (vx_receipt){1, 3, 3}, "new");
    vx_ledger *ledger = opened("batch", (vx_shard){0});
    ck_assert_ptr_null(vx_ledger_find(ledger, (vx_receipt){1, 1, 1}));
    ck_assert_str_eq(vx_ledger_find(ledger, (vx_receipt){1, 2, 2}), "beside");
    ck_assert_str_eq(vx_ledger_find(ledger, (vx_receipt){1, 3, 3}), "new");
    vx_ledger_free(ledger);
}
END_TEST

static const char ENTRY[] = "0000000000000007 0000000000000008 0000000000000009 whole note\n";

START_TEST(an_entry_cut_short_counts_for_nothing_and_harms_no_other)
{
    char cut[sizeof ENTRY];
    snprintf(cut, sizeof cut, "%.*s", _i, ENTRY);
    start_with(cut);
    record((vx_shard){0}, (vx_receipt){1, 2, 3}, "next");
    vx_ledger *ledger = opened("batch", (vx_shard){0});
    ck_assert_ptr_null(vx_ledger_find(ledger, (vx_receipt){7, 8, 9}));
    ck_assert_str_eq(vx_ledger_find(ledger, (vx_receipt){1, 2, 3}), "next");
    vx_ledger_free(ledger);
}
END_TEST

static vx_status attempt_run(void *unused)
{
    (void)unused;
    vx_ledger *ledger = NULL;
    vx_status status = vx_ledger_open(context, folder, "batch", (vx_shard){0}, &ledger);
    if (status == VX_OK)
        status = vx_ledger_add(context, ledger, (vx_receipt){7, 1, 1}, "");
    if (status == VX_OK)
        status = vx_ledger_tidy(context, ledger);
    vx_ledger_free(ledger);
    return status;
}

START_TEST(any_allocation_may_fail)
{
    start_with(ENTRY);
    fail_each_allocation(attempt_run, NULL);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, a_receipt_counts_only_if_all_of_it_matches);
    tcase_add_test(all, shards_read_each_other_and_tidy_only_their_own);
    tcase_add_loop_test(all, an_entry_cut_short_counts_for_nothing_and_harms_no_other, 0,
                        sizeof ENTRY - 1);
    tcase_add_test(all, any_allocation_may_fail);
}
