#include "server/http/intake.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

#include "server/jobs/machine.h"

enum {
    UPLOADS_PART = 4,    /* large bodies together take one such part of the memory, or go singly */
    DISCARD_SECONDS = 4, /* the library cannot answer in mid-body, so the rest must be read first */
};

static void refuse_size(vx_exchange *exchange)
{
    if (strcmp(exchange->method, "POST") != 0)
        vx_refuse(exchange, MHD_HTTP_CONTENT_TOO_LARGE, "%s takes no body: use the query",
                  exchange->method);
    else
        vx_refuse(exchange, MHD_HTTP_CONTENT_TOO_LARGE,
                  "the body is larger than --max-body allows (%zu bytes): raise it, or send less",
                  exchange->service->settings->max_body);
}

void vx_intake_begin(vx_exchange *exchange)
{
    const vx_service *service = exchange->service;
    const char *length = vx_exchange_header(exchange, "Content-Length");
    const char *coding = vx_exchange_header(exchange, "Transfer-Encoding");
    size_t limit = strcmp(exchange->method, "POST") == 0 ? service->settings->max_body : 0;
    exchange->chunked = coding != NULL;
    exchange->declared = coding ? limit : length ? strtoull(length, NULL, 10) : 0;
    if (exchange->status)
        return;

    if (coding && (length || strcasecmp(coding, "chunked") != 0))
        vx_refuse(exchange, MHD_HTTP_BAD_REQUEST,
                  "send either Content-Length or Transfer-Encoding: chunked");
    else if (exchange->declared > limit)
        refuse_size(exchange);
    else if (!coding && exchange->declared > service->budget->limit)
        vx_refuse(exchange, MHD_HTTP_CONTENT_TOO_LARGE,
                  "the body is larger than --max-memory allows (%zu bytes): raise it, or send less",
                  service->budget->limit);
}

/* A large body is promised all its room at once, so that uploads cannot starve each other half way.
 * It first has to deliver some: headers alone reserve nothing. */
static bool take_share(vx_exchange *exchange)
{
    vx_service *service = exchange->service;
    size_t promised = service->large_bodies;
    if (promised && promised + exchange->declared > service->budget->limit / UPLOADS_PART)
        return false;
    exchange->share = exchange->declared;
    service->large_bodies += exchange->share;
    return true;
}

static vx_status append(vx_context *context, vx_exchange *exchange, vx_bytes piece)
{
    vx_buffer *body = &exchange->body;
    if (exchange->share && !exchange->chunked && body->capacity <= exchange->declared) {
        uint8_t *whole = vx_realloc(context, body->data, exchange->declared + 1, 1);
        if (!whole)
            return VX_NO_MEMORY;
        *body = (vx_buffer){whole, body->size, exchange->declared + 1};
    }
    return vx_buffer_append(context, body, piece.data, piece.size);
}

static bool others_hold_memory(const vx_exchange *exchange)
{
    vx_service *service = exchange->service;
    return service->large_replies || service->large_bodies > exchange->share ||
           vx_pool_measure(service->pool).busy;
}

static vx_intake give_up(vx_exchange *exchange)
{
    vx_intake_release(exchange);
    exchange->held_since = vx_seconds();
    return VX_INTAKE_TAKEN;
}

static vx_intake wait_for_memory(vx_exchange *exchange)
{
    double now = vx_seconds(), timeout = exchange->service->settings->timeout;
    if (exchange->held_since == 0)
        exchange->held_since = now;
    if (timeout == 0 || now - exchange->held_since < timeout)
        return VX_INTAKE_LATER;
    vx_refuse(exchange, MHD_HTTP_TOO_MANY_REQUESTS,
              "other requests take the memory that this body needs: try again, or raise "
              "--max-memory");
    return give_up(exchange);
}

vx_intake vx_intake_offer(vx_exchange *exchange, vx_bytes piece)
{
    if (exchange->status)
        return vx_seconds() - exchange->held_since < DISCARD_SECONDS ? VX_INTAKE_TAKEN
                                                                     : VX_INTAKE_ENDLESS;
    size_t total = exchange->received + piece.size;
    if (total > exchange->declared) {
        refuse_size(exchange);
        return give_up(exchange);
    }
    if (total >= VX_LARGE_BYTES && !exchange->share && !take_share(exchange))
        return wait_for_memory(exchange);

    vx_context context = {.budget = exchange->service->budget};
    if (append(&context, exchange, piece) == VX_OK) {
        exchange->received = total;
        return VX_INTAKE_TAKEN;
    }
    if (others_hold_memory(exchange))
        return wait_for_memory(exchange);
    vx_reply_error(exchange, &context.error);
    return give_up(exchange);
}

void vx_intake_release(vx_exchange *exchange)
{
    vx_buffer_free(&exchange->body);
    exchange->service->large_bodies -= exchange->share;
    exchange->share = 0;
}
