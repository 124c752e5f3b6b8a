#include "server/pool/pool.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "render/base/memory.h"
#include "server/base/clock.h"
#include "server/base/heap.h"
#include "server/base/mapping.h"
#include "server/pool/schedule.h"
#include "server/pool/task_group.h"

enum {
    STACK_BYTES = 8 << 20,
    MAX_CACHES = 2,
    /* A helper's scratch buffers take about an eighth of this, and must not crowd out the job. */
    BUDGET_A_HELPER = 64 << 20,
    WARM_SECONDS = 2, /* how long an idle thread keeps the free pages of its heap */
};

static const double DEFERRED_CHECK_SECONDS = 0.01;
/* A job with priority first lets quick jobs finish, then preempts the rest and waits for them. */
static const double GRACE_SECONDS = 0.05, PREEMPT_SECONDS = 1;

typedef struct thread {
    vx_pool *pool;
    pthread_t id;
    vx_worker *worker; /* made when needed; while `job` is NULL, any thread may free it */
    vx_job *job;       /* the job that it runs or helps with, or NULL; set under the lock */
    pthread_cond_t woken;
    bool asleep;
    LIST_ENTRY(thread) link;
} thread;

struct vx_pool {
    vx_budget *budget;
    size_t max_unpacked;
    vx_isa isa;
    vx_cache *caches[MAX_CACHES];
    vx_cache *packs; /* may be NULL */
    size_t cache_count;

    pthread_mutex_t lock;
    pthread_cond_t thread_freed; /* a thread has ended an attempt at a job, or stopped helping */
    vx_schedule schedule;
    TAILQ_HEAD(, vx_task_group) groups;
    LIST_HEAD(, thread) sleepers; /* the latest first, since its heap and CPU caches are warmest */
    size_t thread_count, busy, helping;
    bool stopping;
    /* Twice the workers. The second half is started on demand, for foreground jobs that arrive
     * while background jobs occupy the first. */
    thread threads[];
};

/* The job whose `run` or task this thread is in. A budget's `reclaim` gets no context to tell. */
static _Thread_local vx_job *current_job;

static void *serve_jobs(void *argument);

/* Returns 0, or the error number. Call it with the lock held. */
static int start_thread(vx_pool *pool)
{
    thread *fresh = &pool->threads[pool->thread_count];
    *fresh = (thread){.pool = pool, .woken = PTHREAD_COND_INITIALIZER};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int failure = pthread_create(&fresh->id, &attributes, serve_jobs, fresh);
    pthread_attr_destroy(&attributes);
    pool->thread_count += !failure;
    return failure;
}

/* Wakes up to `count` sleeping threads. Call it with the lock held. */
static void wake(vx_pool *pool, size_t count)
{
    for (thread *sleeper; count && (sleeper = LIST_FIRST(&pool->sleepers)); count--) {
        LIST_REMOVE(sleeper, link);
        sleeper->asleep = false;
        pthread_cond_signal(&sleeper->woken);
    }
}

/* Finds a thread for the next job, if one could start. Call it with the lock held. */
static void dispatch(vx_pool *pool)
{
    const vx_schedule *schedule = &pool->schedule;
    bool foreground = vx_schedule_can_start(schedule, false);
    if (foreground && pool->busy == pool->thread_count && !pool->stopping &&
        schedule->running_count > schedule->running_foreground &&
        pool->thread_count < 2 * schedule->workers)
        start_thread(pool); /* if that fails, the job waits for one of the others */
    else if (foreground || vx_schedule_can_start(schedule, true) ||
             !TAILQ_EMPTY(&schedule->deferred))
        wake(pool, 1);
}

static bool free_idle_scratch(vx_pool *pool)
{
    vx_worker *idle = NULL;
    pthread_mutex_lock(&pool->lock);
    for (thread *each = pool->threads; each < pool->threads + pool->thread_count && !idle; each++) {
        if (!each->job) {
            idle = each->worker;
            each->worker = NULL;
        }
    }
    pthread_mutex_unlock(&pool->lock);
    vx_worker_free(idle);
    return idle != NULL;
}

static bool fits(const vx_pool *pool, size_t wanted)
{
    return pool->budget->used <= pool->budget->limit - wanted;
}

