/* Finds and removes obsolete baselines, which are those whose case is gone. */
#ifndef VX_SNAPSHOT_OBSOLETE_H
#define VX_SNAPSHOT_OBSOLETE_H

#include "server/snapshot/suite.h"

/* Fills `suite->obsolete` with the names of the baselines that `suite->index` has no case for. */
vx_status vx_obsolete_find(vx_context *context, vx_suite *suite);

/* Whether the case's file is really gone. It is not if it lies in a folder that cannot be read, or
 * if the file system finds it under the same name in other capitals. */
bool vx_case_is_gone(vx_context *context, const vx_suite *suite, const char *name);

/* Completes the result of an obsolete case, and removes its baseline under --prune. If the case was
 * renamed,
 * --update removes it too. Files that voxshot did not
 * write are never removed. */
vx_status vx_obsolete_resolve(vx_context *context, const vx_suite *suite, vx_case *self);

#endif
