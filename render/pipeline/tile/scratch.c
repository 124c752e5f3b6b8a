#include "render/pipeline/tile/scratch.h"

#include <string.h>

#include "render/base/memory.h"

vx_raster_scratch *vx_worker_raster_scratch(vx_context *context, vx_viewpoint viewpoint)
{
    vx_raster_scratch **scratch = &context->worker->raster_scratch[viewpoint];
    if (!*scratch && (*scratch = vx_alloc_aligned(context, sizeof **scratch))) {
        memset(&(*scratch)->raster, 0, sizeof(vx_rasterizer));
        (*scratch)->layer.extras = NULL;
        vx_rasterizer_prepare(&(*scratch)->raster);
    }
    return *scratch;
}

vx_peel_buffers *vx_worker_peel_buffers(vx_context *context)
{
    vx_worker *worker = context->worker;
    if (!worker->peel_buffers &&
        (worker->peel_buffers = vx_alloc_aligned(context, sizeof *worker->peel_buffers)))
        worker->peel_buffers->layers[0].extras = worker->peel_buffers->layers[1].extras = NULL;
    return worker->peel_buffers;
}

vx_samples *vx_worker_samples(vx_context *context)
{
    vx_worker *worker = context->worker;
    if (!worker->samples)
        worker->samples = vx_alloc_aligned(context, sizeof *worker->samples);
    return worker->samples;
}

uint64_t vx_worker_meshes_built(const vx_worker *worker)
{
    uint64_t count = 0;
    for (size_t i = 0; i < VX_COUNT(worker->raster_scratch); i++) {
        const vx_raster_scratch *scratch = worker->raster_scratch[i];
        count += scratch ? scratch->raster.mesher.meshes_built : 0;
    }
    return count;
}
