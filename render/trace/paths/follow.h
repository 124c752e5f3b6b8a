/* Follows paths from the camera until they end. */
#ifndef VX_TRACE_PATHS_FOLLOW_H
#define VX_TRACE_PATHS_FOLLOW_H

#include "render/trace/paths/path.h"

/* Adds a path through a pixel of the frame's image to a wave that has room for it. */
void vx_wave_add(vx_wave *wave, uint32_t x, uint32_t y, uint32_t sample,
                 const vx_sample_points *points);

/* Follows all paths of the wave. They then hold their light. */
vx_status vx_wave_follow(vx_context *context, vx_wave *wave);

#endif
