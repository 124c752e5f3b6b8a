/* Writes the output file frame.json. It gives the frame's camera in the forms that other programs
 * use, and the depth scale and material names that explain the other files. */
#ifndef VX_FRAME_FRAME_JSON_H
#define VX_FRAME_FRAME_JSON_H

#include "render/base/buffer.h"
#include "render/scene/camera.h"
#include "render/world/world.h"

/* Appends the file's content, which includes the context's warnings. */
vx_status vx_write_frame_json(vx_context *context, const vx_shot *shot, const vx_world *world,
                              double depth_scale, vx_buffer *out);

#endif
