/* Writes the reports of a batch: results.jsonl and the gallery page. They hold no times, and the
 * gallery is the same whether an item was rendered or unchanged, so a rerun gives the same
 * bytes. */
#ifndef VX_BATCH_REPORT_H
#define VX_BATCH_REPORT_H

#include "server/batch/outcome.h"

/* The outcomes are borrowed. */
typedef struct vx_batch_report {
    const vx_outcome *outcomes;
    size_t count;
    size_t tally[VX_ITEM_VERDICTS];
} vx_batch_report;

vx_status vx_results_write(vx_context *context, const char *path, const vx_batch_report *report);
vx_status vx_gallery_write(vx_context *context, const char *path, const char *title,
                           const vx_batch_report *report);

#endif
