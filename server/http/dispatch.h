/* libmicrohttpd's callbacks, which take a request from its headers to its line in the log: routing,
 * access control, receiving the body, running the handler on the pool, and sending the reply.
 * `service` is the vx_service. */
#ifndef VX_HTTP_DISPATCH_H
#define VX_HTTP_DISPATCH_H

#include <microhttpd.h>

void vx_on_connection(void *service, struct MHD_Connection *connection, void **client,
                      enum MHD_ConnectionNotificationCode event);

/* libmicrohttpd calls this for the headers, for each piece of the body, at its end, and again after
 * a job. */
enum MHD_Result vx_on_request(void *service, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *piece,
                              size_t *piece_size, void **state);

void vx_on_completion(void *service, struct MHD_Connection *connection, void **state,
                      enum MHD_RequestTerminationCode reason);

#endif
