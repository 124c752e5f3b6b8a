/* The route POST /v1/batch, which streams a tar from server/batch/stream.h. */
#include <string.h>

#include "server/base/archive.h"
#include "server/base/json.h"
#include "server/batch/stream.h"
#include "server/http/routes.h"
#include "server/http/submission.h"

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

static vx_status open_sent(vx_context *context, void *owner, const char *path, vx_input *input)
{
    const vx_exchange *exchange = owner;
    return vx_service_open_sent(context, exchange->service, &exchange->form, path, input);
}

static vx_status get_stored(vx_context *context, void *owner, const char *id,
                            const vx_world **world)
{
    vx_source plain = vx_service_request_desc(((vx_exchange *)owner)->service).source;
    return plain.stored(context, plain.owner, id, world);
}

static vx_status find_lines(vx_context *context, const vx_form *form, vx_bytes *lines)
{
    size_t found = 0;
    for (const vx_form_part *part = form->parts; part < form->parts + form->count; part++) {
        if (strcmp(part->name, "request") == 0 || vx_json_is_likely(part->content)) {
            *lines = part->content;
            found++;
        }
    }
    if (found != 1)
        return vx_fail(context, VX_INVALID,
                       "a batch's form has one part of JSON Lines, not %zu, and the files that "
                       "they name: curl -F request=@views.jsonl -F file=@hut.vox",
                       found);
    return VX_OK;
}

static vx_status read_form(vx_context *context, vx_exchange *exchange, vx_batch_stream_desc *desc)
{
    VX_TRY(vx_form_read(context, exchange->content_type, desc->lines, &exchange->form));
    if (exchange->form.count == 0)
        return VX_OK;
    desc->common.source = (vx_source){open_sent, get_stored, exchange};
    return find_lines(context, &exchange->form, &desc->lines);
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
    vx_form_free(&exchange->form); /* An earlier attempt may have left one. */
    if (!vx_json_is_likely(desc.lines))
        VX_TRY(read_form(context, exchange, &desc));
    vx_batch_stream *stream;
    VX_TRY(vx_batch_stream_new(context, &desc, &stream));
    return vx_reply_stream(context, exchange, vx_archive_media_type(VX_ARCHIVE_TAR),
                           (vx_stream){read_batch, close_batch, stream});
}
