#include "server/batch/stream.h"

#include <string.h>

#include "render/base/memory.h"
#include "render/base/shared.h"
#include "server/base/archive.h"
#include "server/base/path.h"
#include "server/batch/outcome.h"
#include "server/frame/frame.h"
#include "server/items/item_loader.h"

enum { SLOTS_A_WORKER = 2, MAX_WAITING_BYTES = 32 << 20, WAITING_SHARE_OF_BUDGET = 16 };

/* The stream has a piece for each line, and a last one for its end. Piece i uses slot i % count.
 * The reader starts it, a worker packs it, and the reader sends it. A tar is only its members in a
 * row, so each piece can be packed by itself. */
typedef struct slot {
    vx_job job;
    vx_batch_stream *stream;
    size_t piece;
    vx_archive *archive; /* while it is packed */
    vx_buffer packed;
    bool is_alone;       /* no other piece of the stream holds memory meanwhile */
    bool lacked_memory;  /* perhaps only because other pieces wait to be sent */
    atomic_bool is_done; /* once this is set, only the reading thread uses the slot */
} slot;

struct vx_batch_stream {
    vx_batch_stream_desc desc;
    vx_item_loader loader;
    vx_override *overrides;
    vx_items items;
    vx_outcome *outcomes;
    atomic_bool broken;
    atomic_size_t waiting_bytes;
    size_t max_waiting_bytes;

    /* Only the reading thread uses the rest. */
    size_t started, sent; /* pieces */
    size_t sent_bytes;    /* of the next piece */
    bool one_at_a_time;   /* set once a piece has run out of memory */
    size_t slot_count;
    slot slots[];
};

static void release(void *object)
{
    vx_batch_stream *stream = object;
    for (size_t i = 0; i < stream->slot_count; i++)
        vx_buffer_free(&stream->slots[i].packed);
    for (size_t i = 0; stream->outcomes && i < stream->items.count; i++)
        vx_outcome_free(&stream->outcomes[i]);
    for (size_t i = 0; stream->overrides && i < stream->desc.common.override_count; i++) {
        vx_free((char *)stream->overrides[i].path);
        vx_free((char *)stream->overrides[i].value);
    }
    vx_free(stream->overrides);
    vx_free(stream->outcomes);
    vx_items_free(&stream->items);
    vx_item_loader_free(&stream->loader);
    vx_drop(stream->desc.owner);
}

static vx_status pack_file(vx_context *context, void *owner, vx_file *file)
{
    const slot *self = owner;
    char path[PATH_MAX];
    VX_TRY(vx_path_print(context, path, "%s/%s", self->stream->items.all[self->piece].name,
                         file->name));
    return vx_archive_add(context, self->archive, path, vx_buffer_bytes(&file->body));
}

static vx_status draw_line(vx_context *context, slot *self, vx_open_item *opened)
{
    vx_outcome *outcome = &self->stream->outcomes[self->piece];
    VX_TRY(vx_item_open(context, &self->stream->loader, outcome->item, opened));
    VX_TRY(vx_item_digest(context, opened, NULL));
    VX_TRY(vx_item_load(context, opened));
    VX_TRY(
        vx_render_files(context, opened->request, opened->world, pack_file, self, &(vx_costs){0}));
    outcome->text = vx_caption_pack(context, opened->request, opened->world);
    outcome->verdict = VX_ITEM_OK;
    return outcome->text ? VX_OK : VX_NO_MEMORY;
}

static vx_status pack_line(vx_context *context, slot *self)
{
    vx_open_item opened = {0};
    vx_status status = draw_line(context, self, &opened);
    vx_item_close(&opened);
    return status;
}

static vx_status pack_end(vx_context *context, slot *self)
{
    vx_buffer results = {0};
    vx_status status = VX_OK;
    for (size_t i = 0; i < self->stream->items.count && status == VX_OK; i++)
        status = vx_outcome_print(context, &self->stream->outcomes[i], &results);
    if (status == VX_OK)
        status = vx_archive_add(context, self->archive, "results.jsonl", vx_buffer_bytes(&results));
    vx_buffer_free(&results);
    return status == VX_OK ? vx_archive_finish(context, self->archive) : status;
}

static bool is_end(const slot *self)
{
    return self->piece == self->stream->items.count;
}

static vx_status pack(vx_context *context, void *argument)
{
    slot *self = argument;
    self->archive = vx_archive_new(context, VX_ARCHIVE_TAR, &self->packed);
    if (!self->archive)
        return VX_NO_MEMORY;
    vx_status status = is_end(self) ? pack_end(context, self) : pack_line(context, self);
    vx_archive_free(self->archive);
    if (status != VX_OK)
        vx_buffer_free(&self->packed);
    return status;
}

static void finish(vx_context *context, void *argument, vx_status status)
{
    slot *self = argument;
    vx_batch_stream *stream = self->stream;
    self->lacked_memory = status == VX_NO_MEMORY && !self->is_alone;
    if (status == VX_CANCELLED || (status != VX_OK && is_end(self)))
        stream->broken = true;
    else if (status != VX_OK && !self->lacked_memory)
        vx_outcome_fail(context, &stream->outcomes[self->piece]);
    stream->waiting_bytes += self->packed.size;
    self->is_done = true;
    stream->desc.wake(stream->desc.owner);
    vx_drop(stream);
}

