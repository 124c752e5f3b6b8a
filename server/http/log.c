#include "server/http/log.h"

#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "server/base/clock.h"
#include "server/base/text.h"
#include "server/http/clients.h"

static void print_time(char text[40])
{
    struct timespec now;
    struct tm parts;
    clock_gettime(CLOCK_REALTIME, &now);
    size_t length = strftime(text, 40, "%FT%T", gmtime_r(&now.tv_sec, &parts));
    snprintf(text + length, 40 - length, ".%03dZ", (int)(now.tv_nsec / 1000000));
}

bool vx_log_exchange(const vx_exchange *exchange)
{
    /* A pipe that polls as writable takes up to PIPE_BUF bytes atomically and without blocking. */
    char line[PIPE_BUF], time[40], method[64], path[PIPE_BUF / 4], error[PIPE_BUF / 2];
    print_time(time);
    int length = snprintf(
        line, sizeof line,
        "{\"time\":\"%s\",\"id\":\"%s\",\"client\":\"%s\",\"method\":\"%s\",\"path\":\"%s\","
        "\"status\":%u,\"received\":%zu,\"sent\":%zu,\"ms\":%.3f%s%s%s}\n",
        time, exchange->id, vx_client_address(exchange->client),
        vx_escape(method, sizeof method, exchange->method, VX_AS_JSON),
        vx_escape(path, sizeof path, exchange->path, VX_AS_JSON), exchange->status,
        exchange->received, exchange->sent, (vx_seconds() - exchange->began) * 1e3,
        exchange->error.detail[0] ? ",\"error\":\"" : "",
        vx_escape(error, sizeof error, exchange->error.detail, VX_AS_JSON),
        exchange->error.detail[0] ? "\"" : "");
    return poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) > 0 &&
           write(STDERR_FILENO, line, (size_t)length) == length;
}
