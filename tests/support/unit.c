#include "tests/support/unit.h"

#include <stdlib.h>

#include "render/base/hash.h"

vx_context *context;

static vx_budget budget;
static vx_context fresh_context;
static uint64_t random_state;

uint64_t random_bits(void)
{
    random_state = vx_hash_mix(random_state, 1);
    return random_state;
}

int random_int(int low, int high)
{
    return (int)(low + (int64_t)(random_bits() % (uint64_t)((int64_t)high - low + 1)));
}

double random_real(double low, double high)
{
    return low + (high - low) * vx_hash_unit(random_bits());
}

typedef struct fault {
    size_t at, seen;
    bool lasting;
} fault;

static bool permit(void *owner)
{
    fault *plan = owner;
    size_t number = plan->seen++;
    return plan->lasting ? number < plan->at : number != plan->at;
}

/* Whether the run got as far as the failing allocation. */
static bool run_with_fault(fault plan, vx_status (*attempt)(void *argument), void *argument)
{
    size_t used = budget.used;
    budget.permit = permit;
    budget.permit_argument = &plan;
    vx_status status = attempt(argument);
    budget.permit = NULL;
    budget.permit_argument = NULL;

    bool reached = plan.seen > plan.at;
    ck_assert_msg(status == VX_OK || (reached && status == VX_NO_MEMORY), "allocation %zu: %s",
                  plan.at, context->error.detail);
    ck_assert_msg(budget.used == used, "a leak when allocation %zu fails", plan.at);
    return reached;
}

void fail_each_allocation(vx_status (*attempt)(void *argument), void *argument)
{
    for (size_t at = 0; run_with_fault((fault){.at = at}, attempt, argument); at++)
        run_with_fault((fault){.at = at, .lasting = true}, attempt, argument);
}

static void set_up(void)
{
    const char *seed = getenv("SEED");
    random_state = seed ? strtoull(seed, NULL, 10) : 1;
    budget = (vx_budget){.limit = (size_t)1 << 30};
    fresh_context = (vx_context){.budget = &budget, .max_unpacked = (size_t)64 << 20};
    context = &fresh_context;
}

static void tear_down(void)
{
    ck_assert_msg(budget.used == 0, "%zu bytes were not freed", (size_t)budget.used);
}

int main(int count, char **arguments)
{
    (void)count;
    TCase *all = tcase_create("all");
    tcase_add_checked_fixture(all, set_up, tear_down);
    tcase_set_timeout(all, 300); /* against a hang, not a measure of speed */
    tests(all);

    Suite *suite = suite_create(arguments[0]);
    suite_add_tcase(suite, all);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
