/* Who may call: the token, and the origins of browsers. */
#ifndef VX_HTTP_ACCESS_H
#define VX_HTTP_ACCESS_H

#include "server/http/exchange.h"

/* Refuses with 401 where the path needs the token and the request lacks it. */
void vx_access_check(vx_exchange *exchange);

/* Adds the CORS headers to the reply, if --cors asks for them. */
void vx_access_allow_origin(vx_exchange *exchange);

#endif
