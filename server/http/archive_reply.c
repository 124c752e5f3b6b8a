#include "server/http/archive_reply.h"

#include <microhttpd.h>

#include "render/base/shared.h"
#include "server/base/clock.h"
#include "server/request/plan.h"

/* A piece of a stream ends with the view that passes either limit. */
enum { PIECE_BYTES = 2 << 20, PIECE_SECONDS = 1 };

typedef struct archive_reply {
    vx_submission *submission;
    vx_exchange *exchange;
    vx_frame_job *frames;
    vx_archive *archive;
    vx_warnings warnings; /* They carry over from piece to piece, for frame.json. */
    vx_job job;
    /* A worker owns these three while `is_drawing`, and the reading thread otherwise. */
    vx_buffer packed;
    bool is_complete, is_broken;
    atomic_bool is_drawing;
    vx_buffer sending; /* Only the reading thread uses these two. */
    size_t sent;
} archive_reply;

static void release(void *object)
{
    archive_reply *reply = object;
    vx_frame_job_free(reply->frames);
    vx_archive_free(reply->archive);
    vx_buffer_free(&reply->packed);
    vx_buffer_free(&reply->sending);
    vx_drop(reply->submission);
    vx_drop(reply->exchange);
}

static vx_status pack_file(vx_context *context, void *owner, vx_file *file)
{
    const archive_reply *reply = owner;
    return vx_archive_add(context, reply->archive, file->name, vx_buffer_bytes(&file->body));
}

static bool may_stream(const archive_reply *reply)
{
    return vx_request_plan(reply->submission->request)->animation.has_views;
}

static vx_status pack_piece(vx_context *context, archive_reply *reply, vx_costs *costs)
{
    const double end = vx_seconds() + PIECE_SECONDS;
    while (!vx_frame_job_is_done(reply->frames)) {
        if (may_stream(reply) && (reply->packed.size >= PIECE_BYTES || vx_seconds() > end))
            return VX_OK;
        VX_TRY(vx_frame_job_step(context, reply->frames, costs));
    }
    VX_TRY(vx_archive_finish(context, reply->archive));
    reply->is_complete = true;
    return VX_OK;
}

static vx_status run_piece(vx_context *context, void *argument)
{
    archive_reply *reply = argument;
    context->warnings = reply->warnings;
    const vx_status status = pack_piece(context, reply, &(vx_costs){0});
    reply->warnings = context->warnings;
    return status;
}

static void finish_piece(vx_context *context, void *argument, vx_status status)
{
    (void)context;
    archive_reply *reply = argument;
    reply->is_broken = status != VX_OK;
    reply->is_drawing = false;
    vx_reply_wake(reply->exchange);
    vx_drop(reply);
}

static void start_piece(archive_reply *reply)
{
    const vx_exchange *exchange = reply->exchange;
    reply->job = (vx_job){.run = run_piece,
                          .finish = finish_piece,
                          .argument = vx_keep(reply),
                          .timeout = vx_request_plan(reply->submission->request)->settings->timeout,
                          .client = &exchange->socket,
                          .background = true};
    reply->is_drawing = true;
    vx_pool_submit(exchange->service->pool, &reply->job);
}

/* The next piece is drawn while this one is sent. */
static ssize_t read_stream(void *state, char *out, size_t room)
{
    archive_reply *reply = state;
    if (reply->sent == reply->sending.size) {
        if (reply->is_drawing)
            return 0;
        if (reply->is_broken)
            return VX_STREAM_BROKEN;
        if (reply->is_complete && reply->packed.size == 0)
            return VX_STREAM_END;
        vx_buffer_free(&reply->sending);
        reply->sending = reply->packed;
        reply->packed = (vx_buffer){0};
        reply->sent = 0;
        if (!reply->is_complete)
            start_piece(reply);
    }
    const size_t left = reply->sending.size - reply->sent, size = left < room ? left : room;
    if (size)
        memcpy(out, reply->sending.data + reply->sent, size);
    reply->sent += size;
    return (ssize_t)size;
}

static void close_stream(void *state)
{
    archive_reply *reply = state;
    reply->job.cancelled = true;
    vx_drop(reply);
}

/* The first piece is drawn before the reply begins, so that most failures still get a status. */
static vx_status begin(vx_context *context, archive_reply *reply, vx_archive_format format)
{
    vx_exchange *exchange = reply->exchange;
    const vx_request *request = reply->submission->request;
    const char *media_type = vx_archive_media_type(format);
    VX_TRY(vx_check_room_for_files(context, request, may_stream(reply)));
    reply->archive = vx_archive_new(context, format, &reply->packed);
    if (!reply->archive)
        return VX_NO_MEMORY;
    VX_TRY(vx_frame_job_new(context, request, NULL,
                            (vx_file_target){.sink = pack_file, .owner = reply}, &exchange->costs,
                            &reply->frames));
    VX_TRY(pack_piece(context, reply, &exchange->costs));
    if (reply->is_complete)
        return vx_reply(context, exchange, MHD_HTTP_OK, media_type, &reply->packed);
    reply->warnings = context->warnings;
    return vx_reply_stream(context, exchange, media_type,
                           (vx_stream){read_stream, close_stream, vx_keep(reply)});
}

vx_status vx_reply_with_archive(vx_context *context, vx_submission *submission,
                                vx_archive_format format)
{
    archive_reply *reply = vx_new(context, sizeof *reply, release);
    if (!reply)
        return VX_NO_MEMORY;
    reply->submission = vx_keep(submission);
    reply->exchange = vx_keep(submission->exchange);
    const vx_status status = begin(context, reply, format);
    vx_drop(reply);
    return status;
}
