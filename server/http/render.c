/* The routes that render frames and answer probes. */
#include <microhttpd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/base/shared.h"
#include "server/frame/probe.h"
#include "server/http/archive_reply.h"
#include "server/http/routes.h"
#include "server/http/submission.h"

/* What an Accept header says of one media type. Its most specific range decides (RFC 9110). */
typedef struct preference {
    double weight;
    size_t specificity; /* 3 for the type itself, less for wildcards, and 0 if no range matches */
} preference;

static preference preference_for(const char *accept, const char *media_type)
{
    preference found = {0};
    for (const char *range = accept; *(range += strspn(range, ", \t"));
         range += strcspn(range, ",")) {
        size_t length = strcspn(range, ",; \t"), specificity = 0;
        if (length == strlen(media_type) && strncasecmp(range, media_type, length) == 0)
            specificity = 3;
        else if (length == strlen("*/*") && strncmp(range, "*/*", length) == 0)
            specificity = 1;
        else if (length > 2 && strncmp(range + length - 2, "/*", 2) == 0 &&
                 strncasecmp(range, media_type, length - 1) == 0)
            specificity = 2;
        if (specificity <= found.specificity)
            continue;
        const char *weight = strcasestr(range, "q=");
        bool has_weight = weight && weight < range + strcspn(range, ",");
        found = (preference){has_weight ? strtod(weight + 2, NULL) : 1, specificity};
    }
    return found;
}

/* `curl --json` always claims to accept JSON, although its users usually pipe the reply into
 * tar. */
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
    for (vx_archive_format other = VX_ARCHIVE_ZIP; other <= VX_ARCHIVE_JSON; other++) {
        preference ours = preference_for(accept, vx_archive_media_type(best));
        preference theirs = preference_for(accept, vx_archive_media_type(other));
        if (theirs.weight > ours.weight || (theirs.weight == ours.weight && theirs.weight > 0 &&
                                            theirs.specificity > ours.specificity))
            best = other;
    }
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

static vx_status reply_with_frame(vx_context *context, vx_submission *submission)
{
    vx_exchange *exchange = submission->exchange;
    const vx_request *request = submission->request;
    if (vx_request_file_count(request) > 1)
        return vx_reply_with_archive(context, submission, accepted_format(exchange));
    VX_TRY(vx_check_room_for_files(context, request, false));
    return vx_render_files(context, request, NULL, reply_with_file, exchange, &exchange->costs);
}

static void close_submission(void *submission)
{
    vx_submission_close(submission);
}

/* The submission is counted, because a streamed reply outlives the handler. */
static vx_status handle(vx_context *context, vx_exchange *exchange, const char *id,
                        vx_status (*reply)(vx_context *, vx_submission *))
{
    vx_submission *submission = vx_new(context, sizeof *submission, close_submission);
    if (!submission)
        return VX_NO_MEMORY;
    submission->exchange = exchange;
    vx_status status = vx_submission_read(context, submission, VX_REQUEST_FRAME, id);
    if (status == VX_OK)
        status = reply(context, submission);
    vx_drop(submission);
    return status;
}

vx_status vx_handle_render(vx_context *context, vx_exchange *exchange)
{
    return handle(context, exchange, NULL, reply_with_frame);
}

static vx_status reply_unless_known(vx_context *context, vx_submission *submission)
{
    vx_exchange *exchange = submission->exchange;
    const vx_request *request = submission->request;
    vx_digest of_files;
    VX_TRY(vx_request_digest(context, request, NULL, &of_files));
    const char *packing =
        vx_request_file_count(request) > 1 ? vx_archive_media_type(accepted_format(exchange)) : "";
    const vx_digest of_frame = vx_digest_with(&of_files, exchange->parameters[0]);
    const vx_digest content = vx_digest_with(&of_frame, packing);
    return vx_reply_if_unchanged(exchange, &content) ? VX_OK
                                                     : reply_with_frame(context, submission);
}

vx_status vx_handle_render_stored(vx_context *context, vx_exchange *exchange)
{
    return handle(context, exchange, exchange->parameters[0], reply_unless_known);
}

vx_status vx_handle_probe(vx_context *context, vx_exchange *exchange)
{
    vx_submission submission = {.exchange = exchange};
    vx_buffer answer = {0};
    vx_status status = vx_submission_read(context, &submission, VX_REQUEST_PROBE, NULL);
    if (status == VX_OK)
        status = vx_answer_probe(context, submission.request, &answer, &exchange->costs);
    if (status == VX_OK)
        status = vx_reply(context, exchange, MHD_HTTP_OK, "application/json", &answer);
    vx_buffer_free(&answer);
    vx_submission_close(&submission);
    return status;
}
