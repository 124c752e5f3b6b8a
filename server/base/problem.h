/* Formats an error for users, as an RFC 9457 problem document for HTTP or as a line for a terminal.
 * A single error needs no allocation, so a lack of memory can be reported too. */
#ifndef VX_SERVER_BASE_PROBLEM_H
#define VX_SERVER_BASE_PROBLEM_H

#include "render/base/buffer.h"

#define VX_PROBLEM_MEDIA_TYPE "application/problem+json"

/* A buffer that is large enough for any error, escaped. */
typedef struct vx_problem {
    char text[6 * sizeof(vx_error) + 256];
} vx_problem;

enum { VX_MAX_MISTAKES = 32 };

/* The mistakes of one document, in the order of finding them. A zeroed list is empty, and its owner
 * frees `items`. */
typedef struct vx_mistakes {
    vx_error *items;
    size_t count, capacity;
} vx_mistakes;

unsigned vx_http_status(vx_status status);

/* Returns the document, which lives in `problem`. The caller chooses `http_status`, usually with
 * vx_http_status; `error->status` is not read. */
const char *vx_problem_document(vx_problem *problem, unsigned http_status, const vx_error *error);

/* Appends the document of the first mistake, with all of them in its member `errors`. */
vx_status vx_problem_list(vx_context *context, const vx_mistakes *mistakes, vx_buffer *out);

/* Returns "POINTER: DETAIL", or the detail alone, with control characters replaced. */
const char *vx_problem_line(vx_problem *problem, const vx_error *error);

#endif
