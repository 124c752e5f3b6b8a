/* Unpacks deflate, zlib and gzip data for the readers. The output is limited by
 * context->max_unpacked and by the memory budget, so that a small file cannot exhaust memory. */
#ifndef VX_IMPORT_READER_UNPACK_H
#define VX_IMPORT_READER_UNPACK_H

#include "render/base/buffer.h"

typedef enum vx_wrapping { VX_WRAP_NONE, VX_WRAP_ZLIB, VX_WRAP_GZIP } vx_wrapping;

/* Fails with VX_TOO_LARGE, naming --max-body, if `size` is more than a file may unpack to. */
vx_status vx_check_unpacked(vx_context *context, uint64_t size);

/* Unpacks the stream at the start of `packed`, and appends it to `into`. `expected` is a guess at
 * its size, or 0. The buffer's spare capacity is used too, so it pays to reuse one buffer. Unless
 * it is NULL, `consumed` is set to the stream's length. A damaged stream fails with VX_INVALID and
 * appends nothing. */
vx_status vx_inflate(vx_context *context, vx_wrapping wrapping, vx_bytes packed, size_t expected,
                     vx_buffer *into, size_t *consumed);

/* Returns true if a file starts like gzip data. */
bool vx_is_gzip(vx_bytes head);

/* Unpacks all members of a gzip file, and appends them to `into`. */
vx_status vx_gunzip(vx_context *context, vx_bytes packed, vx_buffer *into);

#endif
