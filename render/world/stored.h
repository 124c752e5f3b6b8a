/* A world as bytes, laid out as docs/world-format.md says. The same voxels, table of materials
 * and `format` give the same bytes, however the world was built. */
#ifndef VX_WORLD_STORED_H
#define VX_WORLD_STORED_H

#include "render/base/buffer.h"
#include "render/world/world.h"

/* Appends to the caller's buffer. */
vx_status vx_world_write(vx_context *context, const vx_world *world, vx_buffer *out);

/* Borrows the bytes for the call and hands the caller a reference. Anything but one whole world
 * of a known version is VX_INVALID. */
vx_status vx_world_read(vx_context *context, vx_bytes bytes, const vx_world **world);

#endif
