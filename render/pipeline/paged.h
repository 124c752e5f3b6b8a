/* Draws a frame a window at a time, when all of it does not fit in memory. Of a paged world
 * (render/world/paged.h) a window takes the pages that it can see and those that can shadow them.
 * The pixels are those that drawing at once would give. */
#ifndef VX_PIPELINE_PAGED_H
#define VX_PIPELINE_PAGED_H

#include "render/pipeline/frame.h"

/* vx_frame_draw for a frame whose world has pages, or that ran out of memory. */
vx_status vx_frame_draw_paged(vx_context *context, const vx_frame *frame, const vx_buffers *buffers,
                              vx_frame_report *report);

/* Hands the caller a world that draws the frame's window as the frame's own does, at this scale or
 * a larger one. What it learns in one drawing serves the next. It is the frame's own world if that
 * has no pages, or if the window needs too many. */
vx_status vx_frame_part(vx_context *context, const vx_frame *frame, const vx_world **part);

#endif
