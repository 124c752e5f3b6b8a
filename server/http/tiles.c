/* A stored world as a map: its pyramid's description, and its tiles. */
#include <microhttpd.h>
#include <string.h>

#include "server/http/routes.h"
#include "server/http/submission.h"
#include "server/tiles/chart.h"

enum { ID, VIEW, Z, X, Y }; /* the path's parameters */

typedef vx_status answer(vx_context *context, vx_exchange *exchange, const vx_chart *chart,
                         vx_buffer *body);

static vx_status describe(vx_context *context, vx_exchange *exchange, const vx_chart *chart,
                          vx_buffer *body)
{
    VX_TRY(vx_pyramid_describe(context, &chart->pyramid, chart->pyramid.max_zoom, body));
    return vx_reply(context, exchange, MHD_HTTP_OK, "application/json", body);
}

static vx_status draw_tile(vx_context *context, vx_exchange *exchange, const vx_chart *chart,
                           vx_buffer *body)
{
    const char *const *path = exchange->parameters;
    vx_tile tile;
    if (!vx_tile_number(path[Z], "", &tile.z) || !vx_tile_number(path[X], "", &tile.x) ||
        !vx_tile_number(path[Y], "", &tile.y) || !vx_pyramid_has(&chart->pyramid, tile))
        return vx_fail(context, VX_NOT_FOUND,
                       "there is no tile %s/%s/%s: z runs from 0 to %u, and x and y from 0 to "
                       "2^z - 1",
                       path[Z], path[X], path[Y], chart->pyramid.max_zoom);
    VX_TRY(vx_chart_tile(context, chart, tile, body, &exchange->costs));
    return vx_reply(context, exchange, MHD_HTTP_OK, "image/png", body);
}

static vx_status reply_unless_known(vx_context *context, vx_submission *submission, vx_chart *chart,
                                    answer *reply, vx_buffer *body)
{
    vx_exchange *exchange = submission->exchange;
    const vx_map_view *view;
    VX_TRY(vx_map_view_find(context, exchange->parameters[VIEW], &view));
    VX_TRY(vx_chart_check(context, exchange->query, exchange->query_count));
    VX_TRY(vx_submission_read(context, submission, VX_REQUEST_FRAME, exchange->parameters[ID]));

    vx_digest content;
    VX_TRY(vx_request_digest(context, submission->request, NULL, &content));
    content = vx_digest_with(&content, exchange->path);
    if (vx_reply_if_unchanged(exchange, &content))
        return VX_OK;
    VX_TRY(vx_chart_open(context, submission->request, NULL, view, chart));
    return reply(context, exchange, chart, body);
}

static vx_status handle(vx_context *context, vx_exchange *exchange, answer *reply)
{
    vx_submission submission = {.exchange = exchange};
    vx_chart chart = {0};
    vx_buffer body = {0};
    vx_status status = reply_unless_known(context, &submission, &chart, reply, &body);
    vx_buffer_free(&body);
    vx_chart_close(&chart);
    vx_submission_close(&submission);
    return status;
}

vx_status vx_handle_pyramid(vx_context *context, vx_exchange *exchange)
{
    return handle(context, exchange, describe);
}

vx_status vx_handle_tile(vx_context *context, vx_exchange *exchange)
{
    return handle(context, exchange, draw_tile);
}
