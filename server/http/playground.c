/* Serves the playground: the files in web/, and the requests in scenes/ as its examples. */
#include <microhttpd.h>
#include <string.h>

#include "server/base/embed.h"
#include "server/http/routes.h"

/* server/embedded.mk defines the real lists. These are for tools that compile this file alone. */
#ifndef VX_WEB_FILES
#define VX_WEB_FILES(X) X(page, "server/http/web/index.html")
#define VX_EXAMPLE_FILES(X) X(valley, "scenes/valley.json")
#endif

VX_WEB_FILES(VX_EMBED)
VX_EXAMPLE_FILES(VX_EMBED)

typedef struct embedded {
    const char *path;
    vx_bytes (*content)(void);
} embedded;

#define ROW(name, path) {path, name},
static const embedded web_files[] = {VX_WEB_FILES(ROW)};
static const embedded examples[] = {VX_EXAMPLE_FILES(ROW)};

/* The page holds the token, so it may connect to this service and to nothing else. */
static const char POLICY[] = "default-src 'self'; img-src 'self' data:; base-uri 'none'";

static const char *name_of(const embedded *file)
{
    return basename(file->path);
}

static const char *media_type_of(const embedded *file)
{
    const char *extension = strrchr(file->path, '.');
    if (strcmp(extension, ".js") == 0)
        return "text/javascript; charset=utf-8";
    if (strcmp(extension, ".css") == 0)
        return "text/css; charset=utf-8";
    return strcmp(extension, ".svg") == 0 ? "image/svg+xml" : "text/html; charset=utf-8";
}

static vx_status reply_with_file(vx_context *context, vx_exchange *exchange, const char *name)
{
    for (const embedded *file = web_files; file < web_files + VX_COUNT(web_files); file++) {
        if (strcmp(name_of(file), name) != 0)
            continue;
        VX_TRY(vx_reply_constant(context, exchange, media_type_of(file), file->content()));
        vx_reply_header(exchange, "Content-Security-Policy", POLICY);
        vx_reply_header(exchange, "Cache-Control", "no-cache");
        return VX_OK;
    }
    return vx_fail(context, VX_NOT_FOUND, "the playground has no file %s: it starts at /", name);
}

/* Writes one JSON object that maps each example's file name to its request. */
static vx_status print_examples(vx_context *context, vx_buffer *out)
{
    for (const embedded *file = examples; file < examples + VX_COUNT(examples); file++)
        VX_TRY(vx_buffer_printf(context, out, "%c\"%s\": %s", file == examples ? '{' : ',',
                                name_of(file), (const char *)file->content().data));
    return vx_buffer_printf(context, out, "}\n");
}

vx_status vx_handle_playground(vx_context *context, vx_exchange *exchange)
{
    return reply_with_file(context, exchange, "index.html");
}

vx_status vx_handle_playground_file(vx_context *context, vx_exchange *exchange)
{
    if (strcmp(exchange->parameters[0], "examples.json") != 0)
        return reply_with_file(context, exchange, exchange->parameters[0]);
    vx_buffer list = {0};
    vx_status status = print_examples(context, &list);
    if (status == VX_OK)
        status = vx_reply(context, exchange, MHD_HTTP_OK, "application/json", &list);
    vx_buffer_free(&list);
    return status;
}