/* Frees what can be made again, starting with what nobody is using. */
static bool evict_until_it_fits(vx_pool *pool, size_t wanted)
{
    for (size_t i = 0; i < pool->cache_count; i++)
        while (!fits(pool, wanted) && vx_world_cache_shrink(pool->caches[i], pool->budget)) {
        }
    while (!fits(pool, wanted) && pool->packs && vx_cache_evict(pool->packs, NULL)) {
    }
    while (!fits(pool, wanted) && free_idle_scratch(pool)) {
    }
    for (size_t i = 0; i < pool->cache_count && !fits(pool, wanted); i++)
        vx_world_cache_drop_meshes(pool->caches[i]);
    return fits(pool, wanted);
}

static bool wait_until_alone(vx_pool *pool, double seconds)
{
    for (double end = vx_seconds() + seconds; pool->busy > 1 && vx_seconds() < end;)
        vx_wait_at_most(&pool->thread_freed, &pool->lock, end - vx_seconds());
    return pool->busy == 1;
}

static bool take_memory_from_others(vx_pool *pool, vx_job *job, size_t wanted)
{
    pthread_mutex_lock(&pool->lock);
    pool->schedule.paused = true;
    if (!wait_until_alone(pool, GRACE_SECONDS))
        vx_schedule_preempt(&pool->schedule, job);
    bool alone = wait_until_alone(pool, PREEMPT_SECONDS);
    pthread_mutex_unlock(&pool->lock);

    size_t unsent = job->pool.unsent_at_failure = pool->schedule.unsent;
    bool found = evict_until_it_fits(pool, wanted);
    bool output_in_the_way = unsent && pool->budget->used <= pool->budget->limit - wanted + unsent;
    if (!found)
        job->pool.shortage = !alone              ? VX_SHORTAGE_JOBS
                             : output_in_the_way ? VX_SHORTAGE_OUTPUT
                                                 : VX_SHORTAGE_NONE;

    pthread_mutex_lock(&pool->lock);
    pool->schedule.paused = false;
    dispatch(pool);
    pthread_mutex_unlock(&pool->lock);
    return found;
}

/* The budget's `reclaim`. */
static bool make_room(void *owner, size_t wanted)
{
    vx_pool *pool = owner;
    if (evict_until_it_fits(pool, wanted))
        return true;
    if (current_job && current_job->pool.has_priority)
        return take_memory_from_others(pool, current_job, wanted);
    if (current_job)
        current_job->pool.shortage = VX_SHORTAGE_JOBS;
    return false;
}

vx_status vx_pool_hold_output(vx_context *context, vx_pool *pool, size_t bytes)
{
    assert(current_job);
    size_t others = atomic_fetch_add(&pool->schedule.unsent, bytes);
    if (others == 0 || others + bytes <= pool->budget->limit / 4 * 3)
        return VX_OK;
    vx_pool_release_output(pool, bytes);
    current_job->pool.shortage = VX_SHORTAGE_OUTPUT;
    current_job->pool.unsent_at_failure = others;
    return vx_fail(context, VX_NO_MEMORY, "replies that are still being sent fill --max-memory");
}

void vx_pool_release_output(vx_pool *pool, size_t bytes)
{
    assert(pool->schedule.unsent >= bytes);
    pool->schedule.unsent -= bytes;
}

static vx_status poll_job(vx_context *context)
{
    vx_mappings_release_pages();
    return vx_job_poll(context, ((thread *)context->job)->job);
}

static void report_progress(vx_context *context, const char *what, size_t done, size_t total)
{
    const vx_job *job = ((thread *)context->job)->job;
    if (job->progress)
        job->progress(job->argument, what, done, total);
}

