/* The open connections: who sleeps, who is too slow, and who gives way when there are too many.
 * The polling thread calls these, except where another is named. */
#ifndef VX_HTTP_CLIENTS_H
#define VX_HTTP_CLIENTS_H

#include <microhttpd.h>

#include "server/http/address.h"

/* A client may be silent for this long, and must otherwise keep up this rate. */
enum { VX_PATIENCE_SECONDS = 30, VX_SLOWEST_BYTES_A_SECOND = 16 << 10 };

typedef struct vx_clients vx_clients;
typedef struct vx_client vx_client; /* counted; the list holds a reference while it is connected */

/* What a sleeping connection waits for. */
typedef enum vx_sleep {
    VX_AWAKE,
    VX_FOR_JOB,
    VX_FOR_STREAM,
    VX_FOR_MEMORY,
    VX_SLEEP_REASONS
} vx_sleep;

/* Past `limit` connections, a new one displaces the one that has been silent longest. */
vx_clients *vx_clients_new(vx_context *context, size_t limit);
void vx_clients_free(vx_clients *clients);
size_t vx_clients_count(vx_clients *clients);

/* Cuts off those who are more than `patience` seconds late, and lets those who wait for memory try
 * again. True if it has reason to be called again soon. Not on the polling thread. */
bool vx_clients_tend(vx_clients *clients, double patience);

vx_client *vx_client_join(vx_context *context, vx_clients *clients,
                          struct MHD_Connection *connection);
void vx_client_leave(vx_client *client);

int vx_client_socket(const vx_client *client);
const char *vx_client_address(const vx_client *client);

/* Starts the client's clock afresh, with time for moving `bytes`. */
void vx_client_expect(vx_client *client, size_t bytes);
/* Gives it the time that moving `bytes` has earned; it cannot save any up. */
void vx_client_moved(vx_client *client, size_t bytes);

/* Closing on unread input would reset the connection and lose the reply. This has what the client
 * still sends read and thrown away for a while. */
void vx_client_linger(vx_client *client);

/* Only from within the library's handler or content reader. False, and it stays awake, if a wake
 * for that reason has come since the last sleep. */
bool vx_client_sleep(vx_client *client, vx_sleep reason);
/* Any thread may call it, after the client has left too. */
void vx_client_wake(vx_client *client, vx_sleep reason);

#endif
