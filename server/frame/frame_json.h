/* frame.json: a frame's camera in the forms that other programs take, and what its numbers mean. */
#ifndef VX_FRAME_FRAME_JSON_H
#define VX_FRAME_FRAME_JSON_H

#include "render/base/buffer.h"
#include "render/scene/camera.h"
#include "render/world/world.h"

/* Appends the file, with the context's warnings. */
vx_status vx_write_frame_json(vx_context *context, const vx_shot *shot, const vx_world *world,
                              double depth_scale, vx_buffer *out);

#endif
