/* Turns what an HTTP client sent into a vx_request. The body may be a JSON document, a voxel file
 * or a form, and the query overrides its keys. A submission borrows from its exchange, and must not
 * be moved. */
#ifndef VX_HTTP_SUBMISSION_H
#define VX_HTTP_SUBMISSION_H

#include "server/http/exchange.h"
#include "server/http/form.h"

/* Start from {.exchange = exchange}, and always close it. */
typedef struct vx_submission {
    vx_exchange *exchange;
    bool unshared; /* do not cache its world for later requests */
    vx_roof_default roof;
    const vx_override *query; /* if set, it is read instead of the exchange's query */
    size_t query_count;
    vx_form form;
    vx_input input;
    const vx_world *base;
    vx_request *request;
    vx_mistakes mistakes;
} vx_submission;

/* Returns what all HTTP requests have in common: `file` comes from --root, `id` comes from the
 * store, and recent worlds are cached. */
vx_request_desc vx_service_request_desc(vx_service *service);

/* Opens a request's `file`, which is a part of the form or else a file below --root. Any thread may
 * call it. */
vx_status vx_service_open_sent(vx_context *context, vx_service *service, const vx_form *form,
                               const char *path, vx_input *input);

/* Parses the body if it is a form. A handler that wants some parts for itself calls this first, and
 * marks them as used. */
vx_status vx_submission_open(vx_context *context, vx_submission *submission);

/* Reads the request into `request`. `id` names a stored world to use as its world, and may be
 * NULL. */
vx_status vx_submission_read(vx_context *context, vx_submission *submission, vx_request_kind kind,
                             const char *id);

void vx_submission_close(vx_submission *submission);

#endif
