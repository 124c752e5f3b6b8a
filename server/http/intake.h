/* Receiving a request's body within --max-body and --max-memory, on the polling thread.
 * A body that is not taken leaves a refusal in its exchange. */
#ifndef VX_HTTP_INTAKE_H
#define VX_HTTP_INTAKE_H

#include "server/http/exchange.h"

/* Judges the body by the headers. */
void vx_intake_begin(vx_exchange *exchange);

typedef enum vx_intake {
    VX_INTAKE_TAKEN,   /* kept, or thrown away after a refusal */
    VX_INTAKE_LATER,   /* memory is short for now: offer the piece again */
    VX_INTAKE_ENDLESS, /* it was refused a while ago, and still comes */
} vx_intake;

vx_intake vx_intake_offer(vx_exchange *exchange, vx_bytes piece);

/* As vx_reply_error; but memory that is short while other uploads hold some is a 429.
 * Any thread may call it. */
void vx_intake_report(vx_exchange *exchange, const vx_error *error);

/* Replaces a whole body by what its Content-Encoding unpacks to. Call it on a worker. */
vx_status vx_intake_decode(vx_context *context, vx_exchange *exchange);

#endif
