/* What the commands with many pieces of work run on: a pool of workers, and a loader whose worlds
 * give way when memory is short. It owns both, and must stay where it is. */
#ifndef VX_CLI_RUNNER_H
#define VX_CLI_RUNNER_H

#include <stdio.h>

#include "server/cli/command.h"
#include "server/items/item_loader.h"
#include "server/pages/page.h"
#include "server/pool/pool.h"

/* Start from zero, and close it whatever happens. */
typedef struct vx_runner {
    vx_pool *pool;
    vx_item_loader loader; /* with the command's settings, overrides and template */
    vx_local pattern;
} vx_runner;

vx_status vx_runner_open(vx_context *context, const vx_arguments *arguments, vx_runner *runner);
void vx_runner_close(vx_runner *runner);

/* Refuses an --output that was meant as a file, or whose index.html is not a page of this kind. */
vx_status vx_check_output_folder(vx_context *context, const vx_arguments *arguments,
                                 vx_page_kind kind);

/* Ends a line with the path of the page in `folder`. */
void vx_print_page_path(FILE *out, const char *before, const char *folder);

/* Ends a line on standard error with the time taken, and the page to open if there is one. */
void vx_end_summary(const vx_arguments *arguments, double seconds);

#endif
