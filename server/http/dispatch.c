#include "server/http/dispatch.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "server/http/access.h"
#include "server/http/clients.h"
#include "server/http/log.h"
#include "server/http/metrics.h"
#include "server/http/routes.h"
#include "server/http/upload.h"

enum { CLIENT_LEFT = 499 }; /* It is only logged, as proxies do. */

#define ID_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._:-"

void vx_on_connection(void *service, struct MHD_Connection *connection, void **client,
                      enum MHD_ConnectionNotificationCode event)
{
    vx_service *self = service;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        vx_context context = {.budget = &self->overhead};
        *client = vx_client_add(&context, self->clients, connection);
    } else if (*client) {
        vx_client_remove(*client);
    }
}

/* A proxy's id is kept, so that its log and ours can be matched. */
static void choose_id(vx_exchange *exchange)
{
    const char *given = vx_exchange_header(exchange, "X-Request-Id");
    size_t length = given ? strspn(given, ID_CHARACTERS) : 0;
    if (length > 0 && length < sizeof exchange->id && given[length] == '\0')
        memcpy(exchange->id, given, length);
    else
        snprintf(exchange->id, sizeof exchange->id, "%016" PRIx64, exchange->service->next_id++);
}

static enum MHD_Result note_query(void *argument, enum MHD_ValueKind kind, const char *key,
                                  size_t key_size, const char *value, size_t value_size)
{
    (void)kind;
    vx_exchange *exchange = argument;
    if (strlen(key) != key_size || (value && strlen(value) != value_size))
        vx_refuse(exchange, MHD_HTTP_BAD_REQUEST, "the query holds %%00: remove it");
    else if (key_size || value)
        exchange->query[exchange->query_count++] = (vx_override){key, value ? value : ""};
    return MHD_YES;
}

static void read_query(vx_context *context, vx_exchange *exchange)
{
    struct MHD_Connection *connection = exchange->connection;
    int count = MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, NULL, NULL);
    if (count <= 0)
        return;
    exchange->query = vx_alloc(context, (size_t)count, sizeof *exchange->query);
    if (exchange->query)
        MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, note_query, exchange);
    else
        vx_reply_error(exchange, &context->error);
}

static bool is_instant(const vx_exchange *exchange)
{
    return exchange->route->traits & VX_ROUTE_INSTANT;
}

/* A resource without an ETag matches only "*". */
static void check_untagged_precondition(vx_exchange *exchange)
{
    const char *wanted = vx_exchange_header(exchange, "If-Match");
    if (wanted && strcmp(wanted, "*") != 0 && !(exchange->route->traits & VX_ROUTE_TAGGED))
        vx_refuse(exchange, MHD_HTTP_PRECONDITION_FAILED,
                  "this has no ETag, so If-Match cannot hold: remove that header");
}

/* The request is counted before `draining` is read, so a shutdown either waits for it or refuses
 * it. */
static void accept_work(vx_exchange *exchange)
{
    vx_service *service = exchange->service;
    service->accepted++;
    exchange->accepted = true;
    if (!service->draining)
        return;
    /* A proxy retries by status alone, and must not retry the 503 of a render that timed out. */
    const char *asked = vx_exchange_header(exchange, "Voxshot-Draining-Status");
    vx_refuse(exchange,
              asked && strcmp(asked, "425") == 0 ? MHD_HTTP_TOO_EARLY
                                                 : MHD_HTTP_SERVICE_UNAVAILABLE,
              "the service is shutting down: send this again, or to another replica");
}

static vx_exchange *begin(vx_service *service, struct MHD_Connection *connection,
                          const char *method, const char *path)
{
    vx_context context = {.budget = &service->overhead};
    vx_client *client =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    vx_exchange *exchange = client ? vx_exchange_new(&context, service) : NULL;
    if (!exchange)
        return NULL;
    exchange->connection = connection;
    exchange->client = vx_keep(client);
    exchange->socket = vx_client_socket(client);
    exchange->content_type = vx_exchange_header(exchange, "Content-Type");
    snprintf(exchange->method, sizeof exchange->method, "%s", method);
    snprintf(exchange->path, sizeof exchange->path, "%s", path);
    choose_id(exchange);
    vx_client_reset_deadline(client, 0);

    vx_route_find(exchange);
    vx_access_check(exchange);
    if (!exchange->status)
        check_untagged_precondition(exchange);
    if (!exchange->status)
        read_query(&context, exchange);
    vx_upload_begin(exchange);
    if (!exchange->status && !is_instant(exchange))
        accept_work(exchange);
    return exchange;
}

static enum MHD_Result send_reply(vx_exchange *exchange)
{
    if (!exchange->response)
        return MHD_NO;
    vx_reply_header(exchange, "X-Request-Id", exchange->id);
    vx_reply_header(exchange, "X-Content-Type-Options", "nosniff");
    vx_access_allow_origin(exchange);
    if (exchange->service->draining)
        vx_reply_header(exchange, "Connection", "close");
    vx_client_reset_deadline(exchange->client, exchange->sent);
    return MHD_queue_response(exchange->connection, exchange->status, exchange->response);
}

