#include "render/import/unpack.h"

#include <libdeflate.h>

#include "render/base/memory.h"
#include "render/import/cursor.h"

enum {
    BEST_RATIO = 1032, /* deflate cannot pack tighter, so a larger claim is false */
    USUAL_RATIO = 8,
    GROWTH = 4, /* libdeflate starts afresh when it runs out of room, so take long strides */
    GZIP_FRAME_SIZE = 18,
};

static const struct {
    const char *name;
    enum libdeflate_result (*decompress)(struct libdeflate_decompressor *, const void *, size_t,
                                         void *, size_t, size_t *, size_t *);
} wrappings[] = {
    [VX_WRAP_NONE] = {"deflate", libdeflate_deflate_decompress_ex},
    [VX_WRAP_ZLIB] = {"zlib", libdeflate_zlib_decompress_ex},
    [VX_WRAP_GZIP] = {"gzip", libdeflate_gzip_decompress_ex},
};

vx_status vx_check_unpacked(vx_context *context, uint64_t size)
{
    if (size <= context->max_unpacked)
        return VX_OK;
    return vx_fail(context, VX_TOO_LARGE,
                   "it unpacks to more than the %zu bytes that --max-body allows: raise that limit",
                   context->max_unpacked);
}

/* One try, with `room` bytes to unpack into; `fitted` says whether they were enough. */
static vx_status inflate_within(vx_context *context, vx_wrapping wrapping, vx_bytes packed,
                                size_t room, vx_buffer *into, size_t *consumed, bool *fitted)
{
    size_t before = into->size, produced = 0;
    uint8_t *out = vx_buffer_extend(context, into, room);
    if (!out)
        return VX_NO_MEMORY;
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor) {
        vx_buffer_truncate(into, before);
        return vx_fail(context, VX_NO_MEMORY, "the system has no memory left");
    }
    enum libdeflate_result result = wrappings[wrapping].decompress(
        decompressor, packed.data, packed.size, out, room, consumed, &produced);
    libdeflate_free_decompressor(decompressor);

    *fitted = result == LIBDEFLATE_SUCCESS;
    vx_buffer_truncate(into, before + (*fitted ? produced : 0));
    if (*fitted || result == LIBDEFLATE_INSUFFICIENT_SPACE)
        return VX_OK;
    return vx_fail(context, VX_INVALID,
                   "its %s stream of %zu bytes is cut off or damaged; get a whole copy of the file",
                   wrappings[wrapping].name, packed.size);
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
        bool fitted = false;
        VX_TRY(inflate_within(context, wrapping, packed, room, into, consumed, &fitted));
        if (fitted)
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
    /* The last four bytes are the last member's size. In a cut-off file they are anything. */
    size_t expected =
        packed.size < GZIP_FRAME_SIZE ? 0 : vx_load_number(packed.data + packed.size - 4, 4, false);
    if (expected > context->max_unpacked)
        expected = 0;
    do {
        size_t consumed = 0;
        VX_TRY(vx_poll(context));
        VX_TRY(vx_inflate(context, VX_WRAP_GZIP, packed, expected, into, &consumed));
        packed = (vx_bytes){packed.data + consumed, packed.size - consumed};
    } while (vx_is_gzip(packed)); /* anything else is padding, as it is to gzip itself */
    return VX_OK;
}
