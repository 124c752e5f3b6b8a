/* Why a picture shows nothing, or next to nothing. */
#ifndef VX_FRAME_EMPTINESS_H
#define VX_FRAME_EMPTINESS_H

#include "render/pipeline/frame.h"
#include "server/request/plan.h"

/* Warns where it does. `subject` is all that is visible of the scene. */
void vx_warn_of_emptiness(vx_context *context, const vx_plan *plan, const vx_frame *frame,
                          vx_bounds subject, uint64_t covered_pixels);

#endif
