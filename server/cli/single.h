/* The steps that `render` and `info` share: reading the one input, loading its world on a worker
 * pool, showing progress on a terminal, and printing warnings and errors. */
#ifndef VX_CLI_SINGLE_H
#define VX_CLI_SINGLE_H

#include "server/cli/command.h"

typedef struct vx_single {
    /* Checks the request before its world is loaded. May be NULL. */
    vx_status (*check)(vx_context *context, void *owner, const vx_request *request);
    /* Does the command's work, on a worker. It is called again if memory was short. */
    vx_status (*run)(vx_context *context, void *owner, const vx_request *request,
                     const vx_world *world);
    void *owner;
    vx_roof_default roof;
    const char *files; /* The value of `output.files` if the request has none. May be NULL. */
} vx_single;

/* Call it only once, just before the process exits, because it does not free the world. */
vx_exit vx_run_single(vx_context *context, const vx_arguments *arguments, const vx_single *single);

#endif
