#include "render/base/cursor.h"

#include <stdarg.h>
#include <stdio.h>

vx_status vx_cursor_fail(vx_cursor *cursor, const char *format, ...)
{
    if (cursor->status == VX_OK && cursor->context) {
        char cause[sizeof cursor->context->error.detail / 2];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(cause, sizeof cause, format, arguments);
        va_end(arguments);
        vx_record_error(cursor->context, VX_INVALID, "%s, at byte %zu: %s",
                        cursor->part ? cursor->part : "the data", cursor->at, cause);
    }
    cursor->at = cursor->bytes.size;
    cursor->status = VX_INVALID;
    return VX_INVALID;
}

bool vx_cursor_expect(vx_cursor *cursor, uint64_t count, size_t size)
{
    if (size != 0 && count > vx_cursor_left(cursor) / size)
        vx_cursor_fail(cursor, "it ends too soon, so the file is cut off or damaged; get a whole "
                               "copy of it");
    return cursor->status == VX_OK;
}

vx_cursor vx_cursor_part(vx_cursor *cursor, uint64_t size, const char *part)
{
    vx_cursor inner = *cursor;
    inner.part = part;
    if (vx_cursor_expect(&inner, size, 1))
        inner.bytes.size = inner.at + size;
    cursor->at = inner.bytes.size;
    cursor->status = inner.status;
    return inner;
}
