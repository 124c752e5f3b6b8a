#include "render/import/reader/unpack.h"

#include <libdeflate.h>
#define ZLIB_CONST
#include <zlib.h>

#include "render/base/cursor.h"
#include "render/base/memory.h"

enum {
    BEST_RATIO = 1032, /* Deflate cannot compress more than this, so a larger claim is false. */
    USUAL_RATIO = 8,
    GROWTH = 4, /* libdeflate starts over when it runs out of room, so the room grows fast. */
    GZIP_FRAME_SIZE = 18,
    /* libdeflate cannot be interrupted, so larger output goes through the slower zlib. */
    MOST_AT_ONCE = 64 << 20,
    BYTES_A_POLL = 4 << 20,
};

static const struct {
    const char *name;
    int window_bits; /* This is how zlib names the wrapping. */
    enum libdeflate_result (*decompress)(struct libdeflate_decompressor *, const void *, size_t,
                                         void *, size_t, size_t *, size_t *);
} wrappings[] = {
    [VX_WRAP_NONE] = {"deflate", -MAX_WBITS, libdeflate_deflate_decompress_ex},
    [VX_WRAP_ZLIB] = {"zlib", MAX_WBITS, libdeflate_zlib_decompress_ex},
    [VX_WRAP_GZIP] = {"gzip", 16 + MAX_WBITS, libdeflate_gzip_decompress_ex},
};

vx_status vx_check_unpacked(vx_context *context, uint64_t size)
{
    if (size <= context->max_unpacked)
        return VX_OK;
    return vx_fail(context, VX_TOO_LARGE,
                   "it unpacks to more than the %zu bytes that --max-body allows: raise that limit",
                   context->max_unpacked);
}

/* One attempt to unpack a stream into `room` bytes. */
typedef struct attempt {
    vx_wrapping wrapping;
    vx_bytes packed;
    uint8_t *out;
    size_t room, consumed, produced;
    bool fitted;
} attempt;

static vx_status refuse_stream(vx_context *context, const attempt *one)
{
    return vx_fail(context, VX_INVALID,
                   "its %s stream of %zu bytes is cut off or damaged; get a whole copy of the file",
                   wrappings[one->wrapping].name, one->packed.size);
}

static vx_status inflate_at_once(vx_context *context, attempt *one)
{
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor)
        return vx_fail_for_malloc(context);
    enum libdeflate_result result =
        wrappings[one->wrapping].decompress(decompressor, one->packed.data, one->packed.size,
                                            one->out, one->room, &one->consumed, &one->produced);
    libdeflate_free_decompressor(decompressor);
    one->fitted = result == LIBDEFLATE_SUCCESS;
    return one->fitted || result == LIBDEFLATE_INSUFFICIENT_SPACE ? VX_OK
                                                                  : refuse_stream(context, one);
}

static uInt step_of(size_t left)
{
    return left < BYTES_A_POLL ? (uInt)left : BYTES_A_POLL;
}

static vx_status inflate_in_steps(vx_context *context, attempt *one)
{
    z_stream stream = {.next_in = one->packed.data, .next_out = one->out};
    int result = inflateInit2(&stream, wrappings[one->wrapping].window_bits);
    vx_status status = VX_OK;
    while (result == Z_OK && (status = vx_poll(context)) == VX_OK) {
        stream.avail_in = step_of(one->packed.size - stream.total_in);
        stream.avail_out = step_of(one->room - stream.total_out);
        result = inflate(&stream, Z_NO_FLUSH);
    }
    one->consumed = stream.total_in;
    one->produced = stream.total_out;
    one->fitted = result == Z_STREAM_END;
    inflateEnd(&stream);
    if (status != VX_OK || one->fitted || (result == Z_BUF_ERROR && one->produced == one->room))
        return status;
    if (result == Z_MEM_ERROR)
        return vx_fail_for_malloc(context);
    return refuse_stream(context, one);
}

static vx_status inflate_within(vx_context *context, attempt *one, vx_buffer *into)
{
    size_t before = into->size;
    one->out = vx_buffer_extend(context, into, one->room);
    if (!one->out)
        return VX_NO_MEMORY;
    vx_status status =
        one->room > MOST_AT_ONCE ? inflate_in_steps(context, one) : inflate_at_once(context, one);
    vx_buffer_truncate(into, before + (one->fitted ? one->produced : 0));
    return status;
}

vx_status vx_inflate(vx_context *context, vx_wrapping wrapping, vx_bytes packed, size_t expected,
                     vx_buffer *into, size_t *consumed)
{
    if (packed.size == 0)
        return vx_fail(context, VX_INVALID,
                       "its %s stream is missing, so the file is cut off; get a whole copy of it",
                       wrappings[wrapping].name);
    VX_TRY(vx_check_unpacked(context, into->size));
    size_t allowed = context->max_unpacked - into->size;
    size_t spare = into->capacity ? into->capacity - into->size - 1 : 0;
    bool credible = expected != 0 && expected / BEST_RATIO <= packed.size;
    size_t room = credible ? expected : packed.size * USUAL_RATIO;
    for (room = room > spare ? room : spare;; room *= GROWTH) {
        room = room < allowed ? room : allowed;
        attempt one = {wrapping, packed, .room = room};
        VX_TRY(inflate_within(context, &one, into));
        if (consumed)
            *consumed = one.consumed;
        if (one.fitted)
            return VX_OK;
        VX_TRY(vx_check_unpacked(context, (uint64_t)into->size + room + 1));
        VX_TRY(vx_poll(context));
    }
}

bool vx_is_gzip(vx_bytes head)
{
    return vx_bytes_start_with(head, "\x1f\x8b\x08");
}

vx_status vx_gunzip(vx_context *context, vx_bytes packed, vx_buffer *into)
{
    /* The last four bytes give the size of the last member, unless the file is cut off. */
    size_t expected =
        packed.size < GZIP_FRAME_SIZE ? 0 : vx_load_number(packed.data + packed.size - 4, 4, false);
    if (expected > context->max_unpacked)
        expected = 0;
    do {
        size_t consumed = 0;
        VX_TRY(vx_poll(context));
        VX_TRY(vx_inflate(context, VX_WRAP_GZIP, packed, expected, into, &consumed));
        packed = (vx_bytes){packed.data + consumed, packed.size - consumed};
    } while (vx_is_gzip(packed)); /* Like gzip itself, ignore any other trailing bytes. */
    return VX_OK;
}
