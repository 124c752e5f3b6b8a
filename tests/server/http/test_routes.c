/* Runs whole HTTP requests without a socket, and makes each allocation fail in turn. */
#include <stdio.h>

#include "server/http/routes.h"
#include "tests/support/fixture.h"

#define EDITS "\"edits\": [{\"op\": \"box\", \"from\": [0,0,0], \"to\": [17,1,2], \"material\": 6}]"
#define SCENE \
    "\"scene\": {\"world\": {\"generate\": {\"type\": \"menger\", \"size\": [3,3,3]}}, " EDITS "}"
#define SIZE "\"width\": 16, \"height\": 12"

typedef struct call {
    const char *method, *path, *content_type, *body;
} call;

static const call storing = {"POST", "/v1/worlds", NULL, "{" SCENE "}"};
static const call calls[] = {
    {"POST", "/v1/render", "multipart/form-data; boundary=b",
     "--b\r\nContent-Disposition: form-data; name=request\r\n\r\n"
     "{" SCENE ", \"output\": {" SIZE ", \"files\": [\"color.png\", \"depth.npy\"]}}\r\n--b--"},
    {"POST", "/v1/compare", "multipart/form-data; boundary=b",
     "--b\r\nContent-Disposition: form-data; name=color\r\n\r\nwithout a depth\r\n"
     "--b\r\nContent-Disposition: form-data; name=request\r\n\r\n"
     "{" SCENE ", \"output\": {" SIZE "}}\r\n--b--"},
    {"POST", "/v1/probe", NULL, "{" SCENE ", \"output\": {" SIZE "}, \"pixels\": [[8, 6]]}"},
    {"POST", "/v1/worlds/ID/edits", NULL, "{" EDITS "}"},
    {"GET", "/v1/worlds/ID/render", NULL, "{\"output\": {" SIZE "}}"},
    {"GET", "/v1/worlds/ID/voxels", NULL, ""},
    {"GET", "/v1/worlds/ID/tiles/top", NULL, ""},
    {"GET", "/v1/worlds/ID/tiles/top/0/0/0.png", NULL, ""},
    {"POST", "/v1/worlds", NULL, "{" SCENE "}"},
    {"GET", "/v1/worlds/ID", NULL, ""},
    {"GET", "/v1/worlds", NULL, ""},
};

static vx_settings settings = {.max_json = 1 << 20, .max_data = 1 << 20, .max_pixels = 1 << 20};
static vx_stored stored;
static vx_digest first_answer;

static vx_status handle(vx_exchange *exchange, const call *asked)
{
    const char *id = strstr(asked->path, "ID");
    snprintf(exchange->method, sizeof exchange->method, "%s", asked->method);
    snprintf(exchange->path, sizeof exchange->path, "%.*s%s%s", id ? (int)(id - asked->path) : 99,
             asked->path, id ? stored.id.hex : "", id ? id + 2 : "");
    vx_route_find(exchange);
    exchange->content_type = asked->content_type;
    VX_TRY(vx_buffer_printf(context, &exchange->body, "%s", asked->body));
    VX_TRY(exchange->route->handle(context, exchange));

    vx_digest answer = vx_digest_of(vx_buffer_bytes(&exchange->reply));
    if (!first_answer.hex[0])
        first_answer = answer;
    ck_assert_str_eq(answer.hex, first_answer.hex);
    return vx_store_list(context, exchange->service->store, "", &stored, &(size_t){!stored.bytes});
}

static vx_status serve_once(void *asked)
{
    vx_service service = {.settings = &settings,
                          .store = vx_store_new(context, &settings),
                          .recent = vx_cache_new(context, 1)};
    context->worker = vx_worker_new(context, VX_ISA_BASELINE);
    vx_exchange *exchange = vx_exchange_new(context, &service);
    vx_status status = VX_NO_MEMORY;
    if (service.store && service.recent && context->worker && exchange) {
        status = handle(exchange, asked);
        vx_reply_discard(exchange);
    }
    vx_drop(exchange);
    if (context->worker)
        vx_worker_free(context->worker);
    vx_drop(service.recent);
    vx_store_free(service.store);
    return status;
}

START_TEST(a_request_gives_the_right_answer_or_a_clean_error)
{
    char data[32];
    snprintf(data, sizeof data, "/proc/self/fd/%d", folder_of(&(named_fixture){0}));
    settings.data = data;
    assert_ok(serve_once((void *)&storing));
    first_answer = (vx_digest){0};
    assert_ok(serve_once((void *)&calls[_i]));
    fail_each_allocation(serve_once, (void *)&calls[_i]);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, a_request_gives_the_right_answer_or_a_clean_error, 0, VX_COUNT(calls));
}
