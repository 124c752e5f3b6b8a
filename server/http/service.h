/* The state that the handlers of the HTTP service share: its settings, worker pool, store and
 * counters. server/http/daemon.h starts and stops it. */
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
    vx_cache *recent; /* worlds that requests uploaded or generated */
    vx_root root;
    vx_address_text address; /* as bound, so it has the real port if 0 was asked for */

    /* Handlers do not use the rest. */
    vx_budget overhead; /* pays for connections, whose number is bounded; it has no limit */
    bool on_loopback;   /* only this machine can connect */
    struct MHD_Daemon *daemon;
    struct vx_clients *clients;
    struct vx_metrics *metrics;
    uint64_t next_id;
    atomic_bool draining;
    atomic_size_t accepted;     /* exchanges that a shutdown must wait for */
    atomic_size_t large_bodies; /* the bytes that large uploads hold */
    atomic_bool share_exceeded;
} vx_service;

#endif
