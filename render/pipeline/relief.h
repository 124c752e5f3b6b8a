/* Seen straight from above, every face is level and equally lit, and hills vanish. Relief shades
 * such a map by the slope of its depth, as if from the sun. */
#ifndef VX_PIPELINE_RELIEF_H
#define VX_PIPELINE_RELIEF_H

#include "render/pipeline/frame.h"

bool vx_frame_has_relief(const vx_frame *frame);

/* Both buffers hold the frame's window, as drawn. */
vx_status vx_relief_draw(vx_context *context, const vx_frame *frame, const float *depth,
                         vx_color *color);

#endif