static vx_status run_in_parallel(vx_context *context, size_t count, vx_task *task, void *argument)
{
    thread *self = context->job;
    vx_pool *pool = self->pool;
    vx_task_group group;
    vx_task_group_init(&group, self->job, count, task, argument);

    pthread_mutex_lock(&pool->lock);
    TAILQ_INSERT_TAIL(&pool->groups, &group, link);
    size_t idle = pool->busy < pool->schedule.workers ? pool->schedule.workers - pool->busy : 0;
    wake(pool, idle < count - 1 ? idle : count - 1);
    pthread_mutex_unlock(&pool->lock);

    while (vx_task_group_run_next(context, &group)) {
    }

    pthread_mutex_lock(&pool->lock);
    TAILQ_REMOVE(&pool->groups, &group, link);
    while (group.helpers)
        pthread_cond_wait(&group.helpers_left, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    return vx_task_group_finish(context, &group);
}

static vx_status begin_long_work(vx_context *context)
{
    thread *self = context->job;
    vx_pool *pool = self->pool;
    pthread_mutex_lock(&pool->lock);
    bool may_go_on = vx_schedule_lengthen(&pool->schedule, self->job);
    dispatch(pool);
    pthread_mutex_unlock(&pool->lock);
    return may_go_on ? VX_OK : vx_fail(context, VX_CANCELLED, "other long jobs come first");
}

/* A retried job gets no helpers, because their scratch buffers may be what did not fit. */
static vx_status make_context(thread *self, vx_context *context)
{
    static const vx_host serial = {poll_job, report_progress, NULL, begin_long_work};
    static const vx_host parallel = {poll_job, report_progress, run_in_parallel, begin_long_work};
    const vx_pool *pool = self->pool;
    bool has_helpers = pool->schedule.workers > 1 && !self->job->pool.retried;
    *context = (vx_context){.budget = pool->budget,
                            .max_unpacked = pool->max_unpacked,
                            .host = has_helpers ? &parallel : &serial,
                            .job = self};
    if (!self->worker)
        self->worker = vx_worker_new(context, pool->isa);
    context->worker = self->worker;
    return self->worker ? VX_OK : VX_NO_MEMORY;
}

static void become_idle(thread *self)
{
    self->job = NULL;
    self->pool->busy--;
    pthread_cond_broadcast(&self->pool->thread_freed);
}

/* Runs tasks of another thread's job. Returns false if there are none. Call it with the lock held.
 */
static bool help(thread *self)
{
    vx_pool *pool = self->pool;
    vx_task_group *group = TAILQ_FIRST(&pool->groups);
    while (group && group->next >= group->count)
        group = TAILQ_NEXT(group, link);
    if (!group || pool->busy >= pool->schedule.workers ||
        pool->helping >= pool->budget->limit / BUDGET_A_HELPER)
        return false;

    group->helpers++;
    pool->helping++;
    pool->busy++;
    current_job = self->job = group->job;
    pthread_mutex_unlock(&pool->lock);
    vx_context context;
    if (make_context(self, &context) == VX_OK) {
        while (vx_task_group_run_next(&context, group) && pool->schedule.waiting == 0) {
        }
    }
    current_job = NULL;
    pthread_mutex_lock(&pool->lock);
    pool->helping--;
    become_idle(self);
    if (--group->helpers == 0)
        pthread_cond_signal(&group->helpers_left);
    return true;
}

static vx_status attempt(thread *self, vx_job *job, vx_context *context)
{
    if (job->pool.has_priority) { /* earlier jobs may have grown the scratch buffers */
        vx_worker_free(self->worker);
        self->worker = NULL;
    }
    VX_TRY(make_context(self, context));
    VX_TRY(vx_poll(context));
    return job->run(context, job->argument);
}

/* Returns false if no job may start. Call it with the lock held. */
static bool run_next_job(thread *self)
{
    vx_pool *pool = self->pool;
    vx_job *job = vx_schedule_start(&pool->schedule);
    if (!job)
        return false;
    current_job = self->job = job;
    pool->busy++;
    dispatch(pool);
    pthread_mutex_unlock(&pool->lock);

    vx_context context;
    vx_status status = attempt(self, job, &context);
    context.error.status = status;
    current_job = NULL;

    pthread_mutex_lock(&pool->lock);
    bool over = vx_schedule_end(&pool->schedule, job, status);
    if (over && job->finish) {
        job->pool.preempted = false;
        pthread_mutex_unlock(&pool->lock);
        job->finish(&context, job->argument, status);
        pthread_mutex_lock(&pool->lock);
    } else if (over) {
        job->pool.error = context.error;
        job->pool.warnings = context.warnings;
        job->pool.finished = true;
    }
    become_idle(self);
    return true;
}

/* Call it with the lock held. While jobs are deferred it returns soon, so that they get retried. */
static void sleep_until_woken(thread *self)
{
    vx_pool *pool = self->pool;
    bool briefly = !TAILQ_EMPTY(&pool->schedule.deferred);
    self->asleep = true;
    LIST_INSERT_HEAD(&pool->sleepers, self, link);
    double end = vx_seconds() + (briefly ? DEFERRED_CHECK_SECONDS : WARM_SECONDS);
    while (self->asleep && vx_seconds() < end)
        vx_wait_at_most(&self->woken, &pool->lock, end - vx_seconds());
    if (self->asleep && briefly) {
        LIST_REMOVE(self, link);
        self->asleep = false;
    } else if (self->asleep) {
        pthread_mutex_unlock(&pool->lock);
        vx_heap_give_back();
        pthread_mutex_lock(&pool->lock);
    }
    while (self->asleep)
        pthread_cond_wait(&self->woken, &pool->lock);
}

static void *serve_jobs(void *argument)
{
    thread *self = argument;
    vx_pool *pool = self->pool;
    void *unused = vx_heap_prepare_thread();
    pthread_mutex_lock(&pool->lock);
    for (;;) {
        if (run_next_job(self) || help(self))
            continue;
        if (pool->stopping && pool->busy == 0 && TAILQ_EMPTY(&pool->schedule.deferred))
            break;
        sleep_until_woken(self);
    }
    wake(pool, SIZE_MAX);
    pthread_mutex_unlock(&pool->lock);
    free(unused);
    return NULL;
}

vx_status vx_pool_new(vx_context *context, const vx_pool_options *options, vx_pool **pool)
{
    assert(options->workers > 0);
    vx_pool *fresh =
        vx_alloc_zeroed(context, 1, sizeof *fresh + 2 * options->workers * sizeof(thread));
    if (!fresh)
        return VX_NO_MEMORY;
    fresh->budget = context->budget;
    fresh->budget->reclaim = make_room;
    fresh->budget->owner = fresh;
    fresh->max_unpacked = context->max_unpacked;
    fresh->isa = options->isa;
    pthread_mutex_init(&fresh->lock, NULL);
    pthread_cond_init(&fresh->thread_freed, NULL);
    vx_schedule_init(&fresh->schedule, options->workers, options->queue, context->budget->limit);
    TAILQ_INIT(&fresh->groups);

    int failure = 0;
    pthread_mutex_lock(&fresh->lock);
    while (!failure && fresh->thread_count < options->workers)
        failure = start_thread(fresh);
    pthread_mutex_unlock(&fresh->lock);
    if (failure) {
        vx_pool_free(fresh);
        return vx_fail(context, VX_IO, "cannot start %zu workers (%s): lower --workers",
                       options->workers, strerror(failure));
    }
    *pool = fresh;
    return VX_OK;
}

void vx_pool_free(vx_pool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    wake(pool, SIZE_MAX);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->thread_count; i++)
        pthread_join(pool->threads[i].id, NULL);
    while (free_idle_scratch(pool)) {
    }
    pool->budget->reclaim = NULL;
    pthread_cond_destroy(&pool->thread_freed);
    pthread_mutex_destroy(&pool->lock);
    vx_free(pool);
}

