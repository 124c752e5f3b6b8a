/* The tasks of one call of vx_parallel, which several threads take one at a time. A group lives on
 * the stack of that call. For this folder only. */
#ifndef VX_POOL_TASK_GROUP_H
#define VX_POOL_TASK_GROUP_H

#include <pthread.h>

#include "server/pool/job.h"

typedef struct vx_task_group {
    vx_job *job;
    vx_task *task;
    void *argument;
    size_t count;
    atomic_size_t next;

    pthread_mutex_t failure_lock;
    size_t failed_index; /* the lowest, so that the error does not depend on the threads' timing */
    vx_error error;

    /* The pool keeps these under its own lock. */
    TAILQ_ENTRY(vx_task_group) link;
    size_t helpers;
    pthread_cond_t helpers_left;
} vx_task_group;

void vx_task_group_init(vx_task_group *group, vx_job *job, size_t count, vx_task *task,
                        void *argument);

/* Runs the next task. Returns false when none is left, or one has failed. */
bool vx_task_group_run_next(vx_context *context, vx_task_group *group);

/* Ends a group that no thread works on any more, and gives its error, if any, to `context`. */
vx_status vx_task_group_finish(vx_context *context, vx_task_group *group);

#endif
