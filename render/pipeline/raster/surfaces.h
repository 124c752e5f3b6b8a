/* Rasterises all models of a prepared frame into a layer, for the camera or for the sun: the world
 * first, then voxel actors, then triangles. The rays are in the world's space. */
#ifndef VX_PIPELINE_RASTER_SURFACES_H
#define VX_PIPELINE_RASTER_SURFACES_H

#include "render/pipeline/raster/canvas.h"
#include "render/pipeline/stage.h"

typedef enum vx_onlooker { VX_CAMERA, VX_SUN } vx_onlooker;

/* Draws the nearest opaque surfaces. For the camera, it also lists the translucent chunks that it
 * passes. */
vx_status vx_draw_opaque(vx_context *context, const vx_stage *stage, const vx_rays *rays,
                         vx_rect pixels, vx_onlooker onlooker, vx_canvas *canvas, vx_layer *layer);

/* After vx_draw_opaque, each call draws the next layer of translucent surfaces, from the front.
 * `layer` must differ from that of the previous call. */
vx_status vx_draw_peel(vx_context *context, const vx_stage *stage, const vx_rays *rays,
                       vx_rect pixels, vx_canvas *canvas, vx_layer *layer);

#endif
