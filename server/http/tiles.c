/* The routes that serve a stored world as a map: the description of its tile pyramid, and the
 * tiles. */
#include <assert.h>
#include <microhttpd.h>
#include <string.h>

#include "server/http/routes.h"
#include "server/http/submission.h"
#include "server/tiles/description.h"
#include "server/tiles/map_scene.h"

enum { ID, VIEW, Z, X, Y }; /* the path's parameters */

typedef vx_status answer(vx_context *context, vx_exchange *exchange, const vx_map_scene *map_scene,
                         vx_buffer *body);

static vx_status describe(vx_context *context, vx_exchange *exchange, const vx_map_scene *map_scene,
                          vx_buffer *body)
{
    vx_json json = vx_json_begin(context);
    vx_pyramid_describe(&json, json.root, &map_scene->pyramid, map_scene->pyramid.max_zoom);
    VX_TRY(vx_json_end(&json, body));
    return vx_reply(context, exchange, MHD_HTTP_OK, "application/json", body);
}

static vx_status draw_tile(vx_context *context, vx_exchange *exchange,
                           const vx_map_scene *map_scene, vx_buffer *body)
{
    const char *const *path = exchange->parameters;
    vx_tile tile;
    if (!vx_tile_number(path[Z], "", &tile.z) || !vx_tile_number(path[X], "", &tile.x) ||
        !vx_tile_number(path[Y], "", &tile.y) || !vx_pyramid_has(&map_scene->pyramid, tile))
        return vx_fail(context, VX_NOT_FOUND,
                       "there is no tile %s/%s/%s: z runs from 0 to %u, and x and y from 0 to "
                       "2^z - 1",
                       path[Z], path[X], path[Y], map_scene->pyramid.max_zoom);
    const vx_tile_format *format = vx_tile_format_of(strrchr(exchange->path, '.'));
    assert(format);
    VX_TRY(vx_map_scene_tile(context, map_scene, tile, format, body, &exchange->costs));
    return vx_reply(context, exchange, MHD_HTTP_OK, format->media_type, body);
}

static vx_status reply_unless_known(vx_context *context, vx_submission *submission,
                                    vx_map_scene *map_scene, answer *reply, vx_buffer *body)
{
    vx_exchange *exchange = submission->exchange;
    vx_map_view view;
    VX_TRY(vx_map_view_find(context, exchange->parameters[VIEW], NULL, &view));
    VX_TRY(vx_map_scene_check(context, exchange->query, exchange->query_count));
    VX_TRY(vx_submission_read(context, submission, VX_REQUEST_FRAME, exchange->parameters[ID]));

    vx_digest content;
    VX_TRY(vx_request_digest(context, submission->request, NULL, &content));
    content = vx_digest_with(&content, exchange->path);
    if (vx_reply_if_unchanged(exchange, &content))
        return VX_OK;
    VX_TRY(vx_map_scene_open(context, submission->request, NULL, &view, map_scene));
    return reply(context, exchange, map_scene, body);
}

static vx_status handle(vx_context *context, vx_exchange *exchange, answer *reply)
{
    vx_submission submission = {.exchange = exchange};
    vx_map_scene map_scene = {0};
    vx_buffer body = {0};
    vx_status status = reply_unless_known(context, &submission, &map_scene, reply, &body);
    vx_buffer_free(&body);
    vx_map_scene_close(&map_scene);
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
