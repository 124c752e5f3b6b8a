/* Bytes: a borrowed view of some, and a growing buffer that owns its own. */
#ifndef VX_BASE_BUFFER_H
#define VX_BASE_BUFFER_H

#include <stdint.h>

#include "render/base/context.h"

typedef struct vx_bytes {
    const uint8_t *data;
    size_t size;
} vx_bytes;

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
