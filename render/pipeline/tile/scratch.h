/* A worker's scratch memory. Each part is allocated when a frame first needs it and is then kept,
 * so later frames allocate nothing. The functions that return a part return NULL without memory. */
#ifndef VX_PIPELINE_TILE_SCRATCH_H
#define VX_PIPELINE_TILE_SCRATCH_H

#include "render/pipeline/kernels/kernels.h"

typedef enum vx_viewpoint { VX_CAMERA, VX_SUN } vx_viewpoint;

typedef struct vx_raster_scratch {
    vx_rasterizer raster;
    vx_layer layer;
} vx_raster_scratch;

/* This is needed only where something translucent is seen. */
typedef struct vx_peel_buffers {
    vx_layer layers[2]; /* used alternately */
    vx_blend_buffer blended;
} vx_peel_buffers;

struct vx_worker {
    const vx_kernels *kernels;
    vx_raster_scratch *raster_scratch[2];
    vx_peel_buffers *peel_buffers;
    vx_samples *samples;
};

/* The sun has its own, because shadow tiles are drawn in the middle of shading the camera's
 * tile. */
vx_raster_scratch *vx_worker_raster_scratch(vx_context *context, vx_viewpoint viewpoint);
vx_peel_buffers *vx_worker_peel_buffers(vx_context *context);
vx_samples *vx_worker_samples(vx_context *context);

/* Returns how many meshes the worker has built since it was made. */
uint64_t vx_worker_meshes_built(const vx_worker *worker);

#endif
