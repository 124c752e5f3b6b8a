/* Runs one case of a suite: reads its files, checks it, and writes its baseline under --update. */
#ifndef VX_SNAPSHOT_CASE_H
#define VX_SNAPSHOT_CASE_H

#include "server/snapshot/suite.h"

/* Runs on a worker. After a failure the case has no result. */
vx_status vx_case_run(vx_context *context, const vx_suite *suite, vx_case *self);

#endif
