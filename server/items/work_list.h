/* Runs many independent pieces of a command's work on the pool. Only as many as there are workers
 * exist at a time, so memory does not grow with their number. */
#ifndef VX_ITEMS_WORK_LIST_H
#define VX_ITEMS_WORK_LIST_H

#include "server/items/progress_bar.h"
#include "server/pool/pool.h"

typedef struct vx_work_list {
    size_t count;
    /* On a worker, in the order of the indices. A piece that lacks memory in company is run
     * again alone. */
    vx_task *run;
    /* Once a piece, with its error and warnings in the context, and never on two threads at once:
     * the place to count, and to use the progress. A failure here ends the list. */
    vx_status (*finish)(vx_context *context, void *argument, size_t index, vx_status status);
    void *argument;
    double timeout;            /* seconds a piece; 0 is none */
    vx_progress_bar *progress; /* shown while the list waits, and cleared after it */
} vx_work_list;

/* Returns when all have finished; not for a worker's thread. */
vx_status vx_work_list_run(vx_context *context, vx_pool *pool, const vx_work_list *list);

#endif
