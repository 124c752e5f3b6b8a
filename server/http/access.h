/* Access control for the service: the Host and Origin headers, the token, --open and CORS. It runs
 * on a request's headers, before any body is read. */
#ifndef VX_HTTP_ACCESS_H
#define VX_HTTP_ACCESS_H

#include "server/http/exchange.h"

/* Replies with 401 or 403 if the request is not allowed. Call it after vx_route_find. */
void vx_access_check(vx_exchange *exchange);

/* Adds the CORS headers to the reply, if --cors asks for them. */
void vx_access_allow_origin(vx_exchange *exchange);

#endif
