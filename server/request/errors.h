/* Words the errors in a request, and gives each the JSON pointer of the value at fault. No path is
 * tracked while reading; the tree is searched for the node once there is an error. For this folder
 * only. */
#ifndef VX_SERVER_REQUEST_ERRORS_H
#define VX_SERVER_REQUEST_ERRORS_H

#include "server/base/nearest.h"
#include "server/request/reader.h"

/* If `status` is a failure with no pointer yet, sets the error's pointer to `node`. Returns
 * `status`. vx_reject records a new error at a node. */
vx_status vx_locate_error(vx_reader *reader, const cJSON *node, vx_status status);

#define vx_reject(reader, node, ...)                              \
    (vx_record_error((reader)->context, VX_INVALID, __VA_ARGS__), \
     vx_locate_error(reader, node, VX_INVALID), VX_INVALID)

/* Takes the result of reading one part. If mistakes are being listed, it notes one, sets `verdict`
 * to VX_INVALID and returns VX_OK, so that the caller reads the next part. It returns any other
 * failure. */
vx_status vx_read_on(vx_reader *reader, vx_status status, vx_status *verdict);

/* Records the error "KEY must be WANTED, not WHAT IT IS". */
void vx_record_mismatch(vx_reader *reader, const cJSON *node, const char *wanted);
#define vx_mismatch(reader, node, wanted) (vx_record_mismatch(reader, node, wanted), VX_INVALID)

/* Collects what to suggest for an unknown word. Start from {.nearest.typed = word}, offer each
 * valid word, and pass it to vx_unknown. */
typedef struct vx_suggestions {
    vx_nearest nearest;
    const char *other_form; /* a valid word that differs only in Unicode form, or NULL */
    char choices[512];
} vx_suggestions;

void vx_suggestions_offer(vx_suggestions *suggestions, const char *candidate);
void vx_record_unknown(vx_reader *reader, const cJSON *node, const char *what,
                       const vx_suggestions *suggestions);
#define vx_unknown(reader, node, what, suggestions) \
    (vx_record_unknown(reader, node, what, suggestions), VX_INVALID)

#endif
