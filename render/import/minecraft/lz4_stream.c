#include "render/import/minecraft/lz4_stream.h"

#include <lz4.h>

#include "render/base/cursor.h"
#include "render/import/reader/unpack.h"

enum { LZ4_STORED = 0x10, LZ4_PACKED = 0x20, LZ4_BEST_RATIO = 255, LZ4_LARGEST_BLOCK = 1 << 25 };

vx_status vx_unpack_lz4_stream(vx_context *context, vx_bytes packed, vx_buffer *into)
{
    vx_cursor cursor = {.context = context, .bytes = packed, .part = "its LZ4 stream"};
    for (;;) {
        bool marked = vx_bytes_are(vx_cursor_take(&cursor, 8, 1), "LZ4Block");
        unsigned method = vx_cursor_u8(&cursor) & 0xf0u;
        uint32_t packed_size = vx_cursor_u32(&cursor), size = vx_cursor_u32(&cursor);
        vx_cursor_u32(&cursor); /* Skip the checksum. */
        vx_bytes block = vx_cursor_take(&cursor, packed_size, 1);
        bool stored = method == LZ4_STORED && size == packed_size;
        if (!marked || !(stored || method == LZ4_PACKED) || size > LZ4_LARGEST_BLOCK ||
            packed_size > LZ4_LARGEST_BLOCK || size / LZ4_BEST_RATIO > packed_size)
            vx_cursor_fail(&cursor, "a block's header is damaged");
        if (cursor.status != VX_OK || size == 0)
            return cursor.status;

        VX_TRY(vx_poll(context));
        VX_TRY(vx_check_unpacked(context, into->size + size));
        uint8_t *out = vx_buffer_extend(context, into, size);
        if (!out)
            return VX_NO_MEMORY;
        if (stored)
            memcpy(out, block.data, size);
        else if (LZ4_decompress_safe((const char *)block.data, (char *)out, (int)packed_size,
                                     (int)size) != (int)size)
            return vx_cursor_fail(&cursor, "a block is damaged");
    }
}
