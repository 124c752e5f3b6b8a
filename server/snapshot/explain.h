/* Explains why a case's picture changed. Each function sets the verdict's cause, and adds lines to
 * its message. */
#ifndef VX_SNAPSHOT_EXPLAIN_H
#define VX_SNAPSHOT_EXPLAIN_H

#include "server/snapshot/check.h"

/* For a baseline whose size differs from today's picture. */
vx_status vx_explain_size(vx_context *context, vx_check *check);

/* For a check whose pixels were compared. It renders again, so it needs context->worker. */
vx_status vx_explain_change(vx_context *context, vx_check *check);

#endif
