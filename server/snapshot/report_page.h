/* The report's index.html: one self-contained page with the pictures of the failed cases. */
#ifndef VX_SNAPSHOT_REPORT_PAGE_H
#define VX_SNAPSHOT_REPORT_PAGE_H

#include "server/snapshot/suite.h"

vx_status vx_report_page_write(vx_context *context, const vx_suite *suite);

#endif
