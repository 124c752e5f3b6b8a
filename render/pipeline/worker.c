#include "render/pipeline/worker.h"

#include "render/base/memory.h"
#include "render/pipeline/tile/scratch.h"

const char *vx_isa_name(vx_isa isa)
{
    static const char *const names[VX_ISAS] = {"baseline", "avx2", "avx512"};
    return names[isa];
}

#if defined(__x86_64__) && !defined(VX_BASELINE_ONLY)
static const vx_kernels *const kernels_of[] = {&vx_kernels_baseline, &vx_kernels_avx2,
                                               &vx_kernels_avx512};

static vx_isa best_isa(void)
{
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2"))
        return VX_ISA_BASELINE;
    bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    return wide ? VX_ISA_AVX512 : VX_ISA_AVX2;
}
#else
static const vx_kernels *const kernels_of[] = {&vx_kernels_baseline};

static vx_isa best_isa(void)
{
    return VX_ISA_BASELINE;
}
#endif

vx_isa vx_isa_choose(vx_isa cap)
{
    vx_isa best = best_isa();
    return best < cap ? best : cap;
}

vx_worker *vx_worker_new(vx_context *context, vx_isa isa)
{
    vx_worker *worker = vx_alloc_zeroed(context, 1, sizeof *worker);
    if (worker)
        worker->kernels = kernels_of[vx_isa_choose(isa)];
    return worker;
}

void vx_worker_free(vx_worker *worker)
{
    if (!worker)
        return;
    for (size_t i = 0; i < VX_COUNT(worker->raster_scratch); i++) {
        if (worker->raster_scratch[i]) {
            vx_rasterizer_release(&worker->raster_scratch[i]->raster);
            vx_free(worker->raster_scratch[i]->layer.extras);
        }
        vx_free(worker->raster_scratch[i]);
    }
    for (size_t i = 0; worker->peel_buffers && i < VX_COUNT(worker->peel_buffers->layers); i++)
        vx_free(worker->peel_buffers->layers[i].extras);
    vx_free(worker->peel_buffers);
    vx_free(worker->samples);
    vx_free(worker);
}
