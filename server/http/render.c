/* Frames and probes. */
#include <microhttpd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/archive.h"
#include "server/frame/probe.h"
#include "server/http/routes.h"
#include "server/http/submission.h"

/* The q-value that an Accept header gives to a type that it names; else 0. */
static double preference(const char *accept, const char *media_type)
{
    const char *entry = strcasestr(accept, media_type);
    if (!entry)
        return 0;
    entry += strlen(media_type);
    if (!strchr(",; \t", *entry))
        return 0;
    const char *weight = strstr(entry, "q=");
    return weight && weight < entry + strcspn(entry, ",") ? strtod(weight + 2, NULL) : 1;
}

/* `curl --json` says that it accepts JSON whatever its user is after, which is `| tar x`. */
static bool is_curl_json(const vx_exchange *exchange, const char *accept)
{
    static const char curl[] = "curl/", json[] = "application/json";
    const char *agent = vx_exchange_header(exchange, "User-Agent");
    return agent && strncmp(agent, curl, strlen(curl)) == 0 && strcmp(accept, json) == 0 &&
           exchange->content_type && strcmp(exchange->content_type, json) == 0;
}

static vx_archive_format accepted_format(const vx_exchange *exchange)
{
    const char *accept = vx_exchange_header(exchange, "Accept");
    vx_archive_format best = VX_ARCHIVE_TAR;
    if (!accept || is_curl_json(exchange, accept))
        return best;
    for (vx_archive_format other = VX_ARCHIVE_ZIP; other <= VX_ARCHIVE_JSON; other++)
        if (preference(accept, vx_archive_media_type(other)) >
            preference(accept, vx_archive_media_type(best)))
            best = other;
    return best;
}

static vx_status reply_with_file(vx_context *context, void *exchange, vx_file *file)
{
    char disposition[32 + VX_FILE_NAME_SIZE];
    snprintf(disposition, sizeof disposition, "inline; filename=\"%s\"", file->name);
    VX_TRY(vx_reply(context, exchange, MHD_HTTP_OK, file->media_type, &file->body));
    vx_reply_header(exchange, "Content-Disposition", disposition);
    return VX_OK;
}

static vx_status add_to_archive(vx_context *context, void *archive, vx_file *file)
{
    return vx_archive_add(context, archive, file->name, vx_buffer_bytes(&file->body));
}

static vx_status reply_with_frame(vx_context *context, vx_exchange *exchange,
                                  const vx_request *request)
{
    VX_TRY(vx_job_frame_check_room(context, request));
    if (vx_request_file_count(request) == 1)
        return vx_job_frame(context, request, NULL, reply_with_file, exchange, &exchange->costs);

    vx_buffer body = {0};
    vx_archive_format format = accepted_format(exchange);
    vx_archive *archive = vx_archive_new(context, format, &body);
    vx_status status =
        archive ? vx_job_frame(context, request, NULL, add_to_archive, archive, &exchange->costs)
                : VX_NO_MEMORY;
    if (status == VX_OK)
        status = vx_archive_finish(context, archive);
    vx_archive_free(archive);
    if (status == VX_OK)
        status = vx_reply(context, exchange, MHD_HTTP_OK, vx_archive_media_type(format), &body);
    vx_buffer_free(&body);
    return status;
}

vx_status vx_handle_render(vx_context *context, vx_exchange *exchange)
{
    vx_submission submission = {.exchange = exchange};
    vx_status status = vx_submission_read(context, &submission, VX_REQUEST_FRAME, NULL);
    if (status == VX_OK)
        status = reply_with_frame(context, exchange, submission.request);
    vx_submission_close(&submission);
    return status;
}

static vx_status reply_unless_known(vx_context *context, vx_exchange *exchange,
                                    const vx_request *request)
{
    vx_digest of_files;
    VX_TRY(vx_request_digest(context, request, NULL, &of_files));
    const char *packing =
        vx_request_file_count(request) > 1 ? vx_archive_media_type(accepted_format(exchange)) : "";
    const vx_digest of_frame = vx_digest_with(&of_files, exchange->parameters[0]);
    const vx_digest content = vx_digest_with(&of_frame, packing);
    return vx_reply_if_unchanged(exchange, &content) ? VX_OK
                                                     : reply_with_frame(context, exchange, request);
}

vx_status vx_handle_render_stored(vx_context *context, vx_exchange *exchange)
{
    vx_submission submission = {.exchange = exchange};
    vx_status status =
        vx_submission_read(context, &submission, VX_REQUEST_FRAME, exchange->parameters[0]);
    if (status == VX_OK)
        status = reply_unless_known(context, exchange, submission.request);
    vx_submission_close(&submission);
    return status;
}

vx_status vx_handle_probe(vx_context *context, vx_exchange *exchange)
{
    vx_submission submission = {.exchange = exchange};
    vx_buffer answer = {0};
    vx_status status = vx_submission_read(context, &submission, VX_REQUEST_PROBE, NULL);
    if (status == VX_OK)
        status = vx_job_probe(context, submission.request, &answer, &exchange->costs);
    if (status == VX_OK)
        status = vx_reply(context, exchange, MHD_HTTP_OK, "application/json", &answer);
    vx_buffer_free(&answer);
    vx_submission_close(&submission);
    return status;
}
