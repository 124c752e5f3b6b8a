/* One case against its baseline: what `voxshot snapshot` and POST /v1/compare both run. It touches
 * no disk. */
#ifndef VX_SNAPSHOT_CHECK_H
#define VX_SNAPSHOT_CHECK_H

#include "server/snapshot/baseline.h"
#include "server/snapshot/verdict.h"

/* The caller sets `files` and `tolerance`, zeroes the rest, has vx_capture_case fill `now`, and
 * frees it whatever happens. */
typedef struct vx_check {
    vx_baseline_file files[VX_BASELINE_FILES];
    vx_tolerance tolerance;
    vx_capture now;

    vx_verdict verdict;
    bool outdated[VX_BASELINE_FILES]; /* the files that an update would write */

    vx_baseline before; /* empty unless it had to be decoded */
    uint8_t *marks;     /* NULL unless pixels were compared */
    uint32_t frame;     /* the one that changed most */
} vx_check;

/* VX_INVALID is a damaged baseline. Needs context->worker. */
vx_status vx_check_run(vx_context *context, vx_check *check);
void vx_check_free(vx_check *check);

/* The frame that changed most, and its marks; for a check that has marks. Both are borrowed. */
vx_comparison vx_check_pair(const vx_check *check);
const uint8_t *vx_check_marks(const vx_check *check);

#endif
