/* The service's log: a line of JSON on standard error for each request. */
#ifndef VX_HTTP_LOG_H
#define VX_HTTP_LOG_H

#include "server/http/exchange.h"

/* False if the line was dropped, because writing it would have had to wait. */
bool vx_log_exchange(const vx_exchange *exchange);

#endif
