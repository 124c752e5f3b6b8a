/* An error as users meet it: an RFC 9457 problem document, or a line of text. Neither allocates,
 * so that a lack of memory can be told too. */
#ifndef VX_SERVER_BASE_PROBLEM_H
#define VX_SERVER_BASE_PROBLEM_H

#include "render/base/status.h"

#define VX_PROBLEM_MEDIA_TYPE "application/problem+json"

/* Room for every byte of an error, escaped. */
typedef struct vx_problem {
    char text[6 * sizeof(vx_error) + 256];
} vx_problem;

unsigned vx_http_status(vx_status status);

/* `http_status` is vx_http_status(error->status), or a refusal of the service's own (401, 405,
 * 429, 503); `error->status` is not read. */
const char *vx_problem_document(vx_problem *problem, unsigned http_status, const vx_error *error);

/* "POINTER: DETAIL", or the detail alone; without control characters. */
const char *vx_problem_line(vx_problem *problem, const vx_error *error);

#endif
