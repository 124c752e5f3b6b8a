/* The worker pool: threads that each own a vx_worker, and the queue of jobs that they run.
 * A job's context polls its deadline, its cancellation and its client, and vx_parallel on it
 * shares work out to the idle workers. Any thread may call these; no job may wait for a job. */
#ifndef VX_POOL_POOL_H
#define VX_POOL_POOL_H

#include <stdatomic.h>
#include <sys/queue.h>

#include "render/pipeline/worker.h"

typedef struct vx_pool vx_pool;
typedef struct vx_job vx_job;

typedef struct vx_pool_options {
    size_t workers; /* at least 1 */
    size_t queue;   /* the jobs that may wait, not counting those in the background */
    vx_isa isa;
} vx_pool_options;

/* The submitter owns it, and keeps it alive until `finish` is called or vx_pool_wait returns. */
struct vx_job {
    /* Gets a fresh context. If it fails with VX_NO_MEMORY while other jobs ran, it is called once
     * more when none does; so a failure must leave things as they were. */
    vx_status (*run)(vx_context *context, void *argument);
    /* Called once, on the worker, even if `run` never was; the context has the error and the
     * warnings. It may free or submit the job. With NULL, use vx_pool_wait. */
    void (*finish)(vx_context *context, void *argument, vx_status status);
    /* Receives vx_progress, from any worker. May be NULL. */
    void (*progress)(void *argument, const char *what, size_t done, size_t total);
    void *argument;
    double timeout;    /* seconds; 0 is none */
    const int *client; /* a socket whose closing cancels the job; may be NULL */
    /* One item of many: it gives way to other jobs, is never refused (the submitter bounds how
     * many there are), and its timeout counts from its start instead of its submission. */
    bool background;
    atomic_bool cancelled; /* any thread may set it */

    double waited; /* seconds in the queue; `run` and `finish` may read it */

    struct {
        TAILQ_ENTRY(vx_job) link;
        double submitted, deadline;
        _Atomic double client_seen;
        bool finished;
        vx_error error;
        vx_warnings warnings;
    } pool; /* the pool's own */
};

typedef struct vx_pool_load {
    size_t workers, busy, waiting;
} vx_pool_load;

/* Jobs get the budget and the limits of `context`. */
vx_status vx_pool_new(vx_context *context, const vx_pool_options *options, vx_pool **pool);
/* Runs what is still queued first. Takes NULL. */
void vx_pool_free(vx_pool *pool);

/* False if the queue is full: the pool then has nothing more to do with the job. */
bool vx_pool_submit(vx_pool *pool, vx_job *job);
/* Waits for a submitted job that has no `finish`; `context` gets its error and its warnings. */
vx_status vx_pool_wait(vx_context *context, vx_pool *pool, vx_job *job);

/* One worker that has nothing to do gives up its scratch memory. False if none has any. */
bool vx_pool_shed_idle(vx_pool *pool);

vx_pool_load vx_pool_measure(vx_pool *pool);

#endif
