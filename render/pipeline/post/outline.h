/* The post-processing pass that draws dark lines along silhouettes and creases. */
#ifndef VX_PIPELINE_POST_OUTLINE_H
#define VX_PIPELINE_POST_OUTLINE_H

#include "render/pipeline/post/pass.h"

extern const vx_post_pass vx_outline_pass;

#endif
