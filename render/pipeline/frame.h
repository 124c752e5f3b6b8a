/* The entry point of the rasteriser, which draws a frame into buffers of pixels. It knows nothing
 * of HTTP, JSON or files. Equal frames give equal values, whichever workers and instruction set
 * draw them. */
#ifndef VX_PIPELINE_FRAME_H
#define VX_PIPELINE_FRAME_H

#include "render/base/context.h"
#include "render/scene/frame_desc.h"

/* Draws the sky, the world and the actors. It needs `context->worker`, and shares a large frame
 * among threads with vx_parallel. Rain and the overlay are painted later, by render/paint. */
vx_status vx_frame_draw(vx_context *context, const vx_frame *frame, const vx_buffers *buffers,
                        vx_frame_report *report);

#endif
