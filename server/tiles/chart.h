/* A request as a map: what the command and the routes share, so that they give the same tiles. */
#ifndef VX_TILES_CHART_H
#define VX_TILES_CHART_H

#include "server/frame/frame.h"
#include "server/frame/loaded_scene.h"
#include "server/tiles/pyramid.h"

/* It borrows its request. Zeroed, it may be closed. */
typedef struct vx_chart {
    vx_loaded_scene *take;
    vx_pyramid pyramid;
} vx_chart;

/* Whether a map decides a key for itself, as it does the camera and the size. */
bool vx_chart_decides(const char *key);
/* Refuses the overrides of such keys. */
vx_status vx_chart_check(vx_context *context, const vx_override *overrides, size_t count);

/* `world` is as for vx_job_frame. The caller closes the chart, on failure too. */
vx_status vx_chart_open(vx_context *context, const vx_request *request, const vx_world *world,
                        const vx_map_view *view, vx_chart *chart);
void vx_chart_close(vx_chart *chart);

/* Appends the PNG of any tile that the pyramid has, an empty one too. Needs context->worker. */
vx_status vx_chart_tile(vx_context *context, const vx_chart *chart, vx_tile tile, vx_buffer *png,
                        vx_costs *costs);

#endif
