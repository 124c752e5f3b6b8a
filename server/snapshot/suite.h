/* A folder of cases with their baselines: checks them on the pool, and updates them if asked. */
#ifndef VX_SNAPSHOT_SUITE_H
#define VX_SNAPSHOT_SUITE_H

#include "server/items/item_loader.h"
#include "server/pool/pool.h"
#include "server/snapshot/album.h"

#define VX_BASELINE_FOLDER "__snapshots__"

typedef struct vx_case {
    const vx_item *item;
    vx_verdict *verdict; /* NULL if it passed with nothing to tell */
    vx_album_page pictures;
    bool settled;     /* its baseline was written or removed, so it fails nothing */
    bool passed_over; /* it is no case after all */
} vx_case;

/* The caller sets the first four members, zeroes the rest, and frees it whatever happens. */
typedef struct vx_suite {
    const char *folder;
    vx_suite_options options;
    vx_item_loader *loader;
    const char *update_command; /* as a shell takes it; with a filter added, it accepts one case */

    vx_items items, leftovers; /* what the folder holds; the names of baselines without a case */
    vx_item_index index;
    vx_case *cases; /* those that the filter leaves, in the folder's order; then the obsolete */
    size_t count;
    size_t tally[VX_CASE_STATUSES], settled[VX_CASE_STATUSES];
    vx_album album;
} vx_suite;

/* Fails only if the suite as a whole cannot be run. Errors of cases go to standard error. */
vx_status vx_suite_run(vx_context *context, vx_pool *pool, vx_suite *suite);
void vx_suite_free(vx_suite *suite);

/* Of the baseline of the case `name`. */
vx_status vx_baseline_path(vx_context *context, const vx_suite *suite, const char *name,
                           size_t file, char path[PATH_MAX]);

const vx_verdict *vx_case_verdict(const vx_case *self);
/* Whether it is changed or missing, and was not updated. */
bool vx_case_awaits_update(const vx_case *self);
size_t vx_suite_awaiting_update(const vx_suite *suite);

/* Appends the command that accepts a case; with NULL, all that were run. */
vx_status vx_accept_command(vx_context *context, const vx_suite *suite, const vx_case *self,
                            vx_buffer *out);
#endif
