/* The route POST /v1/compare, which checks one request against its baseline as a snapshot does. */
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/base/version.h"
#include "server/http/routes.h"
#include "server/http/submission.h"
#include "server/snapshot/judge.h"

static const char *const part_names[VX_BASELINE_FILES] = {"color", "depth", "voxels"};

/* Finds a baseline's part by its name, or else by the ending of its file name. */
static vx_baseline_file take_baseline(vx_form *form, size_t file)
{
    vx_form_part *found = NULL;
    for (vx_form_part *part = form->parts; part < form->parts + form->count; part++) {
        bool named = strcmp(part->name, part_names[file]) == 0 ||
                     strcmp(part->name, vx_baseline_endings[file]) == 0;
        if (named || (!found && !part->used &&
                      vx_bytes_end_with(vx_text_bytes(part->file_name), vx_baseline_endings[file])))
            found = part;
        if (named)
            break;
    }
    if (!found)
        return (vx_baseline_file){.name = vx_baseline_endings[file]};
    found->used = true;
    return (vx_baseline_file){vx_baseline_endings[file], true, found->content};
}

static vx_status read_limit(vx_context *context, vx_override given, size_t most, size_t *limit)
{
    char *end;
    long long number = strtoll(given.value, &end, 10);
    if (end == given.value || *end || number < 0 || (unsigned long long)number > most)
        return vx_fail(context, VX_INVALID, "%s needs a whole number from 0 up to %zu, not \"%s\"",
                       given.path, most, given.value);
    *limit = (size_t)number;
    return VX_OK;
}

/* Takes the tolerances out of the query, and leaves the request's keys in `rest`. */
static vx_status split_query(vx_context *context, const vx_exchange *exchange,
                             vx_tolerance *tolerance, vx_override *rest, size_t *rest_count)
{
    for (size_t i = 0; i < exchange->query_count; i++) {
        vx_override next = exchange->query[i];
        if (strcmp(next.path, "max_pixels_changed") == 0)
            VX_TRY(
                read_limit(context, next, VX_MOST_PIXELS_CHANGED, &tolerance->max_pixels_changed));
        else if (strcmp(next.path, "max_color_delta") == 0)
            VX_TRY(read_limit(context, next, VX_MOST_COLOR_DELTA, &tolerance->max_color_delta));
        else
            rest[(*rest_count)++] = next;
    }
    return VX_OK;
}

static vx_status read_case(vx_context *context, vx_submission *submission, vx_check *check)
{
    VX_TRY(vx_submission_open(context, submission));
    if (submission->form.count == 0)
        return vx_fail(context, VX_INVALID,
                       "this takes a form with a request and its baseline: curl -F "
                       "request=@hut.json -F color=@hut.json.color.png -F "
                       "depth=@hut.json.depth.png");
    for (size_t file = 0; file < VX_BASELINE_FILES; file++)
        check->files[file] = take_baseline(&submission->form, file);

    const vx_exchange *exchange = submission->exchange;
    vx_override *query = vx_alloc(context, exchange->query_count + 1, sizeof *query);
    if (!query)
        return VX_NO_MEMORY;
    submission->query = query;
    vx_status status =
        split_query(context, exchange, &check->tolerance, query, &submission->query_count);
    if (status == VX_OK)
        status = vx_submission_read(context, submission, VX_REQUEST_FRAME, NULL);
    vx_free(query);
    return status;
}

/* Voxels are compared only if the form has their baseline. */
static vx_status capture(vx_context *context, const vx_submission *submission,
                         const vx_digest *of_world, vx_check *check)
{
    vx_capture_source source = {submission->request, NULL, of_world,
                                check->files[VX_VOXELS_FILE].present};
    if (source.with_voxels)
        VX_TRY(vx_request_world(context, source.request, &source.world));
    vx_status status = vx_capture_case(context, &source, &check->now, &submission->exchange->costs);
    vx_drop(source.world);
    return status;
}

static vx_status compare(vx_context *context, vx_submission *submission, vx_check *check,
                         vx_buffer *answer)
{
    vx_exchange *exchange = submission->exchange;
    vx_digest of_world;
    VX_TRY(read_case(context, submission, check));
    VX_TRY(vx_request_digest(context, submission->request, &of_world, NULL));
    VX_TRY(capture(context, submission, &of_world, check));
    VX_TRY(vx_check_run(context, check));

    vx_json json = vx_json_begin(context);
    vx_write_verdict(&json, &check->verdict);
    vx_write_tolerance(&json, check->tolerance);
    vx_json_number(&json, json.root, "revision", VX_REVISION);
    VX_TRY(vx_json_end(&json, answer));
    return vx_reply(context, exchange, MHD_HTTP_OK, "application/json", answer);
}

vx_status vx_handle_compare(vx_context *context, vx_exchange *exchange)
{
    vx_submission submission = {.exchange = exchange};
    vx_check check = {0};
    vx_buffer answer = {0};
    vx_status status = compare(context, &submission, &check, &answer);
    vx_buffer_free(&answer);
    vx_check_free(&check);
    vx_submission_close(&submission);
    return status;
}
