/* The two passes that make a picture a building guide. One draws lines between voxels, and the
 * other makes all paler that lies below the frame's top layer. */
#ifndef VX_PIPELINE_POST_GUIDE_H
#define VX_PIPELINE_POST_GUIDE_H

#include "render/pipeline/post/pass.h"

extern const vx_post_pass vx_grid_pass, vx_lower_layers_pass;

#endif
