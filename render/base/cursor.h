/* Reads numbers and runs of bytes from a file, never past its end. A plain value.
 *
 * Failure sticks: the first one is recorded in the context and in `status`, and every later read
 * gives zero or nothing. So read a whole header, then VX_TRY(cursor.status) before using it. */
#ifndef VX_BASE_CURSOR_H
#define VX_BASE_CURSOR_H

#include <string.h>

#include "render/base/buffer.h"

typedef struct vx_cursor {
    vx_context *context; /* NULL keeps failures quiet, for telling formats apart */
    vx_bytes bytes;
    const char *part; /* what is being read, for messages: "the header" */
    bool big_endian;
    size_t at;
    vx_status status;
} vx_cursor;

/* Fails with VX_INVALID, unless it has failed already, and returns its status. The message adds
 * the part and the byte to the cause. */
vx_status vx_cursor_fail(vx_cursor *cursor, const char *format, ...) VX_PRINTF(2, 3);

/* Whether `count` items of `size` bytes are left; if not, it fails. Ask before allocating. */
bool vx_cursor_expect(vx_cursor *cursor, uint64_t count, size_t size);

/* Passes over `count` items of `size` bytes, and gives them. */
vx_bytes vx_cursor_take(vx_cursor *cursor, uint64_t count, size_t size);

/* Passes over `size` bytes, and gives a cursor that ends with them. It fails on its own. */
vx_cursor vx_cursor_part(vx_cursor *cursor, uint64_t size, const char *part);

static inline size_t vx_cursor_left(const vx_cursor *cursor)
{
    return cursor->bytes.size - cursor->at;
}

/* An unsigned number of 1 to 8 bytes. */
static inline uint64_t vx_load_number(const uint8_t *bytes, size_t size, bool big_endian)
{
    uint64_t value = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[big_endian ? i : size - 1 - i];
    return value;
}

static inline uint64_t vx_cursor_number(vx_cursor *cursor, size_t size)
{
    if (vx_cursor_left(cursor) < size) {
        vx_cursor_expect(cursor, 1, size);
        return 0;
    }
    cursor->at += size;
    return vx_load_number(cursor->bytes.data + cursor->at - size, size, cursor->big_endian);
}

static inline uint8_t vx_cursor_u8(vx_cursor *cursor)
{
    return (uint8_t)vx_cursor_number(cursor, 1);
}

static inline uint16_t vx_cursor_u16(vx_cursor *cursor)
{
    return (uint16_t)vx_cursor_number(cursor, 2);
}

static inline uint32_t vx_cursor_u32(vx_cursor *cursor)
{
    return (uint32_t)vx_cursor_number(cursor, 4);
}

static inline int32_t vx_cursor_i32(vx_cursor *cursor)
{
    return (int32_t)vx_cursor_u32(cursor);
}

static inline float vx_cursor_f32(vx_cursor *cursor)
{
    uint32_t bits = vx_cursor_u32(cursor);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
