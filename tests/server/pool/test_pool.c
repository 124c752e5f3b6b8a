#include <sched.h>
#include <sys/socket.h>
#include <unistd.h>

#include "server/pool/pool.h"
#include "tests/support/unit.h"

static vx_pool *start(size_t workers, size_t queue)
{
    vx_pool *pool;
    assert_ok(vx_pool_new(context, &(vx_pool_options){workers, queue, VX_ISA_BASELINE}, &pool));
    return pool;
}

static vx_status run(vx_pool *pool, vx_job *job)
{
    ck_assert(vx_pool_submit(pool, job));
    return vx_pool_wait(context, pool, job);
}

static void await(const atomic_int *counter, int value)
{
    while (*counter < value)
        sched_yield();
}

static vx_status spin(vx_context *own, void *started)
{
    ++*(atomic_int *)started;
    for (;; usleep(200))
        VX_TRY(vx_poll(own));
}

START_TEST(a_job_stops_at_its_deadline_or_when_its_client_leaves)
{
    vx_pool *pool = start(1, 0);
    atomic_int started = 0;
    vx_job job = {.run = spin, .argument = &started, .timeout = 0.01};
    assert_fails(run(pool, &job), VX_DEADLINE, "--timeout");

    int ends[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    close(ends[1]);
    job = (vx_job){.run = spin, .argument = &started, .client = &ends[0]};
    ck_assert_int_eq(run(pool, &job), VX_CANCELLED);
    close(ends[0]);
    vx_pool_free(pool);
}
END_TEST

static atomic_int turns;

static vx_status note_turn(vx_context *own, void *turn)
{
    (void)own;
    *(int *)turn = turns++;
    return VX_OK;
}

START_TEST(the_queue_is_bounded_and_neither_kind_of_job_starves)
{
    enum { EACH = 20 };
    vx_pool *pool = start(1, EACH);
    atomic_int started = 0;
    vx_job blocker = {.run = spin, .argument = &started};
    ck_assert(vx_pool_submit(pool, &blocker));
    await(&started, 1);

    static vx_job jobs[2 * EACH + 1];
    int turn[2 * EACH + 1];
    for (int i = 0; i <= 2 * EACH; i++) {
        jobs[i] = (vx_job){.run = note_turn, .argument = &turn[i], .background = i < EACH};
        ck_assert(vx_pool_submit(pool, &jobs[i]) == (i < 2 * EACH));
    }
    ck_assert_uint_eq(vx_pool_measure(pool).waiting, EACH);
    blocker.cancelled = true;
    vx_pool_free(pool);
    ck_assert_int_eq(turns, 2 * EACH);
    ck_assert_int_lt(turn[2 * EACH - 1], turn[EACH / 2]);
    ck_assert_int_lt(turn[0], turn[2 * EACH - 1]);
}
END_TEST

enum { PARTS = 30 };

static vx_status count_part(vx_context *own, void *counts, size_t index)
{
    (void)own;
    ((int *)counts)[index]++;
    return VX_OK;
}

static vx_status split_again(vx_context *own, void *counts, size_t index)
{
    return vx_parallel(own, PARTS, count_part, (int *)counts + index * PARTS);
}

static vx_status split_twice(vx_context *own, void *counts)
{
    return vx_parallel(own, PARTS, split_again, counts);
}

START_TEST(nested_parts_of_several_jobs_each_run_once)
{
    vx_pool *pool = start((size_t)_i, 8);
    static int counts[8][PARTS * PARTS];
    static vx_job jobs[8];
    for (int round = 0; round < 20; round++) {
        for (int i = 0; i < 8; i++) {
            jobs[i] = (vx_job){.run = split_twice, .argument = counts[i]};
            ck_assert(vx_pool_submit(pool, &jobs[i]));
        }
        for (int i = 0; i < 8; i++)
            assert_ok(vx_pool_wait(context, pool, &jobs[i]));
    }
    for (int i = 0; i < 8 * PARTS * PARTS; i++)
        ck_assert_int_eq(counts[i % 8][i / 8], 20);
    vx_pool_free(pool);
}
END_TEST

typedef struct meeting {
    atomic_int arrived;
    vx_worker *workers[3];
} meeting;

static vx_status meet_then_fail(vx_context *own, void *argument, size_t index)
{
    meeting *all = argument;
    all->workers[index] = own->worker;
    all->arrived++;
    await(&all->arrived, 3);
    return index == 0 ? VX_OK : vx_fail(own, VX_INVALID, "part %zu", index);
}

static vx_status hold_meeting(vx_context *own, void *all)
{
    vx_warn(own, "a warning");
    return vx_parallel(own, 3, meet_then_fail, all);
}

START_TEST(idle_workers_help_and_the_lowest_failure_is_told)
{
    vx_pool *pool = start(3, 0);
    meeting all = {0};
    assert_fails(run(pool, &(vx_job){.run = hold_meeting, .argument = &all}), VX_INVALID, "part 1");
    ck_assert_str_eq(context->warnings.texts[0], "a warning");
    for (int i = 0; i < 3; i++)
        ck_assert_ptr_ne(all.workers[i], all.workers[(i + 1) % 3]);
    vx_pool_free(pool);
}
END_TEST

/* The first four attempts all ask for their memory before any of them frees it. */
static vx_status take_most_memory(vx_context *own, void *asked)
{
    size_t bytes = own->budget->limit / 3 * 2;
    vx_status status = vx_charge(own, bytes);
    ++*(atomic_int *)asked;
    await(asked, 4);
    if (status == VX_OK)
        vx_refund(own->budget, bytes);
    return status;
}

static vx_status take_too_much(vx_context *own, void *runs)
{
    ++*(int *)runs;
    return vx_charge(own, own->budget->limit + 1);
}

START_TEST(work_that_fits_alone_succeeds)
{
    vx_pool *pool = start(4, 0);
    atomic_int asked = 0;
    static vx_job jobs[4];
    for (int i = 0; i < 4; i++) {
        jobs[i] = (vx_job){.run = take_most_memory, .argument = &asked};
        ck_assert(vx_pool_submit(pool, &jobs[i]));
    }
    for (int i = 0; i < 4; i++)
        assert_ok(vx_pool_wait(context, pool, &jobs[i]));

    int runs = 0;
    assert_fails(run(pool, &(vx_job){.run = take_too_much, .argument = &runs}), VX_NO_MEMORY,
                 "--max-memory");
    ck_assert_int_eq(runs, 1);
    vx_pool_free(pool);
}
END_TEST

START_TEST(idle_workers_give_up_their_scratch_and_work_on)
{
    vx_pool *pool = start(3, 0);
    size_t bare = context->budget->used;
    for (int round = 0; round < 2; round++) {
        meeting all = {0};
        assert_fails(run(pool, &(vx_job){.run = hold_meeting, .argument = &all}), VX_INVALID, "1");
        ck_assert_uint_gt(context->budget->used, bare);
        assert_ok(vx_charge(context, context->budget->limit - bare));
        vx_refund(context->budget, context->budget->limit - bare);
        ck_assert_uint_eq(context->budget->used, bare);
    }
    vx_pool_free(pool);
}
END_TEST

typedef struct hog {
    atomic_int attempts;
    atomic_bool may_end;
} hog;

/* Holds most of the memory until it is told to end. */
static vx_status hold_most_memory(vx_context *own, void *argument)
{
    hog *self = argument;
    size_t bytes = own->budget->limit / 3 * 2;
    vx_status status = vx_charge(own, bytes);
    self->attempts++;
    VX_TRY(status);
    while (!self->may_end && (status = vx_poll(own)) == VX_OK)
        usleep(200);
    vx_refund(own->budget, bytes);
    return status;
}

START_TEST(a_deferred_job_holds_up_nobody_and_preempts_newer_jobs)
{
    vx_pool *pool = start(4, 0);
    atomic_int started = 0;
    hog first = {0}, large = {.may_end = true}, newer = {0};
    vx_job oldest = {.run = spin, .argument = &started};
    vx_job first_job = {.run = hold_most_memory, .argument = &first};
    vx_job large_job = {.run = hold_most_memory, .argument = &large, .background = true};
    vx_job newer_job = {.run = hold_most_memory, .argument = &newer};
    ck_assert(vx_pool_submit(pool, &oldest) && vx_pool_submit(pool, &first_job));
    await(&first.attempts, 1);
    ck_assert(vx_pool_submit(pool, &large_job));
    await(&large.attempts, 1);
    assert_ok(run(pool, &(vx_job){.run = note_turn, .argument = &(int){0}}));

    first.may_end = true;
    assert_ok(vx_pool_wait(context, pool, &first_job));
    ck_assert(vx_pool_submit(pool, &newer_job));
    await(&newer.attempts, 1);
    oldest.cancelled = true;
    assert_ok(vx_pool_wait(context, pool, &large_job));
    newer.may_end = true;
    assert_ok(vx_pool_wait(context, pool, &newer_job));
    ck_assert_int_ge(newer.attempts, 2);
    vx_pool_free(pool);
}
END_TEST

static vx_status start_and_stop(void *unused)
{
    (void)unused;
    vx_pool *pool;
    VX_TRY(vx_pool_new(context, &(vx_pool_options){.workers = 3}, &pool));
    vx_pool_free(pool);
    return VX_OK;
}

START_TEST(a_pool_that_cannot_start_leaves_nothing)
{
    fail_each_allocation(start_and_stop, NULL);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, a_job_stops_at_its_deadline_or_when_its_client_leaves);
    tcase_add_test(all, the_queue_is_bounded_and_neither_kind_of_job_starves);
    tcase_add_loop_test(all, nested_parts_of_several_jobs_each_run_once, 1, 5);
    tcase_add_test(all, idle_workers_help_and_the_lowest_failure_is_told);
    tcase_add_test(all, work_that_fits_alone_succeeds);
    tcase_add_test(all, idle_workers_give_up_their_scratch_and_work_on);
    tcase_add_test(all, a_deferred_job_holds_up_nobody_and_preempts_newer_jobs);
    tcase_add_test(all, a_pool_that_cannot_start_leaves_nothing);
}
