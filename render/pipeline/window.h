/* Draws one window of a frame whose world is all in memory. It prepares the frame, draws its tiles
 * in parallel, lets the tracer draw the colour of a photo, and runs the post-processing passes over
 * the result. For render/pipeline/ alone. */
#ifndef VX_PIPELINE_WINDOW_H
#define VX_PIPELINE_WINDOW_H

#include "render/base/context.h"
#include "render/pipeline/raster/planes.h"

/* `frame->window` must be set, and the planes start at its top left pixel. `is_part` says that its
 * world is a part of a paged one. The report is added to only on success. */
vx_status vx_window_draw(vx_context *context, const vx_frame *frame, bool is_part,
                         const vx_planes *planes, vx_frame_report *report);

#endif
