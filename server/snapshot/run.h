/* Runs a snapshot suite: finds its cases, checks them on the pool, and updates baselines if asked.
 */
#ifndef VX_SNAPSHOT_RUN_H
#define VX_SNAPSHOT_RUN_H

#include "server/pool/pool.h"
#include "server/snapshot/suite.h"

/* Fails only if the suite as a whole cannot run. The errors of cases go to standard error. */
vx_status vx_suite_run(vx_context *context, vx_pool *pool, vx_suite *suite);

#endif
