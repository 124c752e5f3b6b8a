#include "server/http/address.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "server/base/path.h"

static vx_status resolve(vx_context *context, const char *address, struct addrinfo **found)
{
    char host[256] = "127.0.0.1";
    const char *colon = strrchr(address, ':'), *port = colon ? colon + 1 : address;
    if (colon == address)
        strcpy(host, "0.0.0.0");
    else if (colon && address[0] == '[' && colon[-1] == ']')
        snprintf(host, sizeof host, "%.*s", (int)(colon - address - 2), address + 1);
    else if (colon)
        snprintf(host, sizeof host, "%.*s", (int)(colon - address), address);
    if (!port[0] || port[strspn(port, "0123456789")] || strtoul(port, NULL, 10) > UINT16_MAX)
        return vx_fail(context, VX_INVALID,
                       "--listen takes HOST:PORT, as in 127.0.0.1:8080, not %s", address);

    int failure = getaddrinfo(host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, found);
    if (failure)
        return vx_fail(context, VX_INVALID, "cannot find the host of --listen %s: %s", address,
                       gai_strerror(failure));
    return VX_OK;
}

static bool start_listening(int descriptor, const struct addrinfo *place)
{
    const int on = 1;
    return setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
           setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0 &&
           bind(descriptor, place->ai_addr, place->ai_addrlen) == 0 &&
           listen(descriptor, SOMAXCONN) == 0;
}

static bool connect_within(int descriptor, const struct addrinfo *place, int seconds)
{
    const struct timeval limit = {.tv_sec = seconds};
    return setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit) == 0 &&
           setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit) == 0 &&
           connect(descriptor, place->ai_addr, place->ai_addrlen) == 0;
}

vx_status vx_listen(vx_context *context, const char *address, int *listener)
{
    struct addrinfo *place;
    VX_TRY(resolve(context, address, &place));
    *listener = socket(place->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    vx_status status = VX_OK;
    if (*listener < 0 || !start_listening(*listener, place)) {
        status = vx_fail_system(context, "listen on", address);
        vx_record_error(context, status, "%s: name another address with --listen",
                        context->error.detail);
        if (*listener >= 0)
            close(*listener);
    }
    freeaddrinfo(place);
    return status;
}

vx_status vx_connect(vx_context *context, const char *address, int seconds, int *connection)
{
    struct addrinfo *place;
    VX_TRY(resolve(context, address, &place));
    *connection = socket(place->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    vx_status status = VX_OK;
    if (*connection < 0 || !connect_within(*connection, place, seconds)) {
        status = vx_fail_system(context, "reach", address);
        if (*connection >= 0)
            close(*connection);
    }
    freeaddrinfo(place);
    return status;
}

vx_address_text vx_address_print(const struct sockaddr *address)
{
    bool is_ipv6 = address->sa_family == AF_INET6;
    char host[64] = "", port[8] = "";
    getnameinfo(address, is_ipv6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in), host,
                sizeof host, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    vx_address_text printed;
    snprintf(printed.text, sizeof printed.text, is_ipv6 ? "[%s]:%s" : "%s:%s", host, port);
    return printed;
}

bool vx_address_is_loopback(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET)
        return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> 24 ==
               IN_LOOPBACKNET;
    const struct in6_addr *ipv6 = &((const struct sockaddr_in6 *)address)->sin6_addr;
    return IN6_IS_ADDR_LOOPBACK(ipv6) ||
           (IN6_IS_ADDR_V4MAPPED(ipv6) && ipv6->s6_addr[12] == IN_LOOPBACKNET);
}
