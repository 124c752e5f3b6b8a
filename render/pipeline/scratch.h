/* A worker's scratch memory. Each part is allocated when a frame first needs it and is then kept,
 * so later frames allocate nothing. The functions that return a part return NULL without memory. */
#ifndef VX_PIPELINE_SCRATCH_H
#define VX_PIPELINE_SCRATCH_H

#include "render/pipeline/kernels/kernels.h"
#include "render/pipeline/raster/surfaces.h"

typedef struct vx_easel {
    vx_canvas canvas;
    vx_layer layer;
} vx_easel;

typedef struct vx_glazing {
    vx_layer layers[2]; /* used alternately */
    vx_veil veil;
} vx_glazing;

struct vx_worker {
    const vx_kernels *kernels;
    vx_easel *easels[2];
    vx_glazing *glazing;
    vx_samples *samples;
};

/* The sun has its own, because shadow tiles are drawn in the middle of shading the camera's
 * tile. */
vx_easel *vx_worker_easel(vx_context *context, vx_onlooker onlooker);
vx_glazing *vx_worker_glazing(vx_context *context);
vx_samples *vx_worker_samples(vx_context *context);

/* Returns how many meshes the worker has built since it was made. */
uint64_t vx_worker_meshes_built(const vx_worker *worker);

#endif
