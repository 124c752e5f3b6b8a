#include "server/http/metrics.h"

#include <assert.h>
#include <stdio.h>

#include "render/base/version.h"
#include "server/base/clock.h"
#include "server/http/clients.h"
#include "server/http/routes.h"

enum { STATUS_LIMIT = 600, LABELS_SIZE = 160 };

static const double bucket_seconds[] = {0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1,
                                        0.25,  0.5,    1,     2.5,  10,    60};
static const char *const stage_names[] = {"queue", "load", "render", "encode"};

typedef struct histogram {
    uint64_t at_most[VX_COUNT(bucket_seconds)], count;
    double sum;
} histogram;

typedef struct route_metrics {
    uint64_t by_status[STATUS_LIMIT];
    histogram seconds;
} route_metrics;

struct vx_metrics {
    histogram stages[VX_COUNT(stage_names)];
    uint64_t chunks_rebuilt, lost_log_lines;
    size_t route_count;
    route_metrics routes[]; /* with one extra, for requests that match no route */
};

vx_metrics *vx_metrics_new(vx_context *context)
{
    size_t count = 0;
    while (vx_routes[count].path)
        count++;
    vx_metrics *metrics =
        vx_alloc_zeroed(context, 1, sizeof *metrics + (count + 1) * sizeof(route_metrics));
    if (metrics)
        metrics->route_count = count;
    return metrics;
}

static void observe(histogram *times, double seconds)
{
    for (size_t i = 0; i < VX_COUNT(bucket_seconds); i++)
        times->at_most[i] += seconds <= bucket_seconds[i];
    times->count++;
    times->sum += seconds;
}

void vx_metrics_record(vx_metrics *metrics, const vx_exchange *exchange, bool logged)
{
    size_t index = exchange->route ? (size_t)(exchange->route - vx_routes) : metrics->route_count;
    assert(index <= metrics->route_count && exchange->status < STATUS_LIMIT);
    metrics->routes[index].by_status[exchange->status]++;
    observe(&metrics->routes[index].seconds, vx_seconds() - exchange->began);

    const vx_costs *costs = &exchange->costs;
    const double stages[] = {exchange->job.waited, costs->load, costs->render, costs->encode};
    for (size_t i = 0; i < VX_COUNT(stages); i++)
        if (stages[i] > 0)
            observe(&metrics->stages[i], stages[i]);
    metrics->chunks_rebuilt += costs->chunks_rebuilt;
    metrics->lost_log_lines += !logged;
}

/* The reply while it is being written. A failure is remembered, and reported at the end. */
typedef struct writer {
    vx_context *context;
    vx_buffer text;
    const char *name; /* the metric whose samples follow */
    bool failed;
} writer;

static void begin_metric(writer *out, const char *name, const char *type, const char *help)
{
    out->name = name;
    out->failed |=
        vx_buffer_printf(out->context, &out->text, "# HELP voxshot_%s %s\n# TYPE voxshot_%s %s\n",
                         name, help, name, type) != VX_OK;
}

static void add_sample(writer *out, const char *suffix, const char *labels, double value)
{
    out->failed |=
        vx_buffer_printf(out->context, &out->text, "voxshot_%s%s%s%s%s %.15g\n", out->name, suffix,
                         *labels ? "{" : "", labels, *labels ? "}" : "", value) != VX_OK;
}

static void add_histogram(writer *out, const char *labels, const histogram *times)
{
    char bucket[2 * LABELS_SIZE];
    for (size_t i = 0; i < VX_COUNT(bucket_seconds); i++) {
        snprintf(bucket, sizeof bucket, "%s,le=\"%g\"", labels, bucket_seconds[i]);
        add_sample(out, "_bucket", bucket, (double)times->at_most[i]);
    }
    snprintf(bucket, sizeof bucket, "%s,le=\"+Inf\"", labels);
    add_sample(out, "_bucket", bucket, (double)times->count);
    add_sample(out, "_sum", labels, times->sum);
    add_sample(out, "_count", labels, (double)times->count);
}

/* Labels come only from the table of routes, so a client cannot add any. */
static size_t print_route(char labels[LABELS_SIZE], const vx_route *route)
{
    return (size_t)snprintf(labels, LABELS_SIZE, "method=\"%s\",route=\"%s\"",
                            route->path ? route->method : "other",
                            route->path ? route->path : "other");
}

