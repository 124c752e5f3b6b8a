#include "server/items/work_list.h"

#include <pthread.h>

#include "render/base/memory.h"
#include "server/base/clock.h"

static const double SECONDS_A_TICK = 0.1;

typedef struct run_state run_state;

/* A pool job that is submitted again for each next task. There is one for each worker. */
typedef struct lane {
    vx_job job;
    run_state *shared;
    size_t index;
} lane;

struct run_state {
    const vx_work_list *list;
    vx_pool *pool;
    lane *lanes;
    size_t lane_count;

    pthread_mutex_t lock;
    pthread_cond_t all_ended;
    size_t next, busy_lanes;
    vx_error failure;
};

static vx_status run_task(vx_context *context, void *argument)
{
    const lane *self = argument;
    const vx_work_list *list = self->shared->list;
    return list->run(context, list->argument, self->index);
}

/* This function and the next are called with the lock held. */
static void take_next_task(lane *self)
{
    run_state *shared = self->shared;
    if (shared->failure.status == VX_OK && shared->next < shared->list->count) {
        self->index = shared->next++;
        vx_pool_submit(shared->pool, &self->job);
    } else if (--shared->busy_lanes == 0) {
        pthread_cond_signal(&shared->all_ended);
    }
}

static void give_up(run_state *shared, const vx_error *error, vx_status status)
{
    shared->failure = *error;
    shared->failure.status = status;
    for (size_t i = 0; i < shared->lane_count; i++)
        atomic_store(&shared->lanes[i].job.cancelled, true);
}

static void finish_task(vx_context *context, void *argument, vx_status status)
{
    lane *self = argument;
    run_state *shared = self->shared;
    pthread_mutex_lock(&shared->lock);
    if (shared->failure.status == VX_OK) {
        status = shared->list->finish(context, shared->list->argument, self->index, status);
        if (status != VX_OK)
            give_up(shared, &context->error, status);
    }
    take_next_task(self);
    pthread_mutex_unlock(&shared->lock);
}

vx_status vx_work_list_run(vx_context *context, vx_pool *pool, const vx_work_list *list)
{
    size_t workers = vx_pool_measure(pool).workers;
    run_state shared = {.list = list,
                        .pool = pool,
                        .lanes = vx_alloc_zeroed(context, workers, sizeof(lane)),
                        .lane_count = workers,
                        .busy_lanes = workers,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .all_ended = PTHREAD_COND_INITIALIZER};
    if (!shared.lanes)
        return VX_NO_MEMORY;

    pthread_mutex_lock(&shared.lock);
    for (lane *each = shared.lanes; each < shared.lanes + workers; each++) {
        each->shared = &shared;
        each->job = (vx_job){.run = run_task,
                             .finish = finish_task,
                             .argument = each,
                             .timeout = list->timeout,
                             .background = true};
        take_next_task(each);
    }
    while (shared.busy_lanes > 0) {
        vx_progress_bar_show(list->progress, vx_seconds());
        vx_wait_at_most(&shared.all_ended, &shared.lock, SECONDS_A_TICK);
    }
    pthread_mutex_unlock(&shared.lock);

    vx_progress_bar_clear(list->progress);
    pthread_cond_destroy(&shared.all_ended);
    pthread_mutex_destroy(&shared.lock);
    vx_free(shared.lanes);
    context->error = shared.failure;
    return shared.failure.status;
}
