/* A cursor reads numbers and byte strings from a file in memory, and never reads past its end.
 *
 * The first failure is recorded in the context and in `status`, and every later read returns zero
 * or nothing. So a caller can read a whole header, and check VX_TRY(cursor.status) once before
 * using it. */
#ifndef VX_BASE_CURSOR_H
#define VX_BASE_CURSOR_H

#include <string.h>

#include "render/base/buffer.h"

typedef struct vx_cursor {
    vx_context *context; /* with NULL no error is recorded, which suits detecting a format */
    vx_bytes bytes;
    const char *part; /* what is being read, for messages: "the header" */
    bool big_endian;
    size_t at;
    vx_status status;
} vx_cursor;

/* Fails the cursor with VX_INVALID, unless it has failed already, and returns its status. The
 * message also names the part and the byte offset. */
vx_status vx_cursor_fail(vx_cursor *cursor, const char *format, ...) VX_PRINTF(2, 3);

/* Returns whether `count` items of `size` bytes are left, and fails the cursor if not. Call it
 * before allocating by a count from the file. */
bool vx_cursor_expect(vx_cursor *cursor, uint64_t count, size_t size);

/* Returns a new cursor over the next `size` bytes, and moves past them. A failure of the new cursor
 * does not fail this one. */
vx_cursor vx_cursor_part(vx_cursor *cursor, uint64_t size, const char *part);

static inline size_t vx_cursor_left(const vx_cursor *cursor)
{
    return cursor->bytes.size - cursor->at;
}

/* Returns the next `count` items of `size` bytes, and moves past them. */
static inline vx_bytes vx_cursor_take(vx_cursor *cursor, uint64_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > vx_cursor_left(cursor))
        vx_cursor_expect(cursor, count, size);
    if (cursor->status != VX_OK || !cursor->bytes.data)
        return (vx_bytes){0};
    cursor->at += bytes;
    return (vx_bytes){cursor->bytes.data + cursor->at - bytes, bytes};
}

/* Loads an unsigned number of 1 to 8 bytes. */
static inline uint64_t vx_load_number(const uint8_t *bytes, size_t size, bool big_endian)
{
    uint64_t value = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[big_endian ? i : size - 1 - i];
    return value;
}

/* Stores the low `size` bytes of a number, the least significant first. */
static inline void vx_store_number(uint8_t *bytes, size_t size, uint64_t value)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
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
