/* Writes label.png: at each pixel the array's own label, or else the material's number. */
#ifndef VX_FRAME_LABEL_PNG_H
#define VX_FRAME_LABEL_PNG_H

#include "render/base/buffer.h"
#include "render/scene/frame_desc.h"

/* `hits` are the frame's. Fails if a label that is seen needs more than 16 bits. */
vx_status vx_write_label_png(vx_context *context, const vx_frame *frame, const int32_t *hits,
                             vx_buffer *out);

#endif
