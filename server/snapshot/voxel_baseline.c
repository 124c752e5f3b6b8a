#include "server/snapshot/voxel_baseline.h"

#include <endian.h>
#include <inttypes.h>
#include <stdio.h>
#include <zlib.h>

#include "render/base/cursor.h"
#include "render/base/memory.h"
#include "render/base/version.h"
#include "render/import/import.h"
#include "render/import/reader/unpack.h"
#include "render/world/diff.h"
#include "render/world/stored.h"
#include "render/world/transform.h"
#include "server/base/text.h"

#define SIGNATURE "VXVB"

enum {
    FORMAT_VERSION = 1,
    HEADER_SIZE = 16,
    MAX_FRAMES = 10000,
    MAX_FRAMES_DESCRIBED = 8,
    COMPRESSION_LEVEL = 4, /* Higher levels cost every check much time, and save few bytes. */
};

static bool are_equal(const vx_buffer *a, const vx_buffer *b)
{
    return a->size == b->size && (a->size == 0 || memcmp(a->data, b->data, a->size) == 0);
}

typedef struct writer {
    vx_context *context;
    vx_buffer *out;
    vx_buffer frame, previous; /* Stored worlds, before compression. */
} writer;

static vx_status put_number(writer *self, uint32_t number)
{
    uint32_t bytes = htole32(number);
    return vx_buffer_append(self->context, self->out, &bytes, sizeof bytes);
}

static vx_status put_header(writer *self, uint32_t frames)
{
    if (frames > MAX_FRAMES)
        return vx_fail(self->context, VX_TOO_LARGE,
                       "the file has %" PRIu32 " frames, and a baseline holds at most %d: make the "
                       "case a request that names the file",
                       frames, MAX_FRAMES);
    VX_TRY(vx_buffer_append(self->context, self->out, SIGNATURE, strlen(SIGNATURE)));
    VX_TRY(put_number(self, FORMAT_VERSION));
    VX_TRY(put_number(self, VX_REVISION));
    return put_number(self, frames);
}

static vx_status put_frame(writer *self, const vx_world *world)
{
    vx_buffer spare = self->previous;
    self->previous = self->frame;
    self->frame = spare;
    vx_buffer_truncate(&self->frame, 0);
    VX_TRY(vx_world_write(self->context, world, &self->frame));
    VX_TRY(vx_check_unpacked(self->context, self->frame.size));
    if (are_equal(&self->frame, &self->previous))
        return put_number(self, 0);

    size_t start = self->out->size;
    uLongf size = compressBound(self->frame.size);
    uint8_t *room = vx_buffer_extend(self->context, self->out, sizeof(uint32_t) + size);
    if (!room)
        return VX_NO_MEMORY;
    if (compress2(room + sizeof(uint32_t), &size, self->frame.data, self->frame.size,
                  COMPRESSION_LEVEL) != Z_OK)
        return vx_fail_for_malloc(self->context);
    memcpy(room, &(uint32_t){htole32((uint32_t)size)}, sizeof(uint32_t));
    vx_buffer_truncate(self->out, start + sizeof(uint32_t) + size);
    return VX_OK;
}

static vx_status put_animation(writer *self, const vx_request *request)
{
    vx_file_frame frame = {0};
    do {
        const vx_world *world;
        VX_TRY(vx_request_world_at(self->context, request, &frame, &world));
        vx_status status =
            frame.index == 0 ? put_header(self, frame.count ? frame.count : 1) : VX_OK;
        if (status == VX_OK)
            status = put_frame(self, world);
        vx_drop(world);
        VX_TRY(status);
    } while (++frame.index < frame.count);
    return VX_OK;
}

static vx_status put_all(writer *self, const vx_request *request, const vx_world *world)
{
    if (vx_import_is_animated(world->format))
        return put_animation(self, request);
    VX_TRY(put_header(self, 1));
    return put_frame(self, world);
}

