#include "server/http/exchange.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "render/base/memory.h"
#include "server/base/clock.h"
#include "server/base/problem.h"
#include "server/base/text.h"
#include "server/http/clients.h"

enum { STREAM_BLOCK_BYTES = 32 << 10, HEADER_VALUE_SIZE = 512, TAG_DIGITS = 32 };

void vx_exchange_free_body(vx_exchange *exchange)
{
    vx_service *service = exchange->service;
    if (exchange->mapped) {
        munmap(exchange->body.data, exchange->body.capacity);
        vx_refund(service->budget, exchange->body.size);
        service->large_bodies -= exchange->body.size;
        exchange->body = (vx_buffer){0};
    }
    vx_buffer_free(&exchange->body);
    if (exchange->exceeds_share)
        service->share_exceeded = false;
    exchange->mapped = exchange->exceeds_share = false;
}

static void release(void *object)
{
    vx_exchange *exchange = object;
    vx_exchange_free_body(exchange);
    vx_form_free(&exchange->form);
    vx_buffer_free(&exchange->refusal);
    vx_free(exchange->query);
    vx_drop(exchange->client);
}

vx_exchange *vx_exchange_new(vx_context *context, vx_service *service)
{
    vx_exchange *exchange = vx_new(context, sizeof *exchange, release);
    if (exchange) {
        exchange->service = service;
        exchange->began = vx_seconds();
    }
    return exchange;
}

const char *vx_exchange_header(const vx_exchange *exchange, const char *name)
{
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

const char *vx_exchange_query(const vx_exchange *exchange, const char *key)
{
    for (size_t i = exchange->query_count; i-- > 0;)
        if (strcmp(exchange->query[i].path, key) == 0)
            return exchange->query[i].value;
    return NULL;
}

vx_status vx_exchange_allow_query(vx_context *context, const vx_exchange *exchange,
                                  const char *first, const char *second)
{
    for (size_t i = 0; i < exchange->query_count; i++) {
        const char *key = exchange->query[i].path;
        if (strcmp(key, first) != 0 && strcmp(key, second) != 0)
            return vx_fail(context, VX_INVALID, "the query takes \"%s\" and \"%s\", not \"%s\"",
                           first, second, key);
    }
    return VX_OK;
}

void vx_reply_discard(vx_exchange *exchange)
{
    if (exchange->response)
        MHD_destroy_response(exchange->response);
    if (exchange->stream.close)
        exchange->stream.close(exchange->stream.state);
    vx_buffer_free(&exchange->reply);
    if (exchange->held_output)
        vx_pool_release_output(exchange->service->pool, exchange->held_output);
    exchange->held_output = 0;
    exchange->response = NULL;
    exchange->stream = (vx_stream){0};
    exchange->status = 0;
    exchange->sent = 0;
}

void vx_reply_header(vx_exchange *exchange, const char *name, const char *value)
{
    char escaped[HEADER_VALUE_SIZE];
    if (exchange->response)
        MHD_add_response_header(exchange->response, name,
                                vx_escape(escaped, sizeof escaped, value, VX_AS_ASCII));
}

static void print_tag(const vx_exchange *exchange, char quoted[TAG_DIGITS + 3])
{
    snprintf(quoted, TAG_DIGITS + 3, "\"%.*s\"", TAG_DIGITS, exchange->tag.hex);
}

static void adopt(vx_exchange *exchange, unsigned status, const char *media_type,
                  struct MHD_Response *response)
{
    assert(!exchange->response);
    exchange->status = status;
    exchange->response = response;
    if (media_type)
        vx_reply_header(exchange, "Content-Type", media_type);
    if (exchange->tag.hex[0] && status < MHD_HTTP_BAD_REQUEST) {
        char quoted[TAG_DIGITS + 3];
        print_tag(exchange, quoted);
        vx_reply_header(exchange, "ETag", quoted);
        /* Caches must revalidate, because the world may be deleted or a new release may draw it
         * differently. */
        vx_reply_header(exchange, "Cache-Control", "no-cache");
        vx_reply_header(exchange, "Vary", "Accept");
    }
}

static void reply_with(vx_exchange *exchange, unsigned status, const char *media_type,
                       vx_bytes body, enum MHD_ResponseMemoryMode mode)
{
    exchange->sent = body.size;
    adopt(exchange, status, media_type,
          MHD_create_response_from_buffer(body.size, (void *)body.data, mode));
}

static vx_status check_reply(vx_context *context, const vx_exchange *exchange)
{
    return exchange->response ? VX_OK : vx_fail_for_malloc(context);
}

vx_status vx_reply(vx_context *context, vx_exchange *exchange, unsigned status,
                   const char *media_type, vx_buffer *body)
{
    exchange->reply = *body;
    *body = (vx_buffer){0};
    reply_with(exchange, status, media_type, vx_buffer_bytes(&exchange->reply),
               MHD_RESPMEM_PERSISTENT);
    return check_reply(context, exchange);
}

vx_status vx_reply_constant(vx_context *context, vx_exchange *exchange, const char *media_type,
                            vx_bytes body)
{
    reply_with(exchange, MHD_HTTP_OK, media_type, body, MHD_RESPMEM_PERSISTENT);
    return check_reply(context, exchange);
}

void vx_reply_empty(vx_exchange *exchange, unsigned status)
{
    reply_with(exchange, status, NULL, (vx_bytes){0}, MHD_RESPMEM_PERSISTENT);
}

static ssize_t read_stream(void *argument, uint64_t position, char *out, size_t room)
{
    (void)position;
    vx_exchange *exchange = argument;
    ssize_t size;
    do
        size = exchange->stream.read(exchange->stream.state, out, room);
    while (size == 0 && !vx_client_suspend(exchange->client, VX_FOR_STREAM));
    if (size < 0)
        return size == VX_STREAM_END ? MHD_CONTENT_READER_END_OF_STREAM
                                     : MHD_CONTENT_READER_END_WITH_ERROR;
    exchange->sent += (size_t)size;
    /* The socket buffers about this much. */
    vx_client_reset_deadline(exchange->client, VX_LARGE_BYTES);
    return size;
}

vx_status vx_reply_stream(vx_context *context, vx_exchange *exchange, const char *media_type,
                          vx_stream stream)
{
    exchange->stream = stream;
    adopt(exchange, MHD_HTTP_OK, media_type,
          MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK_BYTES, read_stream,
                                            exchange, NULL));
    return check_reply(context, exchange);
}

