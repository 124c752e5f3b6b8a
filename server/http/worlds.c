/* The routes that store, list, describe, edit, export and delete worlds. */
#include <microhttpd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/image/npy.h"
#include "render/world/export.h"
#include "render/world/survey.h"
#include "server/base/clock.h"
#include "server/base/json.h"
#include "server/frame/describe.h"
#include "server/http/routes.h"
#include "server/http/submission.h"

enum { DEFAULT_LIMIT = 100, LARGEST_LIMIT = 1000 };

static vx_status reply_with_description(vx_context *context, vx_exchange *exchange, unsigned status,
                                        const vx_world *world, const char *id)
{
    vx_buffer answer = {0};
    vx_status outcome = vx_describe_world(context, world, id, &answer);
    if (outcome == VX_OK)
        outcome = vx_reply(context, exchange, status, "application/json", &answer);
    vx_buffer_free(&answer);
    return outcome;
}

static vx_status store_and_describe(vx_context *context, vx_exchange *exchange,
                                    const vx_world *world, vx_world_lifetime lifetime,
                                    bool had_actors)
{
    vx_digest id;
    VX_TRY(vx_store_put(context, exchange->service->store, world, lifetime, &id));
    if (had_actors) /* Earlier warnings are stored with the world, and change its id. */
        vx_warn(context, VX_ACTORS_LEFT_OUT);
    VX_TRY(reply_with_description(context, exchange, MHD_HTTP_CREATED, world, id.hex));
    char location[16 + sizeof id.hex];
    snprintf(location, sizeof location, "/v1/worlds/%s", id.hex);
    vx_reply_header(exchange, "Location", location);
    return VX_OK;
}

/* Takes `temporary` out of the query, and reads the request with the other keys. */
static vx_status read_submission(vx_context *context, vx_submission *submission,
                                 vx_request_kind kind, const char *parent,
                                 vx_world_lifetime *lifetime)
{
    const vx_exchange *exchange = submission->exchange;
    const char *temporary = vx_exchange_query(exchange, "temporary");
    *lifetime =
        temporary && strcmp(temporary, "true") == 0 ? VX_TEMPORARY_WORLD : VX_PERMANENT_WORLD;
    if (temporary && *lifetime == VX_PERMANENT_WORLD && strcmp(temporary, "false") != 0)
        return vx_fail(context, VX_INVALID, "\"temporary\" takes true or false, not \"%s\"",
                       temporary);
    vx_override *rest = vx_alloc(context, exchange->query_count + 1, sizeof *rest);
    if (!rest)
        return VX_NO_MEMORY;
    submission->query = rest;
    for (size_t i = 0; i < exchange->query_count; i++)
        if (strcmp(exchange->query[i].path, "temporary") != 0)
            rest[submission->query_count++] = exchange->query[i];
    vx_status status = vx_submission_read(context, submission, kind, parent);
    vx_free(rest);
    return status;
}

static vx_status store_submitted(vx_context *context, vx_exchange *exchange, vx_request_kind kind,
                                 const char *parent)
{
    vx_submission submission = {.exchange = exchange, .unshared = true, .roof = VX_ROOF_KEPT};
    const vx_world *read = NULL, *world = NULL;
    double start = vx_seconds();
    vx_world_lifetime lifetime;
    vx_status status = read_submission(context, &submission, kind, parent, &lifetime);
    if (status == VX_OK)
        status = vx_request_world(context, submission.request, &read);
    if (status == VX_OK)
        status = vx_world_whole(context, read, "store", &world);
    vx_drop(read);
    bool has_actors = status == VX_OK && vx_request_has_actors(submission.request);
    vx_submission_close(&submission);
    VX_TRY(status);

    double loaded = vx_seconds();
    status = store_and_describe(context, exchange, world, lifetime, has_actors);
    vx_drop(world);
    exchange->costs = (vx_costs){.load = loaded - start, .encode = vx_seconds() - loaded};
    return status;
}

vx_status vx_handle_store_world(vx_context *context, vx_exchange *exchange)
{
    return store_submitted(context, exchange, VX_REQUEST_FRAME, NULL);
}

vx_status vx_handle_edit_world(vx_context *context, vx_exchange *exchange)
{
    return store_submitted(context, exchange, VX_REQUEST_EDITS, exchange->parameters[0]);
}

vx_status vx_handle_describe_world(vx_context *context, vx_exchange *exchange)
{
    const char *id = exchange->parameters[0];
    const vx_world *world;
    VX_TRY(vx_store_get(context, exchange->service->store, id, &world));
    vx_status status = reply_with_description(context, exchange, MHD_HTTP_OK, world, id);
    vx_drop(world);
    return status;
}

