/* Unpacks the LZ4 data of a Minecraft chunk. The game uses the stream format of lz4-java and not
 * LZ4's own frame format: each block has a header, and an empty block ends the stream. */
#ifndef VX_IMPORT_MINECRAFT_LZ4_STREAM_H
#define VX_IMPORT_MINECRAFT_LZ4_STREAM_H

#include "render/base/buffer.h"

/* Appends the unpacked bytes to the caller's buffer, up to context->max_unpacked. */
vx_status vx_unpack_lz4_stream(vx_context *context, vx_bytes packed, vx_buffer *into);

#endif
