#include "server/pool/pool.h"

#include <poll.h>
#include <pthread.h>
#include <string.h>

#include "render/base/memory.h"
#include "server/base/clock.h"
#include "server/base/heap.h"

enum {
    STACK_BYTES = 8 << 20,
    BACKGROUND_TURN = 8, /* while both wait, one job in so many is from the background */
    /* A helper's scratch memory, about an eighth of this, must not crowd out the job it helps. */
    BUDGET_A_HELPER = 64 << 20,
    WARM_SECONDS = 2, /* how long a worker with nothing to do keeps the free pages of its heap */
};

static const double CLIENT_CHECK_SECONDS = 0.05;

/* One call of vx_parallel. It lives on its caller's stack. */
typedef struct split {
    TAILQ_ENTRY(split) link;
    vx_job *job;
    vx_task *task;
    void *argument;
    size_t count;
    atomic_size_t next;
    /* Under the pool's lock: */
    size_t helpers;
    size_t failed_index; /* the lowest, so that the error does not depend on the threads */
    vx_error error;
    pthread_cond_t helpers_left;
} split;

typedef struct runner {
    vx_pool *pool;
    pthread_t thread;
    vx_worker *worker; /* made when needed; between jobs any thread may take it, under the lock */
    vx_job *job;       /* that it runs or helps with, or NULL; set under the lock */
    pthread_cond_t woken;
    bool asleep;
    LIST_ENTRY(runner) link;
} runner;

typedef TAILQ_HEAD(job_queue, vx_job) job_queue;

struct vx_pool {
    vx_budget *budget;
    size_t max_unpacked;
    vx_pool_options options;
    size_t started_threads;

    pthread_mutex_t lock;
    pthread_cond_t job_finished;
    LIST_HEAD(, runner) sleepers; /* the latest first: its heap and its caches are the warmest */
    job_queue foreground, background;
    job_queue too_large; /* jobs that lacked memory in company, and wait to run alone */
    TAILQ_HEAD(, split) splits;
    atomic_size_t waiting; /* in `foreground` */
    size_t running, helping, asleep;
    size_t starts; /* of jobs, ever */
    bool running_alone, stopping;
    runner runners[];
};

/* With the lock held. Gives what the caller must signal, or NULL if nobody sleeps. */
static pthread_cond_t *rouse(vx_pool *pool)
{
    runner *sleeper = LIST_FIRST(&pool->sleepers);
    if (!sleeper)
        return NULL;
    LIST_REMOVE(sleeper, link);
    sleeper->asleep = false;
    pool->asleep--;
    return &sleeper->woken;
}

/* With the lock held. */
static void wake(vx_pool *pool, size_t count)
{
    for (pthread_cond_t *woken; count && (woken = rouse(pool)); count--)
        pthread_cond_signal(woken);
}

static bool client_left(vx_job *job, double now)
{
    if (!job->client || now - atomic_load(&job->pool.client_seen) < CLIENT_CHECK_SECONDS)
        return false;
    atomic_store(&job->pool.client_seen, now);
    return poll(&(struct pollfd){.fd = *job->client, .events = POLLRDHUP}, 1, 0) > 0;
}

static vx_status poll_job(vx_context *context)
{
    vx_job *job = ((runner *)context->job)->job;
    double now = job->client || job->timeout > 0 ? vx_seconds() : 0;
    if (client_left(job, now))
        atomic_store(&job->cancelled, true);
    if (atomic_load(&job->cancelled))
        return vx_fail(context, VX_CANCELLED, "the work was cancelled");
    if (job->timeout > 0 && now > job->pool.deadline)
        return vx_fail(context, VX_DEADLINE,
                       "this took longer than --timeout allows (%g s): raise it, or ask for less",
                       job->timeout);
    return VX_OK;
}

static void report_progress(vx_context *context, const char *what, size_t done, size_t total)
{
    const vx_job *job = ((runner *)context->job)->job;
    if (job->progress)
        job->progress(job->argument, what, done, total);
}

/* Runs the next part of a split; false when there is none. */
static bool run_part(vx_context *context, vx_pool *pool, split *parts)
{
    size_t index = atomic_fetch_add(&parts->next, 1);
    if (index >= parts->count)
        return false;
    vx_status status = vx_poll(context);
    if (status == VX_OK)
        status = parts->task(context, parts->argument, index);
    if (status == VX_OK)
        return true;

    atomic_store(&parts->next, parts->count);
    pthread_mutex_lock(&pool->lock);
    if (index < parts->failed_index) {
        parts->failed_index = index;
        parts->error = context->error;
        parts->error.status = status;
    }
    pthread_mutex_unlock(&pool->lock);
    return false;
}

