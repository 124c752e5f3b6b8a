/* How a case came out, and the forms in which people and programs are told. */
#ifndef VX_SNAPSHOT_VERDICT_H
#define VX_SNAPSHOT_VERDICT_H

#include "render/image/compare.h"
#include "server/base/json.h"
#include "server/snapshot/options.h"
#include "server/snapshot/voxel_set.h"

/* In the order in which a report shows them. */
typedef enum vx_case_status {
    VX_CASE_CHANGED,
    VX_CASE_ERROR,
    VX_CASE_MISSING,
    VX_CASE_OBSOLETE,
    VX_CASE_PASSED,
    VX_CASE_STATUSES
} vx_case_status;

extern const char *const vx_case_status_names[VX_CASE_STATUSES];

/* Owns its changes and its words. Start from zero. */
typedef struct vx_verdict {
    vx_case_status status;
    const char *cause; /* of a change, a literal: "scene", "size", "camera" or "revision" */
    vx_difference difference;
    vx_change *changes;
    size_t change_count;
    vx_buffer words; /* lines, the gist first, with no line feed at the end; may be empty */
} vx_verdict;

void vx_verdict_free(vx_verdict *verdict);

/* Adds a line to the words. Any bytes will do. */
vx_status vx_verdict_say(vx_context *context, vx_verdict *verdict, const char *format, ...)
    VX_PRINTF(3, 4);
/* Keeps the changes, and adds a line for each. */
vx_status vx_verdict_tell_changes(vx_context *context, vx_verdict *verdict,
                                  const vx_changes *changes);
/* Adds a line with the numbers of the difference, out of `area` pixels, and one with the limits. */
vx_status vx_verdict_tell_difference(vx_context *context, vx_verdict *verdict, size_t area,
                                     vx_tolerance tolerance);

const char *vx_verdict_words(const vx_verdict *verdict);

/* Fill the document's root with their members. */
void vx_write_verdict(vx_json *json, const vx_verdict *verdict);
void vx_write_tolerance(vx_json *json, vx_tolerance tolerance);

#endif