static void add_requests(writer *out, const vx_metrics *metrics)
{
    char labels[LABELS_SIZE];
    begin_metric(out, "requests_total", "counter", "Requests that ended; 499: the client left.");
    for (size_t i = 0; i <= metrics->route_count; i++) {
        size_t length = print_route(labels, &vx_routes[i]);
        for (unsigned status = 0; status < STATUS_LIMIT; status++) {
            if (!metrics->routes[i].by_status[status])
                continue;
            snprintf(labels + length, sizeof labels - length, ",status=\"%u\"", status);
            add_sample(out, "", labels, (double)metrics->routes[i].by_status[status]);
        }
    }
    begin_metric(out, "request_seconds", "histogram", "From the headers to the reply's end.");
    for (size_t i = 0; i <= metrics->route_count; i++) {
        print_route(labels, &vx_routes[i]);
        if (metrics->routes[i].seconds.count)
            add_histogram(out, labels, &metrics->routes[i].seconds);
    }
    begin_metric(out, "stage_seconds", "histogram", "A request's time in each stage of its work.");
    for (size_t i = 0; i < VX_COUNT(stage_names); i++) {
        snprintf(labels, sizeof labels, "stage=\"%s\"", stage_names[i]);
        add_histogram(out, labels, &metrics->stages[i]);
    }
}

static void add_state(writer *out, vx_service *service)
{
    const vx_pool_load load = vx_pool_measure(service->pool);
    const struct {
        const char *name, *type, *help;
        uint64_t value;
    } rows[] = {
        {"workers", "gauge", "Worker threads.", load.workers},
        {"workers_busy", "gauge", "Workers that run a job or help with one.", load.busy},
        {"queue_length", "gauge", "Requests that wait for a worker.", load.waiting},
        {"queue_limit", "gauge", "The value of --queue.", service->settings->queue},
        {"connections", "gauge", "Open connections.", vx_clients_count(service->clients)},
        {"memory_bytes", "gauge", "Bodies, worlds, meshes and frames.", service->budget->used},
        {"memory_limit_bytes", "gauge", "The value of --max-memory.", service->budget->limit},
        {"chunks_rebuilt_total", "counter", "Chunks meshed.", service->metrics->chunks_rebuilt},
        {"log_lines_lost_total", "counter", "Lines that standard error could not take at once.",
         service->metrics->lost_log_lines},
    };
    for (size_t i = 0; i < VX_COUNT(rows); i++) {
        begin_metric(out, rows[i].name, rows[i].type, rows[i].help);
        add_sample(out, "", "", (double)rows[i].value);
    }

    char labels[LABELS_SIZE];
    snprintf(labels, sizeof labels, "version=\"%s\",revision=\"%d\",isa=\"%s\"", VX_VERSION,
             VX_REVISION, vx_isa_name(service->settings->isa));
    begin_metric(out, "build_info", "gauge", "The release, and the code path in use.");
    add_sample(out, "", labels, 1);
}

static void add_caches(writer *out, vx_service *service)
{
    const vx_cache_counts stored = vx_cache_count(vx_store_cache(service->store));
    const vx_cache_counts recent = vx_cache_count(service->recent);
    const struct {
        const char *name, *type, *help;
        uint64_t stored, recent;
    } rows[] = {
        {"cache_worlds", "gauge", "Worlds in memory.", stored.objects, recent.objects},
        {"cache_hits_total", "counter", "Worlds found in memory.", stored.hits, recent.hits},
        {"cache_misses_total", "counter", "Worlds that were not.", stored.misses, recent.misses},
        {"cache_evictions_total", "counter", "Worlds that gave way.", stored.evictions,
         recent.evictions},
    };
    for (size_t i = 0; i < VX_COUNT(rows); i++) {
        begin_metric(out, rows[i].name, rows[i].type, rows[i].help);
        add_sample(out, "", "cache=\"stored\"", (double)rows[i].stored);
        add_sample(out, "", "cache=\"recent\"", (double)rows[i].recent);
    }
}

vx_status vx_handle_metrics(vx_context *context, vx_exchange *exchange)
{
    writer out = {.context = context};
    add_requests(&out, exchange->service->metrics);
    add_state(&out, exchange->service);
    add_caches(&out, exchange->service);
    if (!out.failed)
        return vx_reply(context, exchange, MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8",
                        &out.text);
    vx_buffer_free(&out.text);
    return VX_NO_MEMORY;
}