static vx_status run_handler(vx_context *context, void *argument)
{
    vx_exchange *exchange = argument;
    exchange->costs = (vx_costs){0};
    VX_TRY(vx_upload_decode(context, exchange));
    vx_status status = exchange->route->handle(context, exchange);
    if (status == VX_OK && !is_instant(exchange) && exchange->reply.size >= VX_LARGE_BYTES) {
        status = vx_pool_hold_output(context, exchange->service->pool, exchange->reply.capacity);
        exchange->held_output = status == VX_OK ? exchange->reply.capacity : 0;
    }
    if (status != VX_OK)
        vx_reply_discard(exchange);
    return status;
}

static void add_job_headers(const vx_context *context, vx_exchange *exchange)
{
    const vx_costs *costs = &exchange->costs;
    char text[160];
    snprintf(text, sizeof text, "queue;dur=%.3f, load;dur=%.3f, render;dur=%.3f, encode;dur=%.3f",
             exchange->job.waited * 1e3, costs->load * 1e3, costs->render * 1e3,
             costs->encode * 1e3);
    vx_reply_header(exchange, "Server-Timing", text);
    snprintf(text, sizeof text, "%" PRIu64, costs->chunks_rebuilt);
    vx_reply_header(exchange, "Voxshot-Chunks-Rebuilt", text);
    for (size_t i = 0; i < context->warnings.count; i++)
        vx_reply_header(exchange, "Voxshot-Warning", context->warnings.texts[i]);
}

static void finish_job(vx_context *context, void *argument, vx_status status)
{
    vx_exchange *exchange = argument;
    if (status == VX_OK)
        add_job_headers(context, exchange);
    else
        vx_upload_reply_error(exchange, &context->error);
    if (!exchange->stream.read)
        vx_exchange_free_body(exchange);
    vx_client_resume(exchange->client, VX_FOR_JOB);
}

/* Returns true if the connection is now suspended until a worker has made the reply. */
static bool start_handler(vx_exchange *exchange)
{
    vx_service *service = exchange->service;
    if (is_instant(exchange)) {
        vx_context context = {.budget = &service->overhead};
        if (run_handler(&context, exchange) != VX_OK)
            vx_reply_error(exchange, &context.error);
        return false;
    }
    exchange->job = (vx_job){.run = run_handler,
                             .finish = finish_job,
                             .argument = exchange,
                             .timeout = service->settings->timeout,
                             .client = &exchange->socket};
    if (vx_pool_submit(service->pool, &exchange->job))
        return vx_client_suspend(exchange->client, VX_FOR_JOB);
    vx_exchange_free_body(exchange);
    vx_refuse(
        exchange, MHD_HTTP_TOO_MANY_REQUESTS,
        "all workers are busy and %zu requests wait: try again, or raise --queue or --workers",
        service->settings->queue);
    return false;
}

static enum MHD_Result receive(vx_exchange *exchange, const char *piece, size_t *piece_size)
{
    vx_upload_result outcome =
        vx_upload_receive(exchange, (vx_bytes){(const uint8_t *)piece, *piece_size});
    if (outcome == VX_UPLOAD_WAIT) {
        vx_client_suspend(exchange->client, VX_FOR_MEMORY);
        return MHD_YES;
    }
    vx_client_extend_deadline(exchange->client, *piece_size);
    *piece_size = 0;
    return outcome == VX_UPLOAD_CONSUMED ? MHD_YES : MHD_NO;
}

enum MHD_Result vx_on_request(void *service, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *piece,
                              size_t *piece_size, void **state)
{
    (void)version;
    vx_exchange *exchange = *state;
    if (!exchange) {
        *state = exchange = begin(service, connection, method, path);
        if (!exchange)
            return MHD_NO;
        /* Replying now saves the client a useless upload, but ends the connection. */
        if (!exchange->status || !(exchange->declared || exchange->chunked))
            return MHD_YES;
        vx_client_linger(exchange->client);
    } else if (*piece_size) {
        return receive(exchange, piece, piece_size);
    } else if (!exchange->status && start_handler(exchange)) {
        return MHD_YES;
    }
    return send_reply(exchange);
}

void vx_on_completion(void *service, struct MHD_Connection *connection, void **state,
                      enum MHD_RequestTerminationCode reason)
{
    (void)connection, (void)reason;
    vx_service *self = service;
    vx_exchange *exchange = *state;
    if (!exchange)
        return;
    if (!exchange->status || exchange->job.cancelled)
        exchange->status = CLIENT_LEFT;
    vx_metrics_record(self->metrics, exchange, vx_log_exchange(exchange));

    vx_reply_discard(exchange);
    vx_client_reset_deadline(exchange->client, 0);
    self->accepted -= exchange->accepted;
    vx_drop(exchange);
    *state = NULL;
}
