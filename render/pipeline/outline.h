/* Dark lines along silhouettes and creases. */
#ifndef VX_PIPELINE_OUTLINE_H
#define VX_PIPELINE_OUTLINE_H

#include "render/pipeline/frame.h"

/* Paints them onto the colour of the frame's window. */
vx_status vx_outline_draw(vx_context *context, const vx_frame *frame, vx_color *color);

#endif
