/* `voxshot serve` runs the service until SIGTERM or SIGINT, and then lets accepted work finish. */
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "render/base/version.h"
#include "server/base/text.h"
#include "server/cli/command.h"
#include "server/http/daemon.h"

static void serve_until_signalled(vx_service *service, const sigset_t *signals)
{
    bool stopping = false;
    while (!stopping || !vx_service_drain(service)) {
        const struct timespec pause = {.tv_nsec = (long)(vx_service_maintain(service) * 1e9)};
        int received = sigtimedwait(signals, NULL, &pause);
        if (stopping && received == SIGINT)
            _exit(128 + SIGINT); /* A second Ctrl-C does not wait. */
        stopping |= received > 0;
    }
}

vx_exit vx_command_serve(vx_context *context, const vx_arguments *arguments)
{
    const vx_settings *settings = &arguments->settings;

    /* The signals are blocked before any thread starts, so that only this thread receives them. */
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);

    vx_service *service;
    if (vx_service_start(context, settings, &service) != VX_OK)
        return vx_print_error(context, NULL);
    printf("voxshot %s is serving on http://%s with %zu worker%s\n", VX_VERSION,
           service->address.text, settings->workers, vx_plural(settings->workers));
    fflush(stdout);
    serve_until_signalled(service, &signals);
    vx_service_stop(service);
    return VX_EXIT_DONE;
}
