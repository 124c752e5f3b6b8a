/* Recognises renamed cases: a case without a baseline that matches an obsolete baseline. */
#ifndef VX_SNAPSHOT_RENAME_H
#define VX_SNAPSHOT_RENAME_H

#include "server/snapshot/suite.h"

vx_case_signature vx_capture_signature(const vx_capture *capture);

/* Looks for the new name of an obsolete baseline among the first `count` cases. If there is one,
 * it changes that case's message and sets `new_name`. */
vx_status vx_find_new_name(vx_context *context, const vx_suite *suite, size_t count,
                           const char *old_name, const char **new_name);

#endif
