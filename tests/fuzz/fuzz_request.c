/* libFuzzer targets for what a client sends to POST /v1/render, chosen by FUZZ_TARGET. The request
 * is read and, within small limits, drawn.
 *   document   the input is the body
 *   query      the input is key=value&key=value, over a small scene
 *   form       the input follows the headers of a form's part "request" */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/http/routes.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_KEYS = 16 };

static const vx_settings settings = {.data = "/nonexistent",
                                     .max_body = FUZZ_MAX_UNPACKED,
                                     .max_json = FUZZ_MAX_UNPACKED,
                                     .max_pixels = 64 * 64};
static const char *target = "document";

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    if (*count == 2 && strcmp((*arguments)[1], "--targets") == 0) {
        puts("document\nquery\nform");
        exit(EXIT_SUCCESS);
    }
    if (getenv("FUZZ_TARGET"))
        target = getenv("FUZZ_TARGET");
    return 0;
}

static void add_query(vx_exchange *exchange, char *text)
{
    for (char *value; exchange->query_count < MOST_KEYS && (value = strsep(&text, "&"));) {
        const char *key = strsep(&value, "=");
        exchange->query[exchange->query_count++] = (vx_override){key, value ? value : ""};
    }
}

static void fill(vx_context *context, vx_exchange *exchange, vx_bytes input, char *text)
{
    vx_buffer *body = &exchange->body;
    exchange->query = vx_alloc(context, MOST_KEYS, sizeof *exchange->query);
    exchange->query[exchange->query_count++] = (vx_override){"width", "32"};
    exchange->query[exchange->query_count++] = (vx_override){"height", "24"};
    if (strcmp(target, "query") == 0) {
        vx_buffer_printf(context, body,
                         "{\"scene\": {\"edits\": [{\"op\": \"set\", \"at\": [0, 0, 0], "
                         "\"material\": 1}]}}");
        add_query(exchange, text);
    } else if (strcmp(target, "form") == 0) {
        exchange->content_type = "multipart/form-data; boundary=b";
        vx_buffer_printf(context, body,
                         "--b\r\nContent-Disposition: form-data; name=request\r\n\r\n");
        vx_buffer_append(context, body, input.data, input.size);
        vx_buffer_printf(context, body, "\r\n--b--");
    } else {
        vx_buffer_append(context, body, input.data, input.size);
    }
}

static vx_status render(vx_context *context, vx_bytes input)
{
    vx_service service = {.settings = &settings,
                          .store = vx_store_new(context, &settings),
                          .recent = vx_cache_new(context, 1)};
    context->worker = vx_worker_new(context, vx_isa_choose(VX_ISAS - 1));
    vx_exchange *exchange = vx_exchange_new(context, &service);
    char *text = vx_copy_text(context, (const char *)input.data, input.size);
    fill(context, exchange, input, text);

    vx_status status = vx_handle_render(context, exchange);
    require(status != VX_OK || exchange->status == 200, "success gives a reply");

    vx_reply_discard(exchange);
    vx_drop(exchange);
    vx_free(text);
    vx_worker_free(context->worker);
    vx_drop(service.recent);
    vx_store_free(service.store);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_within_limits(render, (vx_bytes){data, size});
}
