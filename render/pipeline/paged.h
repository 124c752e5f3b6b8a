/* Draws a paged world (render/world/paged.h) a window at a time, each from the pages that it can
 * see and those that can shadow them. The pixels are those that the whole world would give. */
#ifndef VX_PIPELINE_PAGED_H
#define VX_PIPELINE_PAGED_H

#include "render/pipeline/frame.h"

/* vx_frame_draw for a frame whose world has pages. */
vx_status vx_frame_draw_paged(vx_context *context, const vx_frame *frame, const vx_buffers *buffers,
                              vx_frame_report *report);

#endif
