/* Starts and stops the HTTP service behind `voxshot serve`. libmicrohttpd's polling thread does all
 * network I/O, and leaves anything slow to the worker pool. */
#ifndef VX_HTTP_DAEMON_H
#define VX_HTTP_DAEMON_H

#include "server/http/service.h"

/* Starts listening. The service borrows the settings and the context's budget. */
vx_status vx_service_start(vx_context *context, const vx_settings *settings, vx_service **service);

/* Disconnects slow clients and resumes waiting ones. Returns the seconds until it should be called
 * again. */
double vx_service_maintain(vx_service *service);

/* Starts a shutdown: readiness fails and new work is refused. Returns true once all accepted work
 * has been answered. */
bool vx_service_drain(vx_service *service);

/* Frees the service. Call it only once vx_service_drain has returned true. */
void vx_service_stop(vx_service *service);

#endif
