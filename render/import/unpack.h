/* Deflate streams, unpacked within context->max_unpacked and the memory budget. */
#ifndef VX_IMPORT_UNPACK_H
#define VX_IMPORT_UNPACK_H

#include "render/base/buffer.h"

typedef enum vx_wrapping { VX_WRAP_NONE, VX_WRAP_ZLIB, VX_WRAP_GZIP } vx_wrapping;

/* VX_TOO_LARGE, naming --max-body, if a file may not unpack to `size` bytes. */
vx_status vx_check_unpacked(vx_context *context, uint64_t size);

/* Appends what the stream at the start of `packed` holds. `expected` is a guess at its size, or
 * 0; `into`'s spare capacity is used too, so reuse one buffer for many streams. `consumed` (may be
 * NULL) is told where the stream ended. A damaged stream is VX_INVALID and appends nothing. */
vx_status vx_inflate(vx_context *context, vx_wrapping wrapping, vx_bytes packed, size_t expected,
                     vx_buffer *into, size_t *consumed);

bool vx_is_gzip(vx_bytes head);

/* Appends all members of a gzip file. */
vx_status vx_gunzip(vx_context *context, vx_bytes packed, vx_buffer *into);

#endif
