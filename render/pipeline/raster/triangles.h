/* Rasterises an actor's triangle mesh, pixel by pixel, into the same layer as the voxels. The
 * rasteriser's rays must be in the world's space. */
#ifndef VX_PIPELINE_RASTER_TRIANGLES_H
#define VX_PIPELINE_RASTER_TRIANGLES_H

#include "render/pipeline/prepare/model.h"
#include "render/pipeline/raster/rasterizer.h"

/* With `both_sides`, which shadows need, back faces are drawn too. */
vx_status vx_draw_triangles(vx_context *context, vx_rasterizer *raster, const vx_model *model,
                            int32_t actor, bool both_sides);

#endif
