/* What the commands with many pieces of work run on: a pool of workers, and a studio whose worlds
 * give way when memory is short. It owns both, and must stay where it is. */
#ifndef VX_SERVER_CLI_WORKSHOP_H
#define VX_SERVER_CLI_WORKSHOP_H

#include <stdio.h>

#include "server/cli/command.h"
#include "server/jobs/many/studio.h"
#include "server/jobs/pool.h"

/* Start from zero, and close it whatever happens. */
typedef struct vx_workshop {
    vx_pool *pool;
    vx_studio studio; /* with the command's settings, overrides and template */
    vx_local pattern;
} vx_workshop;

vx_status vx_workshop_open(vx_context *context, const vx_arguments *arguments,
                           vx_workshop *workshop);
void vx_workshop_close(vx_context *context, vx_workshop *workshop);

/* Refuses an --output that was meant as a file, or whose index.html is somebody's own. */
vx_status vx_check_output_folder(vx_context *context, const vx_arguments *arguments);

/* Ends a line with the path of the page in `folder`. */
void vx_print_page_path(FILE *out, const char *before, const char *folder);

/* Ends a line on standard error with the time taken, and the page to open if there is one. */
void vx_end_summary(const vx_arguments *arguments, double seconds);

#endif
