/* The result of checking one case: its status, a message for people, and JSON for programs. */
#ifndef VX_SNAPSHOT_VERDICT_H
#define VX_SNAPSHOT_VERDICT_H

#include "render/image/compare.h"
#include "server/base/json.h"
#include "server/snapshot/changes.h"
#include "server/snapshot/options.h"

/* A report lists the cases in this order. */
typedef enum vx_case_status {
    VX_CASE_CHANGED,
    VX_CASE_ERROR,
    VX_CASE_MISSING,
    VX_CASE_OBSOLETE,
    VX_CASE_PASSED,
    VX_CASE_STATUSES
} vx_case_status;

extern const char *const vx_case_status_names[VX_CASE_STATUSES];

/* Start from zero, and free it with vx_verdict_free. */
typedef struct vx_verdict {
    vx_case_status status;
    const char *cause; /* Why a case changed: "scene", "size", "camera" or "revision". */
    vx_difference difference;
    vx_change *changes;
    size_t change_count, change_capacity;
    bool exact; /* The changes come from a baseline of voxels, and were not inferred from pixels. */
    vx_buffer message; /* Lines, the most important first, without a final line feed. */
} vx_verdict;

void vx_verdict_free(vx_verdict *verdict);

/* Adds a line to the message. Control characters and invalid UTF-8 are replaced. */
vx_status vx_verdict_add_line(vx_context *context, vx_verdict *verdict, const char *format, ...)
    VX_PRINTF(3, 4);

/* Stores the changes, and adds a line for each, which starts with `prefix`. */
vx_status vx_verdict_add_changes(vx_context *context, vx_verdict *verdict,
                                 const vx_changes *changes, const char *prefix);

/* Adds lines that say how many of `area` pixels differ, and what the tolerance was. */
vx_status vx_verdict_add_difference(vx_context *context, vx_verdict *verdict, size_t area,
                                    vx_tolerance tolerance);

/* Returns the message, or "" if there is none. */
const char *vx_verdict_message(const vx_verdict *verdict);

/* These add their members to the root of the document. */
void vx_write_verdict(vx_json *json, const vx_verdict *verdict);
void vx_write_tolerance(vx_json *json, vx_tolerance tolerance);

#endif
