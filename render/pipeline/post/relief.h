/* The post-processing pass that makes hills visible on a map. Seen from straight above, every face
 * is level and equally lit, so this pass shades each pixel by the slope of the depth toward the
 * sun. */
#ifndef VX_PIPELINE_POST_RELIEF_H
#define VX_PIPELINE_POST_RELIEF_H

#include "render/pipeline/post/pass.h"

extern const vx_post_pass vx_relief_pass;

#endif
