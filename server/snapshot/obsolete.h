/* Obsolete baselines: those whose case is gone. */
#ifndef VX_SNAPSHOT_LEFTOVERS_H
#define VX_SNAPSHOT_LEFTOVERS_H

#include "server/snapshot/suite.h"

/* Fills the suite's `leftovers` with the names of the lost cases, going by its `index`. */
vx_status vx_leftovers_find(vx_context *context, vx_suite *suite);

/* Gives one its verdict and, under --prune, removes those of its files that voxshot wrote. */
vx_status vx_leftover_settle(vx_context *context, const vx_suite *suite, vx_case *self);

#endif