static vx_status run_in_parallel(vx_context *context, size_t count, vx_task *task, void *argument)
{
    runner *self = context->job;
    vx_pool *pool = self->pool;
    split parts = {.job = self->job,
                   .task = task,
                   .argument = argument,
                   .count = count,
                   .failed_index = count,
                   .helpers_left = PTHREAD_COND_INITIALIZER};

    pthread_mutex_lock(&pool->lock);
    TAILQ_INSERT_TAIL(&pool->splits, &parts, link);
    wake(pool, count - 1);
    pthread_mutex_unlock(&pool->lock);

    while (run_part(context, pool, &parts)) {
    }

    pthread_mutex_lock(&pool->lock);
    TAILQ_REMOVE(&pool->splits, &parts, link);
    while (parts.helpers)
        pthread_cond_wait(&parts.helpers_left, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_destroy(&parts.helpers_left);

    if (parts.failed_index == count)
        return VX_OK;
    context->error = parts.error;
    return parts.error.status;
}

static vx_status equip(runner *self, bool alone, vx_context *context)
{
    static const vx_host lone_host = {poll_job, report_progress, NULL};
    static const vx_host shared_host = {poll_job, report_progress, run_in_parallel};
    const vx_pool *pool = self->pool;
    *context = (vx_context){.budget = pool->budget,
                            .max_unpacked = pool->max_unpacked,
                            .host = alone ? &lone_host : &shared_host,
                            .job = self};
    if (!self->worker)
        self->worker = vx_worker_new(context, pool->options.isa);
    context->worker = self->worker;
    return self->worker ? VX_OK : VX_NO_MEMORY;
}

bool vx_pool_shed_idle(vx_pool *pool)
{
    vx_worker *idle = NULL;
    pthread_mutex_lock(&pool->lock);
    for (size_t i = 0; i < pool->options.workers && !idle; i++) {
        if (!pool->runners[i].job) {
            idle = pool->runners[i].worker;
            pool->runners[i].worker = NULL;
        }
    }
    pthread_mutex_unlock(&pool->lock);
    vx_worker_free(idle);
    return idle != NULL;
}

static void shed_all_scratch(runner *self)
{
    vx_worker_free(self->worker);
    self->worker = NULL;
    while (vx_pool_shed_idle(self->pool)) {
    }
}

/* Entered and left with the lock held; false if no job has a part to spare. */
static bool help(runner *self)
{
    vx_pool *pool = self->pool;
    split *parts = TAILQ_FIRST(&pool->splits);
    while (parts && atomic_load(&parts->next) >= parts->count)
        parts = TAILQ_NEXT(parts, link);
    if (!parts || pool->helping >= pool->budget->limit / BUDGET_A_HELPER)
        return false;

    parts->helpers++;
    pool->helping++;
    self->job = parts->job;
    pthread_mutex_unlock(&pool->lock);
    vx_context context;
    if (equip(self, false, &context) == VX_OK) {
        while (run_part(&context, pool, parts) && atomic_load(&pool->waiting) == 0) {
        }
    }
    pthread_mutex_lock(&pool->lock);
    self->job = NULL;
    pool->helping--;
    if (--parts->helpers == 0)
        pthread_cond_signal(&parts->helpers_left);
    return true;
}

static job_queue *queue_in_turn(vx_pool *pool)
{
    if (pool->running_alone)
        return NULL;
    if (!TAILQ_EMPTY(&pool->too_large))
        return pool->running ? NULL : &pool->too_large;
    if (TAILQ_EMPTY(&pool->background))
        return TAILQ_EMPTY(&pool->foreground) ? NULL : &pool->foreground;
    return TAILQ_EMPTY(&pool->foreground) || pool->starts % BACKGROUND_TURN == 0
               ? &pool->background
               : &pool->foreground;
}

/* Entered and left with the lock held; false if no job may start. */
static bool run_next_job(runner *self)
{
    vx_pool *pool = self->pool;
    job_queue *queue = queue_in_turn(pool);
    if (!queue)
        return false;
    vx_job *job = TAILQ_FIRST(queue);
    TAILQ_REMOVE(queue, job, pool.link);
    if (queue == &pool->foreground)
        atomic_fetch_sub(&pool->waiting, 1);
    bool alone = pool->running_alone = queue == &pool->too_large;
    self->job = job;
    bool had_company = pool->running++ > 0;
    size_t start_number = ++pool->starts;
    pthread_mutex_unlock(&pool->lock);

    double now = vx_seconds();
    job->waited = now - job->pool.submitted;
    job->pool.deadline = (job->background ? now : job->pool.submitted) + job->timeout;
    if (alone)
        shed_all_scratch(self);
    vx_context context;
    vx_status status = equip(self, alone || pool->options.workers == 1, &context);
    if (status == VX_OK)
        status = vx_poll(&context);
    if (status == VX_OK)
        status = job->run(&context, job->argument);
    context.error.status = status;

    pthread_mutex_lock(&pool->lock);
    had_company |= pool->starts != start_number;
    if (status == VX_NO_MEMORY && had_company) {
        TAILQ_INSERT_TAIL(&pool->too_large, job, pool.link);
    } else if (job->finish) {
        pthread_mutex_unlock(&pool->lock);
        job->finish(&context, job->argument, status);
        pthread_mutex_lock(&pool->lock);
    } else {
        job->pool.error = context.error;
        job->pool.warnings = context.warnings;
        job->pool.finished = true;
        pthread_cond_broadcast(&pool->job_finished);
    }
    self->job = NULL;
    pool->running--;
    if (pool->running_alone || pool->stopping)
        wake(pool, pool->asleep);
    pool->running_alone = false;
    return true;
}

/* Entered and left with the lock held. */
static void sleep_until_woken(runner *self)
{
    vx_pool *pool = self->pool;
    self->asleep = true;
    pool->asleep++;
    LIST_INSERT_HEAD(&pool->sleepers, self, link);
    for (double end = vx_seconds() + WARM_SECONDS; self->asleep && vx_seconds() < end;)
        vx_wait_at_most(&self->woken, &pool->lock, end - vx_seconds());
    if (self->asleep) {
        pthread_mutex_unlock(&pool->lock);
        vx_heap_give_back();
        pthread_mutex_lock(&pool->lock);
    }
    while (self->asleep)
        pthread_cond_wait(&self->woken, &pool->lock);
}

static void *serve_jobs(void *argument)
{
    runner *self = argument;
    vx_pool *pool = self->pool;
    vx_heap_prepare_thread();
    pthread_mutex_lock(&pool->lock);
    for (;;) {
        if (run_next_job(self) || help(self))
            continue;
        if (pool->stopping && pool->running == 0)
            break;
        sleep_until_woken(self);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static vx_status start_runner(vx_context *context, vx_pool *pool, runner *self)
{
    self->pool = pool;
    self->woken = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int failure = pthread_create(&self->thread, &attributes, serve_jobs, self);
    pthread_attr_destroy(&attributes);
    if (failure)
        return vx_fail(context, VX_IO, "cannot start %zu workers (%s): lower --workers",
                       pool->options.workers, strerror(failure));
    pool->started_threads++;
    return VX_OK;
}

vx_status vx_pool_new(vx_context *context, const vx_pool_options *options, vx_pool **pool)
{
    vx_pool *fresh = vx_alloc_zeroed(context, 1, sizeof *fresh + options->workers * sizeof(runner));
    if (!fresh)
        return VX_NO_MEMORY;
    fresh->budget = context->budget;
    fresh->max_unpacked = context->max_unpacked;
    fresh->options = *options;
    pthread_mutex_init(&fresh->lock, NULL);
    pthread_cond_init(&fresh->job_finished, NULL);
    TAILQ_INIT(&fresh->foreground);
    TAILQ_INIT(&fresh->background);
    TAILQ_INIT(&fresh->too_large);
    TAILQ_INIT(&fresh->splits);
    for (size_t i = 0; i < options->workers; i++) {
        vx_status status = start_runner(context, fresh, &fresh->runners[i]);
        if (status != VX_OK) {
            vx_pool_free(fresh);
            return status;
        }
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
    wake(pool, pool->asleep);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->started_threads; i++)
        pthread_join(pool->runners[i].thread, NULL);
    while (vx_pool_shed_idle(pool)) {
    }
    pthread_cond_destroy(&pool->job_finished);
    pthread_mutex_destroy(&pool->lock);
    vx_free(pool);
}

bool vx_pool_submit(vx_pool *pool, vx_job *job)
{
    job->pool.submitted = vx_seconds();
    atomic_store(&job->pool.client_seen, job->pool.submitted);
    job->pool.finished = false;

    pthread_mutex_lock(&pool->lock);
    size_t places = pool->options.queue + pool->options.workers - pool->running;
    bool accepted = job->background || atomic_load(&pool->waiting) < places;
    if (job->background) {
        TAILQ_INSERT_TAIL(&pool->background, job, pool.link);
    } else if (accepted) {
        TAILQ_INSERT_TAIL(&pool->foreground, job, pool.link);
        atomic_fetch_add(&pool->waiting, 1);
    }
    pthread_cond_t *woken = accepted ? rouse(pool) : NULL;
    pthread_mutex_unlock(&pool->lock);
    if (woken) /* only now, or it would wake just to wait for the lock */
        pthread_cond_signal(woken);
    return accepted;
}

vx_status vx_pool_wait(vx_context *context, vx_pool *pool, vx_job *job)
{
    pthread_mutex_lock(&pool->lock);
    while (!job->pool.finished)
        pthread_cond_wait(&pool->job_finished, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    context->error = job->pool.error;
    context->warnings = job->pool.warnings;
    return context->error.status;
}

vx_pool_load vx_pool_measure(vx_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    vx_pool_load load = {.workers = pool->options.workers,
                         .busy = pool->started_threads - pool->asleep,
                         .waiting = atomic_load(&pool->waiting)};
    pthread_mutex_unlock(&pool->lock);
    return load;
}
