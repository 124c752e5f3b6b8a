/* Decides which job the pool starts next. It has no threads of its own, and the pool calls it with
 * its lock held. For this folder only.
 *
 * A job that runs short of memory is deferred, which occupies no worker, and other jobs keep
 * starting. Once all older jobs have ended it is retried with priority, which lets it preempt newer
 * jobs. So a job that fits alone always succeeds. A foreground job is also retried before then, at
 * growing intervals, because a small one rarely needs to wait that long. */
#ifndef VX_POOL_SCHEDULE_H
#define VX_POOL_SCHEDULE_H

#include "server/pool/job.h"

typedef TAILQ_HEAD(vx_job_list, vx_job) vx_job_list;

typedef struct vx_schedule {
    size_t workers, background_limit, queue_limit;
    vx_job_list foreground, background; /* not started yet */
    vx_job_list running;
    vx_job_list deferred; /* sorted by rank */
    size_t running_count, running_foreground;
    size_t waiting_long; /* the long jobs in `background`, which count against the queue's limit */
    uint64_t starts;
    bool paused;           /* no job starts while one with priority collects memory */
    atomic_size_t waiting; /* the length of `foreground`; may be read without the lock */
    atomic_size_t unsent;  /* bytes of large replies that clients have yet to read */
} vx_schedule;

/* `memory` is the budget's limit, in bytes. */
void vx_schedule_init(vx_schedule *schedule, size_t workers, size_t queue_limit, size_t memory);

/* Queues a job. Returns false if the queue is full. */
bool vx_schedule_add(vx_schedule *schedule, vx_job *job);

/* Whether a job of the foreground or background queue could start now. */
bool vx_schedule_can_start(const vx_schedule *schedule, bool background);

/* Marks the next job as running and returns it, or returns NULL if none may start. */
vx_job *vx_schedule_start(vx_schedule *schedule);

/* Moves a running job into a background job's slot, where it delays no foreground job. Returns
 * false if none is free. The job must then fail, and vx_schedule_end queues it for such a slot. */
bool vx_schedule_lengthen(vx_schedule *schedule, vx_job *job);

/* Ends an attempt. Returns true if the job is over, and false if it was deferred. */
bool vx_schedule_end(vx_schedule *schedule, vx_job *job, vx_status status);

/* Asks all running jobs but `job` to stop. They are deferred when they do. */
void vx_schedule_preempt(vx_schedule *schedule, const vx_job *job);

#endif
