/* Follows paths from the camera until they end. */
#ifndef VX_TRACE_PATHS_FOLLOW_H
#define VX_TRACE_PATHS_FOLLOW_H

#include "render/trace/paths/path.h"

/* Follows all paths of the wave. They then hold their light. */
vx_status vx_wave_follow(vx_context *context, vx_wave *wave);

#endif
