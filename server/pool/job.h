/* A job: one piece of work for the worker pool (server/pool/pool.h), such as an HTTP request or an
 * item of a batch. */
#ifndef VX_POOL_JOB_H
#define VX_POOL_JOB_H

#include <stdatomic.h>
#include <stdint.h>
#include <sys/queue.h>

#include "render/base/context.h"

typedef struct vx_job vx_job;

/* Why a job was refused memory, which decides whether and when it is run again. */
typedef enum vx_shortage {
    VX_SHORTAGE_NONE,   /* nothing else was in its way, so it can never fit */
    VX_SHORTAGE_JOBS,   /* other jobs or their scratch buffers may have held the memory */
    VX_SHORTAGE_OUTPUT, /* replies that clients have yet to read held it */
} vx_shortage;

/* The submitter owns a job, and keeps it alive until `finish` is called or vx_pool_wait returns. */
struct vx_job {
    /* Does the work, with a fresh context. When memory is short it may fail with VX_NO_MEMORY or
     * VX_CANCELLED and be called again later, so a failure must leave things fit for a retry. */
    vx_status (*run)(vx_context *context, void *argument);
    /* Is called once, on the worker, even if `run` never was. The context holds the error and the
     * warnings. It may free or resubmit the job. If it is NULL, call vx_pool_wait instead. */
    void (*finish)(vx_context *context, void *argument, vx_status status);
    /* Receives the calls of vx_progress, from any worker. May be NULL. */
    void (*progress)(void *argument, const char *what, size_t done, size_t total);
    void *argument;
    double timeout;    /* seconds; 0 means no deadline */
    const int *client; /* a socket whose closing cancels the job; may be NULL */
    /* A background job is one item of many. It delays no foreground job, it is never refused (the
     * submitter bounds their number), and its timeout counts from its start. */
    bool background;
    atomic_bool cancelled; /* any thread may set this */

    double waited; /* seconds spent in the queue; `run` and `finish` may read it */

    /* The rest belongs to the pool. */
    struct vx_job_state {
        TAILQ_ENTRY(vx_job) link;
        double submitted, started, deadline;
        _Atomic double client_checked;
        uint64_t rank; /* the order in which jobs first started, from 1 */
        _Atomic vx_shortage shortage;
        atomic_bool preempted; /* it must stop, to free memory for an older job */
        bool is_long;          /* it takes the slot of a background job, though it is none */
        bool awaits_turn;      /* it is long, and must end this attempt and queue again */
        bool retried;
        bool has_priority; /* this attempt may preempt other jobs */
        double retry_delay, retry_at;
        size_t unsent_at_failure; /* bytes */
        bool finished;
        vx_error error;
        vx_warnings warnings;
    } pool;
};

/* Whether the job was cancelled, or its client has left. `now` is vx_seconds(). */
bool vx_job_is_cancelled(vx_job *job, double now);

/* Fails once a running job should stop. This is what vx_poll does on a worker. */
vx_status vx_job_poll(vx_context *context, vx_job *job);

#endif
