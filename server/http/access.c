#include "server/http/access.h"

#include <microhttpd.h>
#include <nettle/memops.h>
#include <string.h>

static vx_digest digest_of_text(const char *text)
{
    return vx_digest_of(vx_text_bytes(text));
}

/* By digests, so that the time taken tells neither the token's bytes nor its length. */
static bool carries_token(const char *authorization, const char *token)
{
    static const char scheme[] = "Bearer ";
    if (!authorization || strncasecmp(authorization, scheme, strlen(scheme)) != 0)
        return false;
    const char *given = authorization + strlen(scheme);
    vx_digest theirs = digest_of_text(given + strspn(given, " ")), ours = digest_of_text(token);
    return memeql_sec(theirs.hex, ours.hex, sizeof ours.hex);
}

void vx_access_check(vx_exchange *exchange)
{
    static const char guarded[] = "/v1/";
    const char *token = exchange->service->settings->token;
    /* A browser's preflight cannot carry the token, and learns only what the API file tells. */
    if (!token || strncmp(exchange->path, guarded, strlen(guarded)) != 0 ||
        strcmp(exchange->method, "OPTIONS") == 0 ||
        carries_token(vx_exchange_header(exchange, "Authorization"), token))
        return;
    vx_refuse(exchange, MHD_HTTP_UNAUTHORIZED,
              "send the service's --token in the header \"Authorization: Bearer TOKEN\"");
    vx_reply_header(exchange, "WWW-Authenticate", "Bearer");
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
                        "Authorization, Content-Type, If-None-Match, X-Request-Id");
        vx_reply_header(exchange, "Access-Control-Max-Age", "3600");
    } else {
        vx_reply_header(exchange, "Access-Control-Expose-Headers", "*");
        vx_reply_header(exchange, "Timing-Allow-Origin", origin);
    }
}