void vx_pool_set_pack_cache(vx_pool *pool, vx_cache *packs)
{
    pool->packs = packs;
}

void vx_pool_add_cache(vx_pool *pool, vx_cache *worlds)
{
    assert(pool->cache_count < MAX_CACHES);
    pool->caches[pool->cache_count++] = worlds;
}

bool vx_pool_submit(vx_pool *pool, vx_job *job)
{
    pthread_mutex_lock(&pool->lock);
    bool accepted = vx_schedule_add(&pool->schedule, job);
    dispatch(pool);
    pthread_mutex_unlock(&pool->lock);
    return accepted;
}

vx_status vx_pool_wait(vx_context *context, vx_pool *pool, vx_job *job)
{
    assert(!job->finish && !current_job);
    pthread_mutex_lock(&pool->lock);
    while (!job->pool.finished)
        pthread_cond_wait(&pool->thread_freed, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    context->error = job->pool.error;
    context->warnings = job->pool.warnings;
    return context->error.status;
}

vx_pool_load vx_pool_measure(vx_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    const vx_schedule *schedule = &pool->schedule;
    vx_pool_load load = {.workers = schedule->workers,
                         .busy = pool->busy < schedule->workers ? pool->busy : schedule->workers,
                         .waiting = schedule->waiting,
                         .unsent = schedule->unsent};
    pthread_mutex_unlock(&pool->lock);
    return load;
}
