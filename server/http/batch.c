/* POST /v1/batch. */
#include "server/base/archive.h"
#include "server/http/routes.h"
#include "server/http/submission.h"
#include "server/jobs/batch/stream.h"

static ssize_t read_batch(void *stream, char *out, size_t room)
{
    vx_batch_state state = vx_batch_stream_read(stream, out, &room);
    if (state == VX_BATCH_RUNS)
        return (ssize_t)room;
    return state == VX_BATCH_ENDED ? VX_STREAM_END : VX_STREAM_BROKEN;
}

static void close_batch(void *stream)
{
    vx_batch_stream_close(stream);
}

static void wake(void *exchange)
{
    vx_reply_wake(exchange);
}

vx_status vx_handle_batch(vx_context *context, vx_exchange *exchange)
{
    vx_batch_stream_desc desc = {.lines = vx_buffer_bytes(&exchange->body),
                                 .common = vx_service_request_desc(exchange->service),
                                 .pool = exchange->service->pool,
                                 .worlds = exchange->service->recent,
                                 .client = &exchange->socket,
                                 .wake = wake,
                                 .owner = exchange};
    desc.common.overrides = exchange->query;
    desc.common.override_count = exchange->query_count;
    vx_batch_stream *stream;
    VX_TRY(vx_batch_stream_new(context, &desc, &stream));
    return vx_reply_stream(context, exchange, vx_archive_media_type(VX_ARCHIVE_TAR),
                           (vx_stream){read_batch, close_batch, stream});
}