vx_status vx_voxel_baseline_write(vx_context *context, const vx_request *request,
                                  const vx_world *world, vx_buffer *out)
{
    writer self = {.context = context, .out = out};
    vx_status status = put_all(&self, request, world);
    vx_buffer_free(&self.frame);
    vx_buffer_free(&self.previous);
    return status;
}

vx_bytes vx_voxel_baseline_frames(vx_bytes baseline)
{
    if (baseline.size < HEADER_SIZE || !vx_bytes_start_with(baseline, SIGNATURE))
        return (vx_bytes){0};
    return (vx_bytes){baseline.data + HEADER_SIZE, baseline.size - HEADER_SIZE};
}

/* Reads a baseline one frame at a time. */
typedef struct reader {
    vx_cursor cursor;
    uint32_t revision, frames;
    vx_buffer frame;
    const vx_world *world; /* The frame as a world. It is NULL until it is needed. */
} reader;

static vx_status read_header(vx_context *context, vx_bytes bytes, reader *self)
{
    if (!vx_voxel_baseline_frames(bytes).size)
        return vx_fail(context, VX_INVALID, "it is not a baseline of voxels");
    self->cursor = (vx_cursor){context, bytes, "the frames", .at = strlen(SIGNATURE)};
    uint32_t version = vx_cursor_u32(&self->cursor);
    self->revision = vx_cursor_u32(&self->cursor);
    self->frames = vx_cursor_u32(&self->cursor);
    if (version != FORMAT_VERSION)
        return vx_fail(context, VX_INVALID,
                       "it has version %" PRIu32 ", which needs a newer voxshot", version);
    return VX_OK;
}

static vx_status read_frame(vx_context *context, reader *self)
{
    vx_bytes packed = vx_cursor_take(&self->cursor, vx_cursor_u32(&self->cursor), 1);
    if (self->cursor.status != VX_OK || packed.size == 0)
        return self->cursor.status;
    vx_drop(self->world);
    self->world = NULL;
    vx_buffer_truncate(&self->frame, 0);
    return vx_inflate(context, VX_WRAP_ZLIB, packed, 0, &self->frame, NULL);
}

static vx_status load_world(vx_context *context, reader *self)
{
    return self->world ? VX_OK
                       : vx_world_read(context, vx_buffer_bytes(&self->frame), &self->world);
}

/* The differences between two worlds. */
typedef struct differences {
    vx_clusters clusters[VX_CHANGE_KINDS];
    uint32_t frame;
    bool any, any_renamed; /* The latter is false if only the looks of materials differ. */
} differences;

static vx_status collect(void *argument, vx_box box, const vx_material *before,
                         const vx_material *after)
{
    differences *found = argument;
    vx_change_kind kind = !before ? VX_ADDED : !after ? VX_REMOVED : VX_RECOLORED;
    double voxels = vx_box_volume(box);
    vx_clusters_add(&found->clusters[kind],
                    (vx_change){kind, box, voxels < 0x1p53 ? (uint64_t)voxels : 1ULL << 53, before,
                                after, found->frame});
    found->any = true;
    found->any_renamed |= kind != VX_RECOLORED || strcmp(before->name, after->name) != 0;
    return VX_OK;
}

static vx_status note_any(void *argument, vx_box box, const vx_material *before,
                          const vx_material *after)
{
    (void)box, (void)before, (void)after;
    *(bool *)argument = true;
    return VX_OK;
}

