#include "server/http/clients.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sys/queue.h>
#include <unistd.h>

#include "render/base/memory.h"
#include "render/base/shared.h"
#include "server/base/clock.h"

enum { LINGER_SECONDS = 10 };

struct vx_client {
    TAILQ_ENTRY(vx_client) link;
    vx_clients *clients;
    /* NULL once closed; a closed client that is still listed is lingering */
    struct MHD_Connection *connection;
    int socket;
    vx_address_text address;
    _Atomic double deadline; /* the idle timeout counts from this time */
    vx_wait_reason waits_for;
    bool resumed_early[VX_WAIT_REASONS];
    bool should_linger, disconnected;
};

struct vx_clients {
    pthread_mutex_t lock;
    TAILQ_HEAD(, vx_client) all;
    size_t count, limit;
};

vx_clients *vx_clients_new(vx_context *context, size_t limit)
{
    vx_clients *clients = vx_alloc(context, 1, sizeof *clients);
    if (clients) {
        *clients = (vx_clients){.lock = PTHREAD_MUTEX_INITIALIZER, .limit = limit};
        TAILQ_INIT(&clients->all);
    }
    return clients;
}

static void unlist(vx_client *client)
{
    TAILQ_REMOVE(&client->clients->all, client, link);
    client->clients->count--;
    vx_drop(client);
}

void vx_clients_free(vx_clients *clients)
{
    while (clients && !TAILQ_EMPTY(&clients->all)) {
        close(TAILQ_FIRST(&clients->all)->socket);
        unlist(TAILQ_FIRST(&clients->all));
    }
    vx_free(clients);
}

size_t vx_clients_count(vx_clients *clients)
{
    pthread_mutex_lock(&clients->lock);
    size_t count = clients->count;
    pthread_mutex_unlock(&clients->lock);
    return count;
}

/* libmicrohttpd then sees the end of the stream, and closes the connection itself. */
static void disconnect(vx_client *client)
{
    shutdown(client->socket, SHUT_RDWR);
    client->disconnected = true;
}

static void resume(vx_client *client)
{
    assert(client->waits_for != VX_NOT_WAITING && client->connection);
    client->waits_for = VX_NOT_WAITING;
    vx_client_reset_deadline(client, 0);
    MHD_resume_connection(client->connection);
}

/* Reads and drops what a lingering client sends. Returns false once its socket should be closed. */
static bool discard_input(const vx_client *client, double now)
{
    ssize_t got = recv(client->socket, NULL, INT_MAX, MSG_DONTWAIT | MSG_TRUNC);
    return (got > 0 || (got < 0 && errno == EAGAIN)) && now - client->deadline < LINGER_SECONDS;
}

bool vx_clients_maintain(vx_clients *clients, double idle_timeout)
{
    bool again_soon = false;
    double now = vx_seconds();
    pthread_mutex_lock(&clients->lock);
    for (vx_client *client = TAILQ_FIRST(&clients->all), *next; client; client = next) {
        next = TAILQ_NEXT(client, link);
        again_soon |= !client->connection || client->waits_for == VX_FOR_MEMORY;
        if (!client->connection) {
            if (client->disconnected || !discard_input(client, now)) {
                close(client->socket);
                unlist(client);
            }
        } else if (client->waits_for == VX_FOR_MEMORY) {
            resume(client);
        } else if (client->waits_for == VX_NOT_WAITING && now - client->deadline > idle_timeout) {
            disconnect(client);
        }
    }
    pthread_mutex_unlock(&clients->lock);
    return again_soon;
}

static void disconnect_idlest(vx_clients *clients)
{
    vx_client *idlest = NULL;
    for (vx_client *client = TAILQ_FIRST(&clients->all); client; client = TAILQ_NEXT(client, link))
        if (client->waits_for == VX_NOT_WAITING && !client->disconnected &&
            (!idlest || client->deadline < idlest->deadline))
            idlest = client;
    if (idlest)
        disconnect(idlest);
}

vx_client *vx_client_add(vx_context *context, vx_clients *clients,
                         struct MHD_Connection *connection)
{
    vx_client *client = vx_new(context, sizeof *client, NULL);
    if (!client)
        return NULL;
    client->clients = clients;
    client->connection = connection;
    client->socket =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    client->address = vx_address_print(
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
    vx_client_reset_deadline(client, 0);

    pthread_mutex_lock(&clients->lock);
    if (clients->count++ >= clients->limit)
        disconnect_idlest(clients);
    TAILQ_INSERT_TAIL(&clients->all, client, link);
    pthread_mutex_unlock(&clients->lock);
    return client;
}

void vx_client_remove(vx_client *client)
{
    vx_clients *clients = client->clients;
    pthread_mutex_lock(&clients->lock);
    client->connection = NULL;
    vx_client_reset_deadline(client, 0);
    /* A second descriptor keeps the socket open once the library has closed its own. */
    client->socket = client->should_linger ? fcntl(client->socket, F_DUPFD_CLOEXEC, 0) : -1;
    if (client->socket < 0)
        unlist(client);
    pthread_mutex_unlock(&clients->lock);
}

int vx_client_socket(const vx_client *client)
{
    return client->socket;
}

const char *vx_client_address(const vx_client *client)
{
    return client->address.text;
}

void vx_client_reset_deadline(vx_client *client, size_t bytes)
{
    client->deadline = vx_seconds() + (double)bytes / VX_SLOWEST_BYTES_A_SECOND;
}

void vx_client_extend_deadline(vx_client *client, size_t bytes)
{
    double now = vx_seconds(),
           earned = client->deadline + (double)bytes / VX_SLOWEST_BYTES_A_SECOND;
    client->deadline = earned < now ? earned : now;
}

void vx_client_linger(vx_client *client)
{
    client->should_linger = true;
}

bool vx_client_suspend(vx_client *client, vx_wait_reason reason)
{
    pthread_mutex_lock(&client->clients->lock);
    assert(client->waits_for == VX_NOT_WAITING && reason != VX_NOT_WAITING);
    bool suspended = !client->resumed_early[reason];
    client->resumed_early[reason] = false;
    if (suspended) {
        client->waits_for = reason;
        MHD_suspend_connection(client->connection);
    }
    pthread_mutex_unlock(&client->clients->lock);
    return suspended;
}

void vx_client_resume(vx_client *client, vx_wait_reason reason)
{
    pthread_mutex_lock(&client->clients->lock);
    if (client->waits_for == reason)
        resume(client);
    else
        client->resumed_early[reason] = true;
    pthread_mutex_unlock(&client->clients->lock);
}
