#include "server/http/upload.h"

#include <assert.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "render/import/reader/unpack.h"
#include "server/base/clock.h"

enum {
    UPLOADS_SHARE = 4,   /* large bodies together get a quarter of the budget */
    DISCARD_SECONDS = 4, /* libmicrohttpd cannot reply during a body, so the rest is read first */
    HUGE_PAGES_FROM = 8 << 20, /* huge pages fill faster */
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

static void read_content_coding(vx_exchange *exchange)
{
    const char *coding = vx_exchange_header(exchange, "Content-Encoding");
    if (!coding || !coding[0] || strcasecmp(coding, "identity") == 0)
        return;
    if (strcasecmp(coding, "gzip") == 0 || strcasecmp(coding, "x-gzip") == 0) {
        exchange->coding = VX_CODING_GZIP;
    } else if (strcasecmp(coding, "deflate") == 0) {
        exchange->coding = VX_CODING_DEFLATE;
    } else {
        vx_refuse(exchange, MHD_HTTP_UNSUPPORTED_MEDIA_TYPE,
                  "Content-Encoding may be gzip or deflate, not \"%.60s\"", coding);
        vx_reply_header(exchange, "Accept-Encoding", "gzip, deflate");
    }
}

void vx_upload_begin(vx_exchange *exchange)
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
    else if (exchange->declared)
        read_content_coding(exchange);
}

/* Once large bodies have filled their share, only one may continue, so that they cannot all get
 * stuck halfway. Only received bytes count, so a stalled client holds no more than it has sent. */
static bool may_grow(vx_exchange *exchange, size_t bytes)
{
    vx_service *service = exchange->service;
    if (exchange->received + bytes < VX_LARGE_BYTES || exchange->exceeds_share ||
        service->large_bodies + bytes <= service->budget->limit / UPLOADS_SHARE)
        return true;
    exchange->exceeds_share = !atomic_exchange(&service->share_exceeded, true);
    return exchange->exceeds_share;
}

/* A large body gets a mapping of its own. It is then never moved, costs only the pages that it has
 * filled, and returns them to the system when it is freed. */
static vx_status append(vx_context *context, vx_exchange *exchange, vx_bytes piece)
{
    vx_buffer *body = &exchange->body;
    if (exchange->declared < VX_LARGE_BYTES)
        return vx_buffer_append(context, body, piece.data, piece.size);
    if (!exchange->mapped) {
        size_t limit = context->budget->limit;
        size_t capacity = (exchange->declared < limit ? exchange->declared : limit) + 1;
        void *pages = mmap(NULL, capacity, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (pages == MAP_FAILED)
            return vx_fail_system(context, "make room for", "the body");
        *body = (vx_buffer){pages, 0, capacity};
        exchange->mapped = true;
    }
    VX_TRY(vx_charge(context, piece.size));
    if (body->size < HUGE_PAGES_FROM && body->size + piece.size >= HUGE_PAGES_FROM)
        madvise(body->data, body->capacity, MADV_HUGEPAGE);
    assert(body->size + piece.size < body->capacity);
    memcpy(body->data + body->size, piece.data, piece.size);
    body->size += piece.size;
    exchange->service->large_bodies += piece.size;
    return VX_OK;
}

static void refuse_for_now(vx_exchange *exchange)
{
    vx_refuse(exchange, MHD_HTTP_TOO_MANY_REQUESTS,
              "other requests hold the memory that this one needs: try again, or raise "
              "--max-memory");
}

void vx_upload_reply_error(vx_exchange *exchange, const vx_error *error)
{
    size_t own = exchange->mapped ? exchange->body.size : 0;
    if (error->status == VX_NO_MEMORY && exchange->service->large_bodies >= own + VX_LARGE_BYTES)
        refuse_for_now(exchange);
    else
        vx_reply_error(exchange, error);
}

static vx_upload_result give_up(vx_exchange *exchange)
{
    vx_exchange_free_body(exchange);
    exchange->held_since = vx_seconds();
    return VX_UPLOAD_CONSUMED;
}

static vx_upload_result wait_for_memory(vx_exchange *exchange)
{
    double now = vx_seconds(), timeout = exchange->service->settings->timeout;
    if (exchange->held_since == 0)
        exchange->held_since = now;
    if (timeout == 0 || now - exchange->held_since < timeout)
        return VX_UPLOAD_WAIT;
    refuse_for_now(exchange);
    return give_up(exchange);
}

vx_upload_result vx_upload_receive(vx_exchange *exchange, vx_bytes piece)
{
    if (exchange->status)
        return vx_seconds() - exchange->held_since < DISCARD_SECONDS ? VX_UPLOAD_CONSUMED
                                                                     : VX_UPLOAD_DISCONNECT;
    size_t total = exchange->received + piece.size;
    if (total > exchange->declared) {
        refuse_size(exchange);
        return give_up(exchange);
    }
    if (!may_grow(exchange, piece.size))
        return wait_for_memory(exchange);

    vx_service *service = exchange->service;
    vx_context context = {.budget = service->budget};
    vx_status status = append(&context, exchange, piece);
    if (status == VX_OK) {
        exchange->received = total;
        exchange->held_since = 0;
        return VX_UPLOAD_CONSUMED;
    }
    vx_pool_load load = vx_pool_measure(service->pool);
    if (status == VX_NO_MEMORY && (load.unsent || load.busy))
        return wait_for_memory(exchange);
    vx_upload_reply_error(exchange, &context.error);
    return give_up(exchange);
}

vx_status vx_upload_decode(vx_context *context, vx_exchange *exchange)
{
    if (exchange->coding == VX_CODING_IDENTITY || exchange->body.size == 0)
        return VX_OK;
    vx_buffer plain = {0};
    vx_bytes packed = vx_buffer_bytes(&exchange->body);
    vx_status status = exchange->coding == VX_CODING_GZIP
                           ? vx_gunzip(context, packed, &plain)
                           : vx_inflate(context, VX_WRAP_ZLIB, packed, 0, &plain, NULL);
    if (status == VX_OK) {
        vx_exchange_free_body(exchange);
        exchange->body = plain;
        exchange->coding = VX_CODING_IDENTITY;
        return VX_OK;
    }
    vx_buffer_free(&plain);
    if (status == VX_INVALID)
        return vx_fail(context, VX_SYNTAX,
                       "the body is not packed as its Content-Encoding says: %s",
                       context->error.detail);
    return status;
}
