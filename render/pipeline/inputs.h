/* Tells whether a window of a paged world must be drawn again, without drawing it. */
#ifndef VX_PIPELINE_INPUTS_H
#define VX_PIPELINE_INPUTS_H

#include "render/scene/frame_desc.h"

typedef struct vx_frame_inputs {
    /* A hash of the blocks, by content and position, of the columns that can reach the window. It
     * is the same in every process. It leaves out actors and all else that the request decides. */
    uint64_t digest;
    bool empty;     /* Nothing of the world can be seen there. */
    bool unsettled; /* One of those columns is torn. */
} vx_frame_inputs;

/* The frame's world must be paged. Columns without a summary (render/world/summaries.h) are
 * decoded, and cached for drawing. Any thread may call this. */
vx_status vx_frame_inputs_of(vx_context *context, const vx_frame *frame, vx_frame_inputs *inputs);

/* Does the same far more cheaply, by the sizes and times of the files that may reach the window.
 * While this digest stays the same and settled, the one above does too. */
vx_status vx_frame_stamps_of(vx_context *context, const vx_frame *frame, vx_frame_inputs *inputs);

#endif
