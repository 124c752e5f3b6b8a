#include "server/items/sweep.h"

#include <pthread.h>

#include "render/base/memory.h"
#include "server/base/clock.h"

static const double SECONDS_A_TICK = 0.1;

typedef struct progress progress;

/* One job that takes piece after piece. */
typedef struct lane {
    vx_job job;
    progress *shared;
    size_t index;
} lane;

struct progress {
    const vx_sweep *sweep;
    vx_pool *pool;
    lane *lanes;
    size_t lane_count;

    pthread_mutex_t lock;
    pthread_cond_t all_ended;
    size_t next, busy_lanes;
    vx_error failure;
};

static vx_status run_piece(vx_context *context, void *argument)
{
    const lane *self = argument;
    const vx_sweep *sweep = self->shared->sweep;
    return sweep->run(context, sweep->argument, self->index);
}

/* This and the next are called with the lock held. */
static void take_next_piece(lane *self)
{
    progress *shared = self->shared;
    if (shared->failure.status == VX_OK && shared->next < shared->sweep->count) {
        self->index = shared->next++;
        vx_pool_submit(shared->pool, &self->job);
    } else if (--shared->busy_lanes == 0) {
        pthread_cond_signal(&shared->all_ended);
    }
}

static void give_up(progress *shared, const vx_error *error, vx_status status)
{
    shared->failure = *error;
    shared->failure.status = status;
    for (size_t i = 0; i < shared->lane_count; i++)
        atomic_store(&shared->lanes[i].job.cancelled, true);
}

static void finish_piece(vx_context *context, void *argument, vx_status status)
{
    lane *self = argument;
    progress *shared = self->shared;
    pthread_mutex_lock(&shared->lock);
    if (shared->failure.status == VX_OK) {
        status = shared->sweep->finish(context, shared->sweep->argument, self->index, status);
        if (status != VX_OK)
            give_up(shared, &context->error, status);
    }
    take_next_piece(self);
    pthread_mutex_unlock(&shared->lock);
}

vx_status vx_sweep_run(vx_context *context, vx_pool *pool, const vx_sweep *sweep)
{
    size_t workers = vx_pool_measure(pool).workers;
    progress shared = {.sweep = sweep,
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
        each->job = (vx_job){.run = run_piece,
                             .finish = finish_piece,
                             .argument = each,
                             .timeout = sweep->timeout,
                             .background = true};
        take_next_piece(each);
    }
    while (shared.busy_lanes > 0) {
        vx_meter_show(sweep->meter, vx_seconds());
        vx_wait_at_most(&shared.all_ended, &shared.lock, SECONDS_A_TICK);
    }
    pthread_mutex_unlock(&shared.lock);

    vx_meter_clear(sweep->meter);
    pthread_cond_destroy(&shared.all_ended);
    pthread_mutex_destroy(&shared.lock);
    vx_free(shared.lanes);
    context->error = shared.failure;
    return shared.failure.status;
}
