/* Draws an actor's triangles onto a canvas whose rays are in the world's space. */
#ifndef VX_PIPELINE_RASTER_TRIANGLES_H
#define VX_PIPELINE_RASTER_TRIANGLES_H

#include "render/pipeline/model.h"
#include "render/pipeline/raster/canvas.h"

/* With `both_sides`, as a shadow needs it, also those that face away. */
vx_status vx_draw_triangles(vx_context *context, vx_canvas *canvas, const vx_model *model,
                            int32_t actor, bool both_sides);

#endif
