/* One case of a suite, from its files on the disk to its verdict, which the case then owns. */
#ifndef VX_SNAPSHOT_TRIAL_H
#define VX_SNAPSHOT_TRIAL_H

#include "server/snapshot/suite.h"

/* On a worker. A failure leaves the case without a verdict. */
vx_status vx_trial_run(vx_context *context, vx_suite *suite, vx_case *self);

/* Gives the case an empty verdict, in place of any other. */
vx_status vx_trial_begin(vx_context *context, vx_case *self, vx_case_status status);
/* Makes the context's error the case's verdict. */
vx_status vx_trial_fail(vx_context *context, vx_case *self);
void vx_trial_forget(vx_case *self);

#endif