/* Adds a line if the later world is the earlier one in another place. */
static vx_status describe_move(vx_context *context, const vx_world *before, const vx_world *after,
                               const char *prefix, vx_verdict *verdict)
{
    vx_box from = vx_world_bounds(before), to = vx_world_bounds(after);
    vx_transform move = {0};
    for (int axis = 0; axis < 3; axis++) {
        if (vx_box_side(from, axis) != vx_box_side(to, axis))
            return VX_OK;
        move.offset[axis] = (int64_t)to.from[axis] - from.from[axis];
    }
    const int64_t *by = move.offset;
    if (by[0] == 0 && by[1] == 0 && by[2] == 0)
        return VX_OK;
    const vx_world *moved;
    bool differs = false;
    VX_TRY(vx_world_transform(context, before, &move, &moved));
    vx_status status = vx_world_diff(context, moved, after, note_any, &differs);
    vx_drop(moved);
    if (status != VX_OK || differs)
        return status;
    return vx_verdict_add_line(context, verdict,
                               "%sthe whole model moved by (%" PRId64 ", %" PRId64 ", %" PRId64 ")",
                               prefix, by[0], by[1], by[2]);
}

typedef struct comparison {
    reader before, after;
    vx_verdict *verdict;
    uint32_t changed_frames;
    bool any_renamed;
} comparison;

static vx_status compare_frame(vx_context *context, comparison *self, uint32_t frame)
{
    VX_TRY(read_frame(context, &self->before));
    VX_TRY(read_frame(context, &self->after));
    if (are_equal(&self->before.frame, &self->after.frame))
        return VX_OK;
    VX_TRY(load_world(context, &self->before));
    VX_TRY(load_world(context, &self->after));
    differences found = {.frame = frame};
    VX_TRY(vx_world_diff(context, self->before.world, self->after.world, collect, &found));
    self->any_renamed |= found.any_renamed;
    if (!found.any || ++self->changed_frames > MAX_FRAMES_DESCRIBED)
        return VX_OK;

    char prefix[32] = "";
    if (self->after.frames > 1)
        snprintf(prefix, sizeof prefix, "frame %" PRIu32 ": ", frame);
    VX_TRY(describe_move(context, self->before.world, self->after.world, prefix, self->verdict));
    vx_changes changes = {0};
    for (vx_change_kind kind = 0; kind < VX_CHANGE_KINDS; kind++)
        vx_clusters_finish(&found.clusters[kind], &changes);
    self->verdict->exact = true;
    return vx_verdict_add_changes(context, self->verdict, &changes, prefix);
}

static vx_status compare_frames(vx_context *context, comparison *self)
{
    vx_verdict *verdict = self->verdict;
    uint32_t was = self->before.frames, now = self->after.frames;
    for (uint32_t frame = 0; frame < was && frame < now; frame++)
        VX_TRY(compare_frame(context, self, frame));
    if (self->changed_frames == 0 && was == now)
        return VX_OK;

    verdict->status = VX_CASE_CHANGED;
    verdict->cause = "scene";
    if (self->changed_frames > MAX_FRAMES_DESCRIBED) {
        uint32_t more = self->changed_frames - MAX_FRAMES_DESCRIBED;
        VX_TRY(vx_verdict_add_line(context, verdict, "%" PRIu32 " more frame%s changed", more,
                                   vx_plural(more)));
    }
    if (was != now)
        return vx_verdict_add_line(context, verdict,
                                   "the file had %" PRIu32 " frame%s, and now has %" PRIu32, was,
                                   vx_plural(was), now);
    if (self->any_renamed || self->before.revision == VX_REVISION)
        return VX_OK;
    verdict->cause = "revision";
    return vx_verdict_add_line(context, verdict,
                               "the revision changed from %" PRIu32 " to %d: every voxel has the "
                               "same material, but this voxshot gives some another look",
                               self->before.revision, VX_REVISION);
}

vx_status vx_voxel_baseline_compare(vx_context *context, vx_bytes before, vx_bytes after,
                                    vx_verdict *verdict)
{
    comparison self = {.verdict = verdict};
    vx_status status = read_header(context, before, &self.before);
    if (status == VX_OK)
        status = read_header(context, after, &self.after);
    if (status == VX_OK)
        status = compare_frames(context, &self);
    vx_drop(self.before.world);
    vx_drop(self.after.world);
    vx_buffer_free(&self.before.frame);
    vx_buffer_free(&self.after.frame);
    return status;
}
