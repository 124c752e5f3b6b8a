/* The service's access log, which has one line of JSON on standard error for each request. */
#ifndef VX_HTTP_LOG_H
#define VX_HTTP_LOG_H

#include "server/http/exchange.h"

/* Returns false if the line was dropped, because writing it would have blocked. */
bool vx_log_exchange(const vx_exchange *exchange);

#endif
