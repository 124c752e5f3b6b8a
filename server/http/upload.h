/* Receives a request's body on the polling thread, within --max-body and --max-memory. If the body
 * is refused, the error reply is left in the exchange. */
#ifndef VX_HTTP_UPLOAD_H
#define VX_HTTP_UPLOAD_H

#include "server/http/exchange.h"

/* Checks the headers that describe the body, and refuses what is too large or in an unknown
 * encoding. */
void vx_upload_begin(vx_exchange *exchange);

typedef enum vx_upload_result {
    VX_UPLOAD_CONSUMED,   /* the piece was kept, or discarded after a refusal */
    VX_UPLOAD_WAIT,       /* memory is short; pass the same piece again later */
    VX_UPLOAD_DISCONNECT, /* the body was refused a while ago, and is still coming */
} vx_upload_result;

vx_upload_result vx_upload_receive(vx_exchange *exchange, vx_bytes piece);

/* Works like vx_reply_error, but answers 429 if memory was short while other uploads hold some. Any
 * thread may call it. */
void vx_upload_reply_error(vx_exchange *exchange, const vx_error *error);

/* Replaces a whole body by what its Content-Encoding unpacks to. Call it on a worker. */
vx_status vx_upload_decode(vx_context *context, vx_exchange *exchange);

#endif
