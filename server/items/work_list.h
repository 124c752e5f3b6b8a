/* Runs a command's many independent tasks, such as the items of a batch, on the worker pool. Only
 * one task for each worker exists at a time, so memory does not grow with their number. */
#ifndef VX_ITEMS_WORK_LIST_H
#define VX_ITEMS_WORK_LIST_H

#include "server/items/progress_bar.h"
#include "server/pool/pool.h"

typedef struct vx_work_list {
    size_t count;
    /* Runs one task on a worker. Tasks start in the order of their indices. A task that ran out of
     * memory beside others may be run again. */
    vx_task *run;
    /* Is called once for each task, with its error and warnings in the context. Calls never
     * overlap, so this is the place to count and to print. A failure here stops the whole list. */
    vx_status (*finish)(vx_context *context, void *argument, size_t index, vx_status status);
    void *argument;
    double timeout;            /* Seconds for each task, or 0 for no limit. */
    vx_progress_bar *progress; /* It is shown while the tasks run, and cleared afterwards. */
} vx_work_list;

/* Returns when all tasks have finished. It must not be called on a worker's thread. */
vx_status vx_work_list_run(vx_context *context, vx_pool *pool, const vx_work_list *list);

#endif
