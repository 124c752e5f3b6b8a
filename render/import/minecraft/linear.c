#include "render/import/minecraft/linear.h"

#include <assert.h>
#include <lz4.h>
#include <zstd.h>

#include "render/base/cursor.h"
#include "render/base/memory.h"
#include "render/base/shared.h"

enum { REGION_SIDE = 32, TIME_SIZE = 8, LARGEST_CHUNK = 1 << 28 };
/* Versions 1 and 2 are one frame. Version 3, which is known as "Linear v2", has a grid of them. */
enum { GRID_VERSION = 3 };

static const char signature[] = "\xc3\xff\x13\x18\x3c\xca\x9d\x9a";

typedef struct linear_reader {
    vx_context *context;
    vx_linear_region *region;
    bool sizes_only;
    ZSTD_DCtx *zstd;
    size_t charged; /* for zstd's window */
    ZSTD_inBuffer frame;
    bool frame_ended;
    vx_buffer piece;
} linear_reader;

bool vx_linear_recognizes(vx_bytes head)
{
    return vx_bytes_start_with(head, signature);
}

/* Unpacks until `out` is full or the frame ends. */
static vx_status unpack(linear_reader *reader, ZSTD_outBuffer *out)
{
    vx_context *context = reader->context;
    while (out->pos < out->size && !reader->frame_ended) {
        size_t before = reader->frame.pos + out->pos;
        size_t result = ZSTD_decompressStream(reader->zstd, out, &reader->frame);
        if (ZSTD_isError(result))
            return vx_fail(context, VX_INVALID, "its zstd frame is damaged (%s)",
                           ZSTD_getErrorName(result));
        if (reader->frame.pos + out->pos == before)
            return vx_fail(context, VX_INVALID, "its zstd frame is cut off");
        reader->frame_ended = result == 0;
    }
    size_t held = ZSTD_sizeof_DCtx(reader->zstd);
    if (held > reader->charged) {
        VX_TRY(vx_charge(context, held - reader->charged));
        reader->charged = held;
    }
    return vx_poll(context);
}

/* Replaces `piece` with the frame's next bytes. */
static vx_status read_piece(linear_reader *reader, size_t size)
{
    vx_buffer_truncate(&reader->piece, 0);
    ZSTD_outBuffer out = {vx_buffer_extend(reader->context, &reader->piece, size), size, 0};
    if (!out.dst)
        return VX_NO_MEMORY;
    VX_TRY(unpack(reader, &out));
    return out.pos == size ? VX_OK
                           : vx_fail(reader->context, VX_INVALID, "its last chunks are missing");
}

static void begin_frame(linear_reader *reader, vx_bytes frame)
{
    reader->frame = (ZSTD_inBuffer){frame.data, frame.size, 0};
    reader->frame_ended = false;
}

/* Reading past the last chunk makes zstd test the frame's checksum. */
static vx_status end_frame(linear_reader *reader)
{
    uint8_t extra;
    ZSTD_outBuffer out = {&extra, 1, 0};
    VX_TRY(unpack(reader, &out));
    return out.pos == 0 ? VX_OK
                        : vx_fail(reader->context, VX_INVALID, "it holds more than its chunks");
}

static vx_status read_chunk(linear_reader *reader, struct vx_linear_chunk *chunk)
{
    vx_context *context = reader->context;
    vx_buffer *packed = &reader->region->packed;
    if (chunk->size > LARGEST_CHUNK || chunk->size > context->max_unpacked)
        return vx_fail(context, VX_INVALID, "a chunk claims to have %u bytes", chunk->size);
    if (chunk->size == 0)
        return VX_OK;
    VX_TRY(read_piece(reader, chunk->size));
    if (reader->sizes_only)
        return VX_OK;
    int room = LZ4_compressBound((int)chunk->size);
    chunk->packed_at = packed->size;
    char *out = (char *)vx_buffer_extend(context, packed, (size_t)room);
    if (!out)
        return VX_NO_MEMORY;
    chunk->packed_size = (uint32_t)LZ4_compress_default((const char *)reader->piece.data, out,
                                                        (int)chunk->size, room);
    vx_buffer_truncate(packed, chunk->packed_at + chunk->packed_size);
    return VX_OK;
}

/* The frame holds each chunk's size and time, and then the chunks. */
static vx_status read_one_frame(linear_reader *reader, vx_cursor *file)
{
    enum { REST_OF_HEADER = 15, ENTRY_SIZE = 8 };
    struct vx_linear_chunk *chunks = reader->region->chunks;
    vx_cursor_take(file, REST_OF_HEADER, 1);
    VX_TRY(file->status);
    begin_frame(reader, vx_cursor_take(file, vx_cursor_left(file), 1));
    VX_TRY(read_piece(reader, VX_LINEAR_CHUNKS * ENTRY_SIZE));
    for (size_t i = 0; i < VX_LINEAR_CHUNKS; i++)
        chunks[i].size = (uint32_t)vx_load_number(reader->piece.data + i * ENTRY_SIZE, 4, true);
    if (reader->sizes_only)
        return VX_OK;
    for (size_t i = 0; i < VX_LINEAR_CHUNKS; i++)
        VX_TRY(read_chunk(reader, &chunks[i]));
    return end_frame(reader);
}

