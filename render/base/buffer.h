/* Bytes: a borrowed view of some, and a growing buffer that owns its own. */
#ifndef VX_BASE_BUFFER_H
#define VX_BASE_BUFFER_H

#include <stdint.h>
#include <string.h>

#include "render/base/context.h"

typedef struct vx_bytes {
    const uint8_t *data;
    size_t size;
} vx_bytes;

static inline vx_bytes vx_text_bytes(const char *text)
{
    return (vx_bytes){(const uint8_t *)text, strlen(text)};
}

static inline bool vx_bytes_start_with(vx_bytes bytes, const char *text)
{
    size_t length = strlen(text);
    return bytes.size >= length && (length == 0 || memcmp(bytes.data, text, length) == 0);
}

static inline bool vx_bytes_are(vx_bytes bytes, const char *text)
{
    return bytes.size == strlen(text) && vx_bytes_start_with(bytes, text);
}

/* Without the byte-order mark that some editors put before UTF-8. */
static inline vx_bytes vx_without_mark(vx_bytes text)
{
    return vx_bytes_start_with(text, "\xef\xbb\xbf") ? (vx_bytes){text.data + 3, text.size - 3}
                                                     : text;
}

/* Zeroed, it is empty. Once it has data, a NUL follows them, so text is a C string. */
typedef struct vx_buffer {
    uint8_t *data;
    size_t size, capacity;
} vx_buffer;

/* Adds `size` bytes for the caller to fill, and returns them; NULL is VX_NO_MEMORY. */
uint8_t *vx_buffer_extend(vx_context *context, vx_buffer *buffer, size_t size);
vx_status vx_buffer_append(vx_context *context, vx_buffer *buffer, const void *data, size_t size);
vx_status vx_buffer_printf(vx_context *context, vx_buffer *buffer, const char *format, ...)
    VX_PRINTF(3, 4);
/* Keeps the first `size` bytes, and the capacity. */
void vx_buffer_truncate(vx_buffer *buffer, size_t size);
void vx_buffer_free(vx_buffer *buffer);

static inline vx_bytes vx_buffer_bytes(const vx_buffer *buffer)
{
    return (vx_bytes){buffer->data, buffer->size};
}

#endif
