/* Rasterises all models of a prepared frame into a layer, for the camera or for the sun: the world
 * first, then voxel actors, then triangles. The rays are in the world's space. */
#ifndef VX_PIPELINE_TILE_SURFACES_H
#define VX_PIPELINE_TILE_SURFACES_H

#include "render/pipeline/tile/scratch.h"

/* Draws the nearest opaque surfaces. For the camera, it also lists the translucent chunks that it
 * passes. */
vx_status vx_draw_opaque(vx_context *context, const vx_prepared_frame *prepared,
                         const vx_rays *rays, vx_rect pixels, vx_viewpoint viewpoint,
                         vx_rasterizer *raster, vx_layer *layer);

/* After vx_draw_opaque, each call draws the next layer of translucent surfaces, from the front.
 * `layer` must differ from that of the previous call. */
vx_status vx_draw_peel(vx_context *context, const vx_prepared_frame *prepared, const vx_rays *rays,
                       vx_rect pixels, vx_rasterizer *raster, vx_layer *layer);

/* Draws a shadow tile from the sun, and gives the caller a reference. This is a vx_cache_loader
 * whose argument is a vx_shadow_tile_job. */
vx_status vx_draw_shadow_tile(vx_context *context, void *argument, const void **drawn);

#endif
