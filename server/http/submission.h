/* What a client sent, as a request: a document, a voxel file or a form, with the query over it.
 * It borrows from its exchange, and must stay where it is. */
#ifndef VX_HTTP_SUBMISSION_H
#define VX_HTTP_SUBMISSION_H

#include "server/http/exchange.h"
#include "server/http/form.h"

/* Start from {.exchange = exchange}, and close it whatever happens. */
typedef struct vx_submission {
    vx_exchange *exchange;
    vx_form form;
    vx_input input;
    const vx_world *base;
    vx_request *request;
    bool reads_store;
} vx_submission;

/* Where requests over HTTP get their `file` and `id`: --root and the store. */
vx_source vx_service_source(vx_service *service);

/* Splits a form. A handler that wants parts for itself calls this first, and takes them. */
vx_status vx_submission_open(vx_context *context, vx_submission *submission);

/* Sets `request`. `id` names the stored world that it is about, and may be NULL. */
vx_status vx_submission_read(vx_context *context, vx_submission *submission, vx_request_kind kind,
                             const char *id);

/* The request's world, from memory if a recent request had the same. Hands over a reference. */
vx_status vx_submission_world(vx_context *context, vx_submission *submission,
                              const vx_world **world);

void vx_submission_close(vx_submission *submission);

#endif
