/* A suite is a folder of snapshot cases, with their baselines in __snapshots__. This header holds
 * the suite's state, which run.h fills in and the reports read. */
#ifndef VX_SNAPSHOT_SUITE_H
#define VX_SNAPSHOT_SUITE_H

#include "server/items/item_loader.h"
#include "server/snapshot/pictures.h"

#define VX_BASELINE_FOLDER "__snapshots__"

/* Digests by which a case is recognised under a new name. A digest of 0 stands for no file. */
typedef struct vx_case_signature {
    uint64_t color, voxels;
} vx_case_signature;

/* What is kept of a case that did not simply pass. */
typedef struct vx_case_result {
    vx_verdict verdict;
    vx_pictures pictures;
    vx_case_signature signature; /* Set only for a case that has no baseline at all. */
    const char
        *other_name; /* The old name of a renamed case, or the new name of an obsolete one. */
} vx_case_result;

typedef struct vx_case {
    const vx_item *item;
    vx_case_result *result; /* NULL if it passed with no difference. */
    bool resolved;          /* Its baseline was written or removed, so it does not fail the run. */
    bool skipped;           /* The file turned out to be neither a request nor a voxel file. */
    bool lacks_voxels;      /* It passed by its pixels, and its older baseline has no voxels. */
} vx_case;

/* The caller sets the first four members, zeroes the rest, and frees it after a failure too. */
typedef struct vx_suite {
    const char *folder;
    vx_suite_options options;
    vx_item_loader *loader;
    const char *update_command; /* The shell command that accepts all changes. */

    vx_items items;
    vx_items obsolete; /* The names of baselines that have no case. */
    vx_item_index index;
    vx_case *cases; /* The cases that the filters choose, followed by the obsolete ones. */
    size_t count;
    size_t counts[VX_CASE_STATUSES], resolved[VX_CASE_STATUSES];
} vx_suite;

void vx_suite_free(vx_suite *suite);

/* Builds the path of one file of the baseline of the case `name`. */
vx_status vx_baseline_path(vx_context *context, const vx_suite *suite, const char *name,
                           size_t file, char path[PATH_MAX]);

/* Gives the case an empty result with this status, in place of any other. */
vx_status vx_case_begin(vx_context *context, vx_case *self, vx_case_status status);
/* Makes the context's error the case's result. */
vx_status vx_case_fail(vx_context *context, vx_case *self);
/* Frees the case's result. */
void vx_case_reset(vx_case *self);

const vx_verdict *vx_case_verdict(const vx_case *self);

/* Returns the status's name, or "updated", "written" or "pruned" if the case was resolved. */
const char *vx_case_status_word(vx_case_status status, bool resolved);

/* Whether the case is changed or missing, and was not updated. */
bool vx_case_awaits_update(const vx_case *self);
size_t vx_suite_awaiting_update(const vx_suite *suite);

/* Appends the command that accepts one case or, if `self` is NULL, all that were run. */
vx_status vx_accept_command(vx_context *context, const vx_suite *suite, const vx_case *self,
                            vx_buffer *out);

#endif
