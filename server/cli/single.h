/* What the commands with one input share: reading it, loading its world on a pool of workers,
 * showing progress on a terminal, and reporting. */
#ifndef VX_CLI_SINGLE_H
#define VX_CLI_SINGLE_H

#include "server/cli/command.h"

typedef struct vx_single {
    /* Refuses what it can before the world is loaded. May be NULL. */
    vx_status (*check)(vx_context *context, void *owner, const vx_request *request);
    /* Runs on a worker. */
    vx_status (*run)(vx_context *context, void *owner, const vx_request *request,
                     const vx_world *world);
    void *owner;
} vx_single;

/* Once in a process, as its last work: the world is left for the system to free. */
vx_exit vx_run_single(vx_context *context, const vx_arguments *arguments, const vx_single *single);

#endif
