/* Serialises a world, in the layout that docs/internals/world-format.md describes. The same voxels,
 * materials and `format` always give the same bytes, however the world was built. */
#ifndef VX_WORLD_STORED_H
#define VX_WORLD_STORED_H

#include "render/base/buffer.h"
#include "render/world/world.h"

/* Appends the world to the caller's buffer. */
vx_status vx_world_write(vx_context *context, const vx_world *world, vx_buffer *out);

/* Reads a world and gives the caller a reference. Anything but one whole world of a known version
 * gives VX_INVALID. */
vx_status vx_world_read(vx_context *context, vx_bytes bytes, const vx_world **world);

#endif
