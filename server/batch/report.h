/* What a batch leaves beside its pictures: results.jsonl, and the gallery. Neither holds a time,
 * and the gallery does not tell an unchanged item from a fresh one. */
#ifndef VX_BATCH_REPORT_H
#define VX_BATCH_REPORT_H

#include "server/batch/outcome.h"

/* Borrows the outcomes. */
typedef struct vx_batch_report {
    const vx_outcome *outcomes;
    size_t count;
    size_t tally[VX_ITEM_VERDICTS];
} vx_batch_report;

vx_status vx_results_write(vx_context *context, const char *path, const vx_batch_report *report);
vx_status vx_gallery_write(vx_context *context, const char *path, const char *title,
                           const vx_batch_report *report);

#endif
