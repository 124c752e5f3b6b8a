#include "server/http/access.h"

#include <arpa/inet.h>
#include <microhttpd.h>
#include <nettle/memops.h>
#include <stdlib.h>
#include <string.h>

#include "server/http/routes.h"

static vx_digest digest_of_text(const char *text)
{
    return vx_digest_of(vx_text_bytes(text));
}

/* It compares digests, so that the time it takes reveals neither the token's bytes nor its
 * length. */
static bool carries_token(const char *authorization, const char *token)
{
    static const char scheme[] = "Bearer ";
    if (!authorization || strncasecmp(authorization, scheme, strlen(scheme)) != 0)
        return false;
    const char *given = authorization + strlen(scheme);
    vx_digest theirs = digest_of_text(given + strspn(given, " ")), ours = digest_of_text(token);
    return memeql_sec(theirs.hex, ours.hex, sizeof ours.hex);
}

typedef struct authority {
    char name[256]; /* without an IPv6 address's brackets; empty if it is too long */
    long port;      /* 0 if none is given */
} authority;

/* Reads NAME or NAME:PORT, up to a comma or a space. */
static authority read_authority(const char *text)
{
    authority read = {0};
    bool bracketed = text[0] == '[';
    text += bracketed;
    size_t length = strcspn(text, bracketed ? "]" : ":, ");
    if (length < sizeof read.name)
        memcpy(read.name, text, length);
    const char *rest = text + length + (text[length] == ']');
    if (*rest == ':')
        read.port = strtol(rest + 1, NULL, 10);
    return read;
}

/* Compares the end of a host's name, in any case and with or without the root's final dot. */
static bool ends_with(const char *name, const char *ending, bool whole)
{
    size_t length = strlen(name), size = strlen(ending);
    length -= length && name[length - 1] == '.';
    size -= size && ending[size - 1] == '.';
    return size && (whole ? length == size : length > size) &&
           strncasecmp(name + length - size, ending, size) == 0;
}

/* An outside site can point a name of its own at this service (DNS rebinding), and its pages then
 * count as the service's own. It cannot do that with an address, or a name outside the public DNS.
 */
static bool is_private_name(const char *name)
{
    static const char *const endings[] = {".localhost", ".local",     ".localdomain",
                                          ".internal",  ".home.arpa", ".svc"};
    for (size_t i = 0; i < VX_COUNT(endings); i++)
        if (ends_with(name, endings[i], false))
            return true;
    struct in6_addr address;
    return (name[0] && !strchr(name, '.')) || ends_with(name, "localhost", true) ||
           inet_pton(AF_INET, name, &address) == 1 || inet_pton(AF_INET6, name, &address) == 1;
}

static bool is_listed(const char *name, const char *list)
{
    for (; *(list += strspn(list, ", ")); list += strcspn(list, ", "))
        if (ends_with(name, read_authority(list).name, true))
            return true;
    return false;
}

static bool is_allowed_host(const vx_settings *settings, const char *host)
{
    const authority given = read_authority(host);
    for (size_t i = 0; i < settings->hosts.count; i++)
        if (is_listed(given.name, settings->hosts.lists[i]))
            return true;
    return is_private_name(given.name) || is_listed(given.name, settings->listen);
}

static bool is_allowed_origin(const vx_settings *settings, const char *origin, const char *host)
{
    if (settings->cors &&
        (strcmp(settings->cors, "*") == 0 || strcasecmp(settings->cors, origin) == 0))
        return true;
    const char *separator = strstr(origin, "://");
    if (!separator || !host)
        return false;
    const authority theirs = read_authority(separator + strlen("://")), ours = read_authority(host);
    long usual_port = strncasecmp(origin, "https:", strlen("https:")) == 0 ? 443 : 80;
    return ends_with(theirs.name, ours.name, true) &&
           (theirs.port ? theirs.port : usual_port) == (ours.port ? ours.port : usual_port);
}

static void check_token(vx_exchange *exchange, const char *token)
{
    static const char guarded[] = "/v1/";
    /* A browser's preflight cannot carry the token, and learns only what the API file tells. */
    if (strncmp(exchange->path, guarded, strlen(guarded)) != 0 ||
        strcmp(exchange->method, "OPTIONS") == 0 ||
        carries_token(vx_exchange_header(exchange, "Authorization"), token))
        return;
    vx_refuse(exchange, MHD_HTTP_UNAUTHORIZED,
              "send the service's --token in the header \"Authorization: Bearer TOKEN\"");
    vx_reply_header(exchange, "WWW-Authenticate", "Bearer");
}

void vx_access_check(vx_exchange *exchange)
{
    const vx_settings *settings = exchange->service->settings;
    unsigned traits = exchange->route ? exchange->route->traits : 0;
    const char *host = vx_exchange_header(exchange, "Host");
    const char *origin = vx_exchange_header(exchange, "Origin");
    if (traits & VX_ROUTE_HEALTH)
        return;
    if (!settings->token && host && !is_allowed_host(settings, host))
        vx_refuse(exchange, MHD_HTTP_FORBIDDEN,
                  "the service does not answer under the name %s: start it with --host and that "
                  "name, or with --token",
                  read_authority(host).name);
    else if (origin && !is_allowed_origin(settings, origin, host))
        vx_refuse(exchange, MHD_HTTP_FORBIDDEN,
                  "pages of %.200s may not call the service: start it with --cors and that origin, "
                  "or have your proxy pass on the Host header",
                  origin);
    else if (settings->token)
        check_token(exchange, settings->token);
    else if ((traits & VX_ROUTE_ADMIN) && !exchange->service->on_loopback && !settings->open)
        vx_refuse(exchange, MHD_HTTP_FORBIDDEN,
                  "the service listens beyond loopback, so listing and deleting worlds needs it to "
                  "be started with --token, or with --open to let anyone do that");
}

void vx_access_allow_origin(vx_exchange *exchange)
{
    const char *origin = exchange->service->settings->cors;
    if (!origin)
        return;
    vx_reply_header(exchange, "Access-Control-Allow-Origin", origin);
    if (strcmp(exchange->method, "OPTIONS") == 0) {
        vx_reply_header(exchange, "Access-Control-Allow-Methods", "GET, HEAD, POST, DELETE");
        vx_reply_header(exchange, "Access-Control-Allow-Headers",
                        "Authorization, Content-Encoding, Content-Type, If-Match, "
                        "If-None-Match, X-Request-Id");
        vx_reply_header(exchange, "Access-Control-Max-Age", "3600");
    } else {
        vx_reply_header(exchange, "Access-Control-Expose-Headers", "*");
        vx_reply_header(exchange, "Timing-Allow-Origin", origin);
    }
}
