/* Tracks the service's open connections. It suspends and resumes them while they wait, disconnects
 * those that are too slow, and bounds their number. These functions run on the polling thread
 * unless they say otherwise. */
#ifndef VX_HTTP_CLIENTS_H
#define VX_HTTP_CLIENTS_H

#include <microhttpd.h>

#include "server/http/address.h"

/* A client may be silent for this long, and must otherwise keep up this rate. */
enum { VX_IDLE_TIMEOUT_SECONDS = 30, VX_SLOWEST_BYTES_A_SECOND = 16 << 10 };

typedef struct vx_clients vx_clients;
typedef struct vx_client vx_client; /* reference-counted; the list holds one reference */

/* What a suspended connection is waiting for. */
typedef enum vx_wait_reason {
    VX_NOT_WAITING,
    VX_FOR_JOB,
    VX_FOR_STREAM,
    VX_FOR_MEMORY,
    VX_WAIT_REASONS
} vx_wait_reason;

/* Beyond `limit` connections, each new one disconnects the one that has been idle longest. */
vx_clients *vx_clients_new(vx_context *context, size_t limit);
void vx_clients_free(vx_clients *clients);
size_t vx_clients_count(vx_clients *clients);

/* Disconnects clients that are more than `idle_timeout` seconds late, and resumes those that wait
 * for memory. Returns true if it should be called again soon. Call it from the main thread. */
bool vx_clients_maintain(vx_clients *clients, double idle_timeout);

vx_client *vx_client_add(vx_context *context, vx_clients *clients,
                         struct MHD_Connection *connection);
void vx_client_remove(vx_client *client);

int vx_client_socket(const vx_client *client);
const char *vx_client_address(const vx_client *client);

/* Restarts the client's idle timer, and allows extra time for transferring `bytes`. */
void vx_client_reset_deadline(vx_client *client, size_t bytes);
/* Credits the client with the time for `bytes` that it has sent. It cannot build up credit for
 * later. */
void vx_client_extend_deadline(vx_client *client, size_t bytes);

/* Makes the service read and drop the client's input for a while after it closes the connection.
 * Closing with unread input would reset the connection, and the client would lose the reply. */
void vx_client_linger(vx_client *client);

/* Suspends the connection. Call it only from libmicrohttpd's handler or content reader. Returns
 * false, without suspending, if vx_client_resume was already called for that reason. */
bool vx_client_suspend(vx_client *client, vx_wait_reason reason);
/* Any thread may call this, even after the client has left. */
void vx_client_resume(vx_client *client, vx_wait_reason reason);

#endif
