/* What the service counts for Prometheus. Only the polling thread touches it. */
#ifndef VX_HTTP_METRICS_H
#define VX_HTTP_METRICS_H

#include "server/http/exchange.h"

typedef struct vx_metrics vx_metrics;

/* Free it with vx_free. NULL is VX_NO_MEMORY. */
vx_metrics *vx_metrics_new(vx_context *context);

/* Once an exchange has ended. */
void vx_metrics_record(vx_metrics *metrics, const vx_exchange *exchange, bool logged);

#endif
