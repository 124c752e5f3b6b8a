/* The setup that `batch`, `tiles` and `snapshot` share: a worker pool, and an item loader whose
 * cached worlds are evicted when memory runs short. A runner owns both, and must not be moved. */
#ifndef VX_CLI_RUNNER_H
#define VX_CLI_RUNNER_H

#include <stdio.h>

#include "server/cli/command.h"
#include "server/items/item_loader.h"
#include "server/pages/page.h"
#include "server/pool/pool.h"

/* Start from a zeroed runner, and always close it. */
typedef struct vx_runner {
    vx_pool *pool;
    vx_item_loader loader; /* has the command's settings, overrides and template */
    vx_local template_file;
} vx_runner;

vx_status vx_runner_open(vx_context *context, const vx_arguments *arguments, vx_runner *runner);
void vx_runner_close(vx_runner *runner);

/* Refuses an --output that looks like a file's name, or whose index.html is not a page of this
 * kind. */
vx_status vx_check_output_folder(vx_context *context, const vx_arguments *arguments,
                                 vx_page_kind kind);

/* Prints `before`, the path of the folder's index.html, and a line feed. */
void vx_print_page_path(FILE *out, const char *before, const char *folder);

/* Ends the summary line on standard error with the time taken, and the page to open or the
 * shard. */
void vx_end_summary(const vx_arguments *arguments, double seconds);

#endif
