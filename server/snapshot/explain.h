/* Why a case changed. Each sets the verdict's cause, and adds its words and any changes. */
#ifndef VX_SNAPSHOT_EXPLAIN_H
#define VX_SNAPSHOT_EXPLAIN_H

#include "server/snapshot/check.h"

/* For a baseline of another size. */
vx_status vx_explain_size(vx_context *context, vx_check *check);

/* For a check that has marks. Draws again, with context->worker. */
vx_status vx_explain_change(vx_context *context, vx_check *check);

#endif
