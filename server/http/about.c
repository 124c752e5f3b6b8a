/* The routes about the service itself: liveness, readiness and the API's description. */
#include <microhttpd.h>

#include "server/base/embed.h"
#include "server/http/routes.h"

VX_EMBED(openapi_file, "api/openapi.yaml")
VX_EMBED(schema_file, "api/request.schema.json")

vx_status vx_handle_health(vx_context *context, vx_exchange *exchange)
{
    static const uint8_t well[] = "{\"status\":\"ok\"}\n";
    return vx_reply_constant(context, exchange, "application/json",
                             (vx_bytes){well, sizeof well - 1});
}

vx_status vx_handle_readiness(vx_context *context, vx_exchange *exchange)
{
    if (!exchange->service->draining)
        return vx_handle_health(context, exchange);
    vx_refuse(exchange, MHD_HTTP_SERVICE_UNAVAILABLE, "the service is shutting down");
    return VX_OK;
}

vx_status vx_handle_openapi(vx_context *context, vx_exchange *exchange)
{
    return vx_reply_constant(context, exchange, "application/yaml", openapi_file());
}

vx_status vx_handle_schema(vx_context *context, vx_exchange *exchange)
{
    return vx_reply_constant(context, exchange, "application/schema+json", schema_file());
}