static void start(vx_batch_stream *stream, size_t piece)
{
    slot *self = &stream->slots[piece % stream->slot_count];
    *self = (slot){.job = {.run = pack,
                           .finish = finish,
                           .argument = self,
                           .timeout = stream->desc.common.settings->timeout,
                           .client = stream->desc.client,
                           .background = true},
                   .stream = vx_keep(stream),
                   .piece = piece,
                   .is_alone = stream->one_at_a_time || piece == stream->items.count};
    vx_pool_submit(stream->desc.pool, &self->job);
}

static bool may_start_another(const vx_batch_stream *stream)
{
    if (stream->started == stream->sent)
        return stream->started <= stream->items.count;
    return !stream->one_at_a_time && stream->started < stream->items.count &&
           stream->started - stream->sent < stream->slot_count &&
           stream->waiting_bytes < stream->max_waiting_bytes;
}

/* Returns the number of bytes written, which is 0 for an empty piece. */
static size_t send_some(vx_batch_stream *stream, slot *next, char *out, size_t room)
{
    size_t left = next->packed.size - stream->sent_bytes, size = left < room ? left : room;
    if (size)
        memcpy(out, next->packed.data + stream->sent_bytes, size);
    stream->sent_bytes += size;
    if (size == left) {
        stream->waiting_bytes -= next->packed.size;
        vx_buffer_free(&next->packed);
        stream->sent_bytes = 0;
        stream->sent++;
    }
    return size;
}

/* Discards the pieces that were drawn ahead, so that the next one has all the memory. Returns false
 * while some of them are still being drawn. */
static bool restart_one_at_a_time(vx_batch_stream *stream)
{
    stream->one_at_a_time = true;
    for (size_t piece = stream->sent; piece < stream->started; piece++)
        if (!stream->slots[piece % stream->slot_count].is_done)
            return false;
    while (stream->started > stream->sent) {
        vx_outcome *outcome = &stream->outcomes[--stream->started];
        vx_outcome_free(outcome);
        *outcome = (vx_outcome){.item = outcome->item};
        vx_buffer_free(&stream->slots[stream->started % stream->slot_count].packed);
    }
    stream->waiting_bytes = 0;
    return true;
}

vx_batch_state vx_batch_stream_read(vx_batch_stream *stream, char *out, size_t *size)
{
    size_t room = *size;
    for (*size = 0; *size == 0;) {
        if (stream->sent > stream->items.count)
            return VX_BATCH_ENDED;
        while (!stream->broken && may_start_another(stream))
            start(stream, stream->started++);
        slot *next = &stream->slots[stream->sent % stream->slot_count];
        /* A piece sets `broken` before `is_done`, so they are read in the other order. */
        bool is_done = next->is_done;
        if (stream->broken)
            return VX_BATCH_BROKEN;
        if (!is_done)
            break;
        if (!next->lacked_memory)
            *size = send_some(stream, next, out, room);
        else if (!restart_one_at_a_time(stream))
            break;
    }
    return VX_BATCH_RUNS;
}

void vx_batch_stream_close(vx_batch_stream *stream)
{
    for (size_t i = 0; i < stream->slot_count; i++)
        stream->slots[i].job.cancelled = true;
    vx_drop(stream);
}

/* A query's texts are freed with its connection, and a line may still be drawn after that. */
static vx_status copy_overrides(vx_context *context, vx_batch_stream *stream)
{
    const vx_request_desc *common = &stream->desc.common;
    stream->overrides = vx_alloc_zeroed(context, common->override_count + 1, sizeof(vx_override));
    if (!stream->overrides)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < common->override_count; i++) {
        vx_override given = common->overrides[i], *copy = &stream->overrides[i];
        if (!(copy->path = vx_copy_text(context, given.path, strlen(given.path))) ||
            !(copy->value = vx_copy_text(context, given.value, strlen(given.value))))
            return VX_NO_MEMORY;
    }
    stream->loader.common.overrides = stream->overrides;
    return VX_OK;
}

static vx_status prepare(vx_context *context, vx_batch_stream *stream)
{
    vx_items *items = &stream->items;
    VX_TRY(copy_overrides(context, stream));
    VX_TRY(
        vx_items_add_lines(context, items, stream->desc.common.settings, stream->desc.lines, "-"));
    if (items->count == 0)
        return vx_fail(context, VX_SYNTAX,
                       "the batch is empty: send JSON Lines, a request with a \"name\" on each");
    vx_item_index index;
    VX_TRY(vx_items_index(context, items, &index));
    vx_free(index.sorted);
    VX_TRY(vx_item_loader_check(context, &stream->loader, items));
    stream->outcomes = vx_alloc_zeroed(context, items->count, sizeof *stream->outcomes);
    if (!stream->outcomes)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < items->count; i++)
        stream->outcomes[i].item = &items->all[i];
    return VX_OK;
}

vx_status vx_batch_stream_new(vx_context *context, const vx_batch_stream_desc *desc,
                              vx_batch_stream **stream)
{
    size_t slot_count = SLOTS_A_WORKER * vx_pool_measure(desc->pool).workers;
    vx_batch_stream *fresh = vx_new(context, sizeof *fresh + slot_count * sizeof(slot), release);
    if (!fresh)
        return VX_NO_MEMORY;
    fresh->desc = *desc;
    fresh->loader.common = desc->common;
    fresh->loader.worlds = desc->worlds;
    fresh->slot_count = slot_count;
    size_t share = context->budget->limit / WAITING_SHARE_OF_BUDGET;
    fresh->max_waiting_bytes = share < MAX_WAITING_BYTES ? share : MAX_WAITING_BYTES;
    vx_keep(desc->owner);
    vx_status status = prepare(context, fresh);
    if (status == VX_OK)
        *stream = fresh;
    else
        vx_drop(fresh);
    return status;
}
