#include "server/http/routes.h"

#include <assert.h>
#include <microhttpd.h>
#include <stdio.h>
#include <string.h>

#include "server/base/nearest.h"

const vx_route vx_routes[] = {
    {"POST", "/v1/render", vx_handle_render, 0},
    {"POST", "/v1/probe", vx_handle_probe, 0},
    {"POST", "/v1/batch", vx_handle_batch, 0},
    {"POST", "/v1/compare", vx_handle_compare, 0},
    {"POST", "/v1/worlds", vx_handle_store_world, 0},
    {"GET", "/v1/worlds", vx_handle_list_worlds, VX_ROUTE_ADMIN},
    {"GET", "/v1/worlds/{id}", vx_handle_describe_world, 0},
    {"DELETE", "/v1/worlds/{id}", vx_handle_remove_world, VX_ROUTE_ADMIN},
    {"POST", "/v1/worlds/{id}/edits", vx_handle_edit_world, 0},
    {"GET", "/v1/worlds/{id}/voxels", vx_handle_voxels, 0},
    {"GET", "/v1/worlds/{id}/render", vx_handle_render_stored, VX_ROUTE_TAGGED},
    {"GET", "/v1/worlds/{id}/tiles/{view}", vx_handle_pyramid, VX_ROUTE_TAGGED},
    {"GET", "/v1/worlds/{id}/tiles/{view}/{z}/{x}/{y}.png", vx_handle_tile, VX_ROUTE_TAGGED},
    {"GET", "/v1/worlds/{id}/tiles/{view}/{z}/{x}/{y}.jpg", vx_handle_tile, VX_ROUTE_TAGGED},
    {"GET", "/v1/worlds/{id}/tiles/{view}/{z}/{x}/{y}.webp", vx_handle_tile, VX_ROUTE_TAGGED},
    {"GET", "/healthz", vx_handle_health, VX_ROUTE_INSTANT | VX_ROUTE_HEALTH},
    {"GET", "/readyz", vx_handle_readiness, VX_ROUTE_INSTANT | VX_ROUTE_HEALTH},
    {"GET", "/metrics", vx_handle_metrics, VX_ROUTE_INSTANT},
    {"GET", "/openapi.yaml", vx_handle_openapi, VX_ROUTE_INSTANT},
    {"GET", "/request.schema.json", vx_handle_schema, VX_ROUTE_INSTANT},
    {"GET", "/", vx_handle_playground, VX_ROUTE_INSTANT},
    {"GET", "/playground/{file}", vx_handle_playground_file, VX_ROUTE_INSTANT},
    {0},
};

/* A {name} matches the rest of its segment, apart from any suffix that follows it in the
 * pattern. */
static bool match(vx_exchange *exchange, const char *pattern)
{
    const char *path = exchange->path;
    size_t count = 0;
    while (*pattern) {
        if (*pattern != '{') {
            if (*pattern++ != *path++)
                return false;
            continue;
        }
        pattern = strchr(pattern, '}') + 1;
        size_t segment = strcspn(path, "/"), suffix = strcspn(pattern, "/");
        if (segment <= suffix)
            return false;
        char *text = exchange->parameter_texts + (path - exchange->path);
        memcpy(text, path, segment - suffix);
        text[segment - suffix] = '\0';
        assert(count < VX_MAX_PATH_PARAMETERS);
        exchange->parameters[count++] = text;
        path += segment - suffix;
    }
    return *path == '\0';
}

static void refuse_path(vx_exchange *exchange)
{
    vx_nearest nearest = {.typed = exchange->path};
    for (const vx_route *route = vx_routes; route->path; route++)
        vx_nearest_offer(&nearest, route->path);
    if (nearest.best)
        vx_refuse(exchange, MHD_HTTP_NOT_FOUND, "there is no route %s: did you mean %s?",
                  exchange->path, nearest.best);
    else
        vx_refuse(exchange, MHD_HTTP_NOT_FOUND, "there is no route %s: /openapi.yaml lists them",
                  exchange->path);
}

void vx_route_find(vx_exchange *exchange)
{
    const char *method = strcmp(exchange->method, "HEAD") == 0 ? "GET" : exchange->method;
    char allowed[64] = "";
    size_t length = 0;
    for (const vx_route *route = vx_routes; route->path; route++) {
        if (!match(exchange, route->path))
            continue;
        if (strcmp(route->method, method) == 0) {
            exchange->route = route;
            return;
        }
        length += (size_t)snprintf(allowed + length, sizeof allowed - length, "%s%s%s",
                                   length ? ", " : "", route->method,
                                   strcmp(route->method, "GET") == 0 ? ", HEAD" : "");
    }
    if (length == 0) {
        refuse_path(exchange);
        return;
    }
    if (strcmp(method, "OPTIONS") == 0)
        vx_reply_empty(exchange, MHD_HTTP_NO_CONTENT);
    else
        vx_refuse(exchange, MHD_HTTP_METHOD_NOT_ALLOWED, "%s takes %s, not %s", exchange->path,
                  allowed, exchange->method);
    vx_reply_header(exchange, "Allow", allowed);
}
