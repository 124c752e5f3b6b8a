/* Draws a stage's models into layers. The rays are in the world's space. */
#ifndef VX_PIPELINE_RASTER_SURFACES_H
#define VX_PIPELINE_RASTER_SURFACES_H

#include "render/pipeline/raster/canvas.h"
#include "render/pipeline/stage.h"

typedef enum vx_onlooker { VX_CAMERA, VX_SUN } vx_onlooker;

/* The nearest opaque surfaces. For a camera, the canvas notes the translucent chunks on the way. */
vx_status vx_draw_opaque(vx_context *context, const vx_stage *stage, const vx_rays *rays,
                         vx_rect pixels, vx_onlooker onlooker, vx_canvas *canvas, vx_layer *layer);

/* After that, each call draws the next translucent surfaces, from the front. `layer` is another
 * than the last one's. */
vx_status vx_draw_peel(vx_context *context, const vx_stage *stage, const vx_rays *rays,
                       vx_rect pixels, vx_canvas *canvas, vx_layer *layer);

#endif
