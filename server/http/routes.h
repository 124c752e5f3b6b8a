/* The table that maps a method and a path to a handler. The handlers are in this folder, with one
 * file for each kind of resource. */
#ifndef VX_HTTP_ROUTES_H
#define VX_HTTP_ROUTES_H

#include "server/http/exchange.h"

/* A handler runs as a job (server/pool/job.h), so it may be run again if memory was short. */
typedef vx_status vx_handler(vx_context *context, vx_exchange *exchange);

typedef enum vx_route_trait {
    VX_ROUTE_INSTANT = 1 << 0, /* runs on the polling thread, even when the queue is full */
    VX_ROUTE_HEALTH = 1 << 1,  /* a health check, which any Host and Origin may call */
    VX_ROUTE_ADMIN = 1 << 2,   /* beyond loopback it needs a token or --open */
    VX_ROUTE_TAGGED = 1 << 3,  /* its reply has an ETag, and its handler checks If-Match */
} vx_route_trait;

typedef struct vx_route {
    const char *method; /* GET also serves HEAD; only POST takes a body */
    const char *path;   /* as in api/openapi.yaml; paths under /v1/ need the token */
    vx_handler *handle;
    unsigned traits; /* a set of vx_route_trait */
} vx_route;

/* The table ends with a zeroed row. */
extern const vx_route vx_routes[];

/* Sets the exchange's route and parameters. If no route matches, it replies with 404 or 405. It
 * also answers OPTIONS. */
void vx_route_find(vx_exchange *exchange);

vx_handler vx_handle_health, vx_handle_readiness, vx_handle_metrics, vx_handle_openapi;
vx_handler vx_handle_schema, vx_handle_playground, vx_handle_playground_file;
vx_handler vx_handle_render, vx_handle_render_stored, vx_handle_probe, vx_handle_compare;
vx_handler vx_handle_batch, vx_handle_pyramid, vx_handle_tile;
vx_handler vx_handle_store_world, vx_handle_list_worlds, vx_handle_describe_world,
    vx_handle_remove_world, vx_handle_edit_world, vx_handle_voxels;

#endif
