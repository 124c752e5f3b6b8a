/* Warns when a picture comes out empty or nearly so, and names the likely cause. */
#ifndef VX_FRAME_EMPTY_PICTURE_H
#define VX_FRAME_EMPTY_PICTURE_H

#include "render/pipeline/frame.h"
#include "server/request/plan.h"

/* Call it after drawing a frame. `subject` is the bounding box of all that is visible in the
 * scene. */
void vx_warn_of_empty_picture(vx_context *context, const vx_plan *plan, const vx_frame *frame,
                              vx_bounds subject, uint64_t covered_pixels);

#endif
