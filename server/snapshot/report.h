/* A finished suite, told to people and to programs. The suite is borrowed. */
#ifndef VX_SNAPSHOT_REPORT_H
#define VX_SNAPSHOT_REPORT_H

#include <stdio.h>

#include "server/snapshot/suite.h"

/* report.json, junit.xml and index.html, into the folder that the options name. */
vx_status vx_report_write(vx_context *context, const vx_suite *suite);

/* Every case that is changed, missing or obsolete, and a line that sums up, without its end. */
vx_status vx_report_print(vx_context *context, const vx_suite *suite, FILE *stream);

/* The rest is for this folder alone. */

/* As the status, but "updated", "written" or "pruned" once it is settled. */
const char *vx_outcome_word(vx_case_status status, bool settled);
vx_status vx_report_page_write(vx_context *context, const char *path, const vx_suite *suite);

#endif
