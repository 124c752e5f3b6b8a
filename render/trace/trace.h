/* The entry point of the path tracer, which draws the colour of the quality `photo`. A pixel
 * depends only on the frame: not on the window, the workers or the instruction set. */
#ifndef VX_TRACE_TRACE_H
#define VX_TRACE_TRACE_H

#include "render/scene/frame_desc.h"
#include "render/trace/kernels/kernels.h"

/* Where the pixels go, from the window's top left one. Either array may be NULL. */
typedef struct vx_trace_output {
    vx_color *color;
    float *radiance;                         /* three for each pixel */
    ptrdiff_t color_stride, radiance_stride; /* in pixels */
} vx_trace_output;

/* How much of a paged world a window needs, beyond what its own pixels see. */
typedef struct vx_trace_margins {
    double pixels; /* on each side of the window */
    double voxels; /* east, west, north and south of all that those pixels see, at any height */
} vx_trace_margins;

vx_trace_margins vx_trace_margins_of(const vx_frame *frame);

/* Draws the frame's window. Its world must be in memory. `is_part` says that it is the part of a
 * paged world that holds those margins. */
vx_status vx_trace_window(vx_context *context, const vx_trace_kernels *kernels,
                          const vx_frame *frame, bool is_part, const vx_trace_output *output);

#endif
