/* Opens TCP sockets for an address in the form of --listen: HOST:PORT, [IPV6]:PORT, :PORT for every
 * interface, or PORT for loopback. The caller closes them. */
#ifndef VX_HTTP_ADDRESS_H
#define VX_HTTP_ADDRESS_H

#include <sys/socket.h>

#include "render/base/context.h"

typedef struct vx_address_text {
    char text[80];
} vx_address_text;

vx_status vx_listen(vx_context *context, const char *address, int *listener);

/* Connecting, sending and receiving each give up after `seconds`. */
vx_status vx_connect(vx_context *context, const char *address, int seconds, int *connection);

/* Formats an address as a numeric HOST:PORT. */
vx_address_text vx_address_print(const struct sockaddr *address);

bool vx_address_is_loopback(const struct sockaddr *address);

#endif
