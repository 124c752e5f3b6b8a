/* Decides whether a case matches its baseline. `voxshot snapshot` and POST /v1/compare both use
 * this, and it reads and writes no file. */
#ifndef VX_SNAPSHOT_JUDGE_H
#define VX_SNAPSHOT_JUDGE_H

#include "server/snapshot/check.h"

/* Sets the check's verdict. Returns VX_INVALID for a damaged baseline. Needs context->worker. */
vx_status vx_check_run(vx_context *context, vx_check *check);
void vx_check_free(vx_check *check);

#endif
