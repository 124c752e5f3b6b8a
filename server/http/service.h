/* The running service: it owns the listening socket, the polling thread, the pool and the store.
 * The polling thread does all I/O and nothing slow. */
#ifndef VX_HTTP_SERVICE_H
#define VX_HTTP_SERVICE_H

#include "render/base/memory.h"
#include "server/http/address.h"
#include "server/http/root.h"
#include "server/pool/pool.h"
#include "server/store/store.h"

typedef struct vx_service {
    const vx_settings *settings;
    vx_budget *budget;
    vx_pool *pool;
    vx_store *store;
    vx_cache *recent; /* worlds that requests brought along or generated */
    vx_root root;
    vx_address_text address; /* as bound, so with the port that 0 stood for */

    /* The rest is not for handlers. */
    vx_budget overhead; /* of connections, which are bounded in number; never full */
    bool on_loopback;   /* only this machine can connect */
    struct MHD_Daemon *daemon;
    struct vx_clients *clients;
    struct vx_metrics *metrics;
    uint64_t next_id;
    atomic_bool draining;
    atomic_size_t accepted;     /* exchanges that must end before the service does */
    atomic_size_t large_bodies; /* bytes */
    atomic_bool overdrawn;
} vx_service;

/* Borrows the settings and the context's budget, whose `reclaim` it sets. */
vx_status vx_service_start(vx_context *context, const vx_settings *settings, vx_service **service);

/* Deals with clients that are late or waiting. Gives the seconds until it should be called again.
 */
double vx_service_tend(vx_service *service);

/* From now on readiness fails and new work is refused. True once all accepted work is answered. */
bool vx_service_drain(vx_service *service);

/* Only once drained. */
void vx_service_stop(vx_service *service);

#endif