vx_status vx_handle_remove_world(vx_context *context, vx_exchange *exchange)
{
    VX_TRY(vx_store_remove(context, exchange->service->store, exchange->parameters[0]));
    vx_reply_empty(exchange, MHD_HTTP_NO_CONTENT);
    return VX_OK;
}

/* Reads `count` whole numbers, separated by commas, from the query. If the key is absent, `numbers`
 * is left as it is. */
static vx_status read_numbers(vx_context *context, const vx_exchange *exchange, const char *key,
                              int count, int32_t low, int32_t high, int32_t *numbers)
{
    const char *text = vx_exchange_query(exchange, key), *at = text;
    for (int i = 0; text && i < count; i++) {
        char *end;
        long long number = strtoll(at, &end, 10);
        if (end == at || *end != (i + 1 < count ? ',' : '\0') || number < low || number > high)
            return vx_fail(context, VX_INVALID, "\"%s\" takes %s from %d to %d, not \"%s\"", key,
                           count == 1 ? "a whole number" : "x,y,z, each", low, high, text);
        numbers[i] = (int32_t)number;
        at = end + 1;
    }
    return VX_OK;
}

static vx_status print_list(vx_context *context, const vx_stored *entries, size_t count,
                            bool has_more, vx_buffer *answer)
{
    vx_json json = vx_json_begin(context);
    cJSON *worlds = vx_json_array(&json, json.root, "worlds");
    for (size_t i = 0; i < count; i++) {
        cJSON *world = vx_json_object(&json, worlds, NULL);
        vx_json_text(&json, world, "id", entries[i].id.hex);
        vx_json_number(&json, world, "bytes", (double)entries[i].bytes);
    }
    vx_json_text(&json, json.root, "next", has_more ? entries[count - 1].id.hex : NULL);
    return vx_json_end(&json, answer);
}

vx_status vx_handle_list_worlds(vx_context *context, vx_exchange *exchange)
{
    int32_t limit = DEFAULT_LIMIT;
    VX_TRY(vx_exchange_allow_query(context, exchange, "limit", "after"));
    VX_TRY(read_numbers(context, exchange, "limit", 1, 1, LARGEST_LIMIT, &limit));
    const char *after = vx_exchange_query(exchange, "after");

    size_t count = (size_t)limit + 1; /* The extra one tells whether more follow. */
    vx_stored *entries = vx_alloc(context, count, sizeof *entries);
    if (!entries)
        return VX_NO_MEMORY;
    vx_buffer answer = {0};
    vx_status status =
        vx_store_list(context, exchange->service->store, after ? after : "", entries, &count);
    bool has_more = count > (size_t)limit;
    if (status == VX_OK)
        status = print_list(context, entries, count - has_more, has_more, &answer);
    if (status == VX_OK)
        status = vx_reply(context, exchange, MHD_HTTP_OK, "application/json", &answer);
    vx_buffer_free(&answer);
    vx_free(entries);
    return status;
}

static vx_status export_voxels(vx_context *context, const vx_exchange *exchange,
                               const vx_world *world, vx_buffer *file)
{
    vx_box box = vx_world_bounds(world);
    VX_TRY(vx_exchange_allow_query(context, exchange, "from", "to"));
    VX_TRY(read_numbers(context, exchange, "from", 3, INT32_MIN, INT32_MAX, box.from));
    VX_TRY(read_numbers(context, exchange, "to", 3, INT32_MIN, INT32_MAX, box.to));
    if (vx_exchange_query(exchange, "from") && vx_exchange_query(exchange, "to"))
        box = vx_box_between(box.from, box.to);
    if (vx_box_is_empty(box))
        return vx_fail(context, VX_INVALID,
                       "the box is empty: give a \"from\" that is not past \"to\" on any axis");

    vx_npy_array array = {.type = VX_NPY_UINT16};
    for (int axis = 0; axis < 3; axis++)
        array.shape[axis] = (size_t)vx_box_side(box, axis);
    double bytes = vx_box_volume(box) * sizeof(vx_material_id);
    if (bytes > (double)context->max_unpacked)
        return vx_fail(context, VX_TOO_LARGE,
                       "the box takes %.0f bytes, more than --max-body allows: raise it, or ask "
                       "for a part with \"from\" and \"to\"",
                       bytes);
    vx_material_id *voxels = vx_npy_create(context, &array, file);
    return voxels ? vx_world_export(context, world, box, voxels) : VX_NO_MEMORY;
}

vx_status vx_handle_voxels(vx_context *context, vx_exchange *exchange)
{
    const vx_world *world;
    VX_TRY(vx_store_get(context, exchange->service->store, exchange->parameters[0], &world));
    vx_buffer file = {0};
    vx_status status = export_voxels(context, exchange, world, &file);
    if (status == VX_OK)
        status = vx_reply(context, exchange, MHD_HTTP_OK, "application/octet-stream", &file);
    vx_buffer_free(&file);
    vx_drop(world);
    return status;
}
