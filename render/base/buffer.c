#include "render/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "render/base/memory.h"

uint8_t *vx_buffer_extend(vx_context *context, vx_buffer *buffer, size_t size)
{
    size_t needed = size < SIZE_MAX - buffer->size ? buffer->size + size + 1 : SIZE_MAX;
    if (vx_reserve(context, &buffer->data, &buffer->capacity, needed, 1) != VX_OK)
        return NULL;
    uint8_t *added = buffer->data + buffer->size;
    vx_buffer_truncate(buffer, buffer->size + size);
    return added;
}

vx_status vx_buffer_append(vx_context *context, vx_buffer *buffer, const void *data, size_t size)
{
    uint8_t *added = vx_buffer_extend(context, buffer, size);
    if (!added)
        return VX_NO_MEMORY;
    if (size)
        memcpy(added, data, size);
    return VX_OK;
}

vx_status vx_buffer_printf(vx_context *context, vx_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *added = (char *)vx_buffer_extend(context, buffer, length);
    if (!added)
        return VX_NO_MEMORY;
    va_start(arguments, format);
    vsnprintf(added, length + 1, format, arguments);
    va_end(arguments);
    return VX_OK;
}

void vx_buffer_truncate(vx_buffer *buffer, size_t size)
{
    buffer->size = size;
    if (buffer->data)
        buffer->data[size] = '\0';
}

void vx_buffer_free(vx_buffer *buffer)
{
    vx_free(buffer->data);
    *buffer = (vx_buffer){0};
}
