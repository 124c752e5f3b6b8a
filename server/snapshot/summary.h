/* The report's summary.md: the results as Markdown, short enough for a comment on a pull request.
 */
#ifndef VX_SNAPSHOT_SUMMARY_H
#define VX_SNAPSHOT_SUMMARY_H

#include "server/snapshot/suite.h"

/* Fails if the folder holds a summary.md that voxshot did not write. */
vx_status vx_summary_check_replaceable(vx_context *context, const char *report);

vx_status vx_summary_write(vx_context *context, const vx_suite *suite);

/* Appends the totals, such as "41 passed, 1 changed". */
vx_status vx_append_totals(vx_context *context, const vx_suite *suite, vx_buffer *out);

#endif