/* A frame of the grid holds a square of chunks, each after its size and its time. */
static vx_status read_square(linear_reader *reader, size_t corner, size_t side)
{
    for (size_t i = 0; i < side * side; i++) {
        struct vx_linear_chunk *chunk =
            &reader->region->chunks[corner + i % side * REGION_SIDE + i / side];
        VX_TRY(read_piece(reader, 4 + TIME_SIZE));
        uint32_t size = (uint32_t)vx_load_number(reader->piece.data, 4, true);
        chunk->size = size > TIME_SIZE ? size - TIME_SIZE : 0;
        VX_TRY(read_chunk(reader, chunk));
    }
    return end_frame(reader);
}

static vx_status read_grid(linear_reader *reader, vx_cursor *file)
{
    enum { PLACE_AND_BITMAP = 8 + VX_LINEAR_CHUNKS / 8, ENTRY_SIZE = 13 };
    size_t across = vx_cursor_u8(file);
    if (across == 0 || REGION_SIDE % across != 0)
        return vx_cursor_fail(file, "a region cannot be cut into %zu squares a side", across);
    vx_cursor_take(file, PLACE_AND_BITMAP, 1);
    for (uint8_t length; (length = vx_cursor_u8(file)) != 0;) /* Skip the named numbers. */
        vx_cursor_take(file, length + 4u, 1);
    vx_cursor entries = *file;
    vx_cursor_take(file, across * across, ENTRY_SIZE);
    VX_TRY(file->status);
    size_t side = REGION_SIDE / across;
    for (size_t i = 0; i < across * across; i++) {
        const uint32_t size = vx_cursor_u32(&entries);
        vx_cursor_take(&entries, ENTRY_SIZE - sizeof size, 1);
        begin_frame(reader, vx_cursor_take(file, size, 1));
        VX_TRY(file->status);
        if (reader->frame.size > 0)
            VX_TRY(read_square(reader, (i % across * REGION_SIDE + i / across) * side, side));
    }
    return VX_OK;
}

static vx_status read_file(linear_reader *reader, vx_bytes bytes)
{
    vx_cursor file = {reader->context, bytes, "the header", .big_endian = true};
    if (!reader->zstd)
        return vx_fail_for_malloc(reader->context);
    if (!vx_linear_recognizes(bytes))
        return vx_fail(reader->context, VX_INVALID, "it does not start as a .linear file does");
    vx_cursor_take(&file, strlen(signature), 1);
    unsigned version = vx_cursor_u8(&file);
    vx_cursor_take(&file, TIME_SIZE, 1);
    VX_TRY(file.status);
    if (version == 0 || version > GRID_VERSION)
        return vx_fail(reader->context, VX_INVALID, "its version, %u, is none of 1, 2 and 3",
                       version);
    return version == GRID_VERSION ? read_grid(reader, &file) : read_one_frame(reader, &file);
}

static void release(void *region)
{
    vx_buffer_free(&((vx_linear_region *)region)->packed);
}

vx_status vx_linear_read(vx_context *context, vx_bytes file, bool sizes_only,
                         const vx_linear_region **region)
{
    linear_reader reader = {context, vx_new(context, sizeof **region, release),
                            .sizes_only = sizes_only};
    if (!reader.region)
        return VX_NO_MEMORY;
    reader.zstd = ZSTD_createDCtx();
    vx_status status = read_file(&reader, file);
    ZSTD_freeDCtx(reader.zstd);
    vx_refund(context->budget, reader.charged);
    vx_buffer_free(&reader.piece);
    if (status == VX_OK)
        *region = reader.region;
    else
        vx_drop(reader.region);
    return status;
}

vx_status vx_linear_chunk(vx_context *context, const vx_linear_region *region, size_t index,
                          vx_buffer *into)
{
    const struct vx_linear_chunk *chunk = &region->chunks[index];
    assert(index < VX_LINEAR_CHUNKS && chunk->packed_size > 0);
    char *out = (char *)vx_buffer_extend(context, into, chunk->size);
    if (!out)
        return VX_NO_MEMORY;
    LZ4_decompress_safe((const char *)region->packed.data + chunk->packed_at, out,
                        (int)chunk->packed_size, (int)chunk->size);
    return VX_OK;
}
