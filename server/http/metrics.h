/* The counters and histograms that GET /metrics reports to Prometheus. Only the polling thread uses
 * them, so they have no lock. */
#ifndef VX_HTTP_METRICS_H
#define VX_HTTP_METRICS_H

#include "server/http/exchange.h"

typedef struct vx_metrics vx_metrics;

/* Returns NULL if memory is short. Free the result with vx_free. */
vx_metrics *vx_metrics_new(vx_context *context);

/* Counts an exchange that has ended. `logged` is false if its log line was dropped. */
void vx_metrics_record(vx_metrics *metrics, const vx_exchange *exchange, bool logged);

#endif
