/* Two ways to hold bytes: vx_bytes borrows them, and vx_buffer owns them and can grow. */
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

/* Returns the bytes from index `start` on. The result is empty if there are none. */
static inline vx_bytes vx_bytes_from(vx_bytes bytes, size_t start)
{
    return start < bytes.size ? (vx_bytes){bytes.data + start, bytes.size - start} : (vx_bytes){0};
}

static inline bool vx_bytes_start_with(vx_bytes bytes, const char *text)
{
    size_t length = strlen(text);
    return bytes.size >= length && (length == 0 || memcmp(bytes.data, text, length) == 0);
}

static inline bool vx_bytes_end_with(vx_bytes bytes, const char *text)
{
    size_t length = strlen(text);
    return bytes.size >= length &&
           vx_bytes_start_with(vx_bytes_from(bytes, bytes.size - length), text);
}

static inline bool vx_bytes_are(vx_bytes bytes, const char *text)
{
    return bytes.size == strlen(text) && vx_bytes_start_with(bytes, text);
}

/* Returns the text without the byte-order mark that some editors put before UTF-8. */
static inline vx_bytes vx_without_mark(vx_bytes text)
{
    return vx_bytes_start_with(text, "\xef\xbb\xbf") ? (vx_bytes){text.data + 3, text.size - 3}
                                                     : text;
}

/* A zeroed buffer is empty. The data is always followed by a NUL, so text in it is a C string. */
typedef struct vx_buffer {
    uint8_t *data;
    size_t size, capacity;
} vx_buffer;

/* Appends `size` bytes for the caller to fill, and returns them. Returns NULL without memory. */
uint8_t *vx_buffer_extend(vx_context *context, vx_buffer *buffer, size_t size);
vx_status vx_buffer_append(vx_context *context, vx_buffer *buffer, const void *data, size_t size);
vx_status vx_buffer_printf(vx_context *context, vx_buffer *buffer, const char *format, ...)
    VX_PRINTF(3, 4);
/* Keeps only the first `size` bytes. The capacity does not shrink. */
void vx_buffer_truncate(vx_buffer *buffer, size_t size);
void vx_buffer_free(vx_buffer *buffer);

static inline vx_bytes vx_buffer_bytes(const vx_buffer *buffer)
{
    return (vx_bytes){buffer->data, buffer->size};
}

#endif
