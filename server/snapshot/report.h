/* Tells the results of a finished suite, on the terminal and in the report's files. */
#ifndef VX_SNAPSHOT_REPORT_H
#define VX_SNAPSHOT_REPORT_H

#include <stdio.h>

#include "server/snapshot/suite.h"

/* Writes index.html, summary.md, report.json and junit.xml into the report's folder. */
vx_status vx_report_write(vx_context *context, const vx_suite *suite);

/* Prints every case that is changed, missing or obsolete, and then the totals without a line feed.
 */
vx_status vx_report_print(vx_context *context, const vx_suite *suite, FILE *stream);

#endif
