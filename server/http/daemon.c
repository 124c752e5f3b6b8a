#include "server/http/daemon.h"

#include <assert.h>
#include <sys/random.h>
#include <sys/resource.h>

#include "server/http/clients.h"
#include "server/http/dispatch.h"
#include "server/http/metrics.h"
#include "server/store/pack_library.h"

enum {
    RECENT_WORLDS = 8,
    MOST_CONNECTIONS = 4096,
    /* The library keeps a request's headers here, with a second copy of its cookies. */
    CONNECTION_BYTES = 80 << 10,
    DRAINING_IDLE_TIMEOUT_SECONDS = 2,
};

/* Allows half of the process's file descriptors, because files and lingering sockets need the
 * rest. */
static size_t connection_limit(void)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    rlim_t usual = files.rlim_cur;
    files.rlim_cur = files.rlim_max;
    size_t half = (setrlimit(RLIMIT_NOFILE, &files) == 0 ? files.rlim_max : usual) / 2;
    return half < MOST_CONNECTIONS ? half : MOST_CONNECTIONS;
}

static vx_status start_polling(vx_context *context, vx_service *service)
{
    size_t limit = connection_limit();
    vx_context overhead = {.budget = &service->overhead};
    if (!(service->metrics = vx_metrics_new(&overhead)) ||
        !(service->clients = vx_clients_new(&overhead, limit))) {
        context->error = overhead.error;
        return VX_NO_MEMORY;
    }
    int listener;
    VX_TRY(vx_listen(context, service->settings->listen, &listener));
    struct sockaddr_storage bound = {0};
    getsockname(listener, (struct sockaddr *)&bound, &(socklen_t){sizeof bound});
    service->address = vx_address_print((struct sockaddr *)&bound);
    service->on_loopback = vx_address_is_loopback((struct sockaddr *)&bound);

    /* At libmicrohttpd's own limit new clients would hang, so ours is set to be reached first. */
    // clang-format off
    service->daemon = MHD_start_daemon(
        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
        vx_on_request, service,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)(limit + limit / 4),
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)VX_IDLE_TIMEOUT_SECONDS,
        MHD_OPTION_NOTIFY_CONNECTION, vx_on_connection, service,
        MHD_OPTION_NOTIFY_COMPLETED, vx_on_completion, service,
        MHD_OPTION_END);
    // clang-format on
    return service->daemon ? VX_OK : vx_fail_system(context, "serve on", service->address.text);
}

static vx_status start_parts(vx_context *context, vx_service *service)
{
    const vx_settings *settings = service->settings;
    if (getrandom(&service->next_id, sizeof service->next_id, 0) < 0)
        return vx_fail_system(context, "draw", "a random number");
    if (settings->root)
        VX_TRY(vx_root_choose(context, settings->root, &service->root));
    if (!(service->store = vx_store_new(context, settings)) ||
        !(service->recent = vx_cache_new(context, RECENT_WORLDS)))
        return VX_NO_MEMORY;
    const vx_pool_options options = {settings->workers, settings->queue, settings->isa};
    VX_TRY(vx_pool_new(context, &options, &service->pool));
    if (settings->pack_library)
        vx_pool_set_pack_cache(service->pool, vx_pack_library_cache(settings->pack_library));
    vx_pool_add_cache(service->pool, service->recent);
    vx_pool_add_cache(service->pool, vx_store_cache(service->store));
    return start_polling(context, service);
}

vx_status vx_service_start(vx_context *context, const vx_settings *settings, vx_service **service)
{
    vx_service *fresh = vx_alloc_zeroed(context, 1, sizeof *fresh);
    if (!fresh)
        return VX_NO_MEMORY;
    fresh->settings = settings;
    fresh->budget = context->budget;
    fresh->overhead.limit = PTRDIFF_MAX;
    vx_status status = start_parts(context, fresh);
    if (status == VX_OK)
        *service = fresh;
    else
        vx_service_stop(fresh);
    return status;
}

double vx_service_maintain(vx_service *service)
{
    bool draining = service->draining;
    bool again_soon = vx_clients_maintain(service->clients, draining ? DRAINING_IDLE_TIMEOUT_SECONDS
                                                                     : VX_IDLE_TIMEOUT_SECONDS);
    return again_soon || draining ? 0.005 : 0.1;
}

bool vx_service_drain(vx_service *service)
{
    service->draining = true;
    return service->accepted == 0;
}

void vx_service_stop(vx_service *service)
{
    assert(service->accepted == 0 || service->draining);
    if (service->daemon)
        MHD_stop_daemon(service->daemon);
    vx_pool_free(service->pool);
    vx_clients_free(service->clients);
    vx_free(service->metrics);
    vx_drop(service->recent);
    vx_store_free(service->store);
    vx_free(service);
}
