/* What a client sent, as a request: a document, a voxel file or a form, with the query over it.
 * It borrows from its exchange, and must stay where it is. */
#ifndef VX_HTTP_SUBMISSION_H
#define VX_HTTP_SUBMISSION_H

#include "server/http/exchange.h"
#include "server/http/form.h"

/* Start from {.exchange = exchange}, and close it whatever happens. */
typedef struct vx_submission {
    vx_exchange *exchange;
    bool unshared;            /* its world is not worth keeping for the next request */
    const vx_override *query; /* in place of the exchange's, while it is read; may be NULL */
    size_t query_count;
    vx_form form;
    vx_input input;
    const vx_world *base;
    vx_request *request;
} vx_submission;

/* For any request that came over HTTP: `file` from --root, `id` from the store, and the worlds of
 * recent requests shared. */
vx_request_desc vx_service_request_desc(vx_service *service);

/* Opens a document's `file`: the form's part of that name, or else a file below --root. Any thread
 * may call it. */
vx_status vx_service_open_sent(vx_context *context, vx_service *service, const vx_form *form,
                               const char *path, vx_input *input);

/* Splits a form. A handler that wants parts for itself calls this first, and takes them. */
vx_status vx_submission_open(vx_context *context, vx_submission *submission);

/* Sets `request`. `id` names the stored world that it is about, and may be NULL. */
vx_status vx_submission_read(vx_context *context, vx_submission *submission, vx_request_kind kind,
                             const char *id);

void vx_submission_close(vx_submission *submission);

#endif
