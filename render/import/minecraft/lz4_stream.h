/* The stream of lz4-java, not LZ4's own frame: blocks with a header each, then an empty one. */
#ifndef VX_IMPORT_MINECRAFT_LZ4_STREAM_H
#define VX_IMPORT_MINECRAFT_LZ4_STREAM_H

#include "render/base/buffer.h"

/* Appends to the caller's buffer, within context->max_unpacked. */
vx_status vx_unpack_lz4_stream(vx_context *context, vx_bytes packed, vx_buffer *into);

#endif