void vx_reply_wake(vx_exchange *exchange)
{
    vx_client_resume(exchange->client, VX_FOR_STREAM);
}

/* Whether a list of ETags names `quoted`. If-Match does not accept a weak one, which has "W/". */
static bool lists_tag(const char *list, const char *quoted, bool weak_counts)
{
    for (const char *found = list; (found = strstr(found, quoted)); found++)
        if (weak_counts || found == list || found[-1] != '/')
            return true;
    return strcmp(list, "*") == 0;
}

static ssize_t read_nothing(void *argument, uint64_t position, char *out, size_t room)
{
    (void)argument, (void)position, (void)out, (void)room;
    return MHD_CONTENT_READER_END_OF_STREAM;
}

/* A 304 may state only the length of the 200 that it stands for, which is not known without
 * drawing. libmicrohttpd leaves the length out only if it may close the connection instead. */
static void reply_not_modified(vx_exchange *exchange)
{
    struct MHD_Response *response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 1, read_nothing, NULL, NULL);
    if (response)
        MHD_set_response_options(response, MHD_RF_HTTP_VERSION_1_0_ONLY, MHD_RO_END);
    adopt(exchange, MHD_HTTP_NOT_MODIFIED, NULL, response);
}

bool vx_reply_if_unchanged(vx_exchange *exchange, const vx_digest *content)
{
    char quoted[TAG_DIGITS + 3];
    exchange->tag = *content;
    print_tag(exchange, quoted);
    const char *required = vx_exchange_header(exchange, "If-Match");
    const char *known = vx_exchange_header(exchange, "If-None-Match");
    if (required && !lists_tag(required, quoted, false))
        vx_refuse(exchange, MHD_HTTP_PRECONDITION_FAILED,
                  "the ETag is %s, which If-Match does not name", quoted);
    else if (known && lists_tag(known, quoted, true))
        reply_not_modified(exchange);
    return exchange->status != 0;
}

static void reply_problem(vx_exchange *exchange, unsigned status)
{
    vx_problem problem;
    const char *text = vx_problem_document(&problem, status, &exchange->error);
    if (exchange->refusal.size && exchange->error.status == VX_INVALID)
        text = (const char *)exchange->refusal.data;
    vx_reply_discard(exchange);
    reply_with(exchange, status, VX_PROBLEM_MEDIA_TYPE, vx_text_bytes(text), MHD_RESPMEM_MUST_COPY);
    if (status == MHD_HTTP_TOO_MANY_REQUESTS)
        vx_reply_header(exchange, "Retry-After", "1");
}

void vx_refuse(vx_exchange *exchange, unsigned status, const char *format, ...)
{
    exchange->error = (vx_error){0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(exchange->error.detail, sizeof exchange->error.detail, format, arguments);
    va_end(arguments);
    reply_problem(exchange, status);
}

void vx_reply_error(vx_exchange *exchange, const vx_error *error)
{
    exchange->error = *error;
    reply_problem(exchange, vx_http_status(error->status));
}
