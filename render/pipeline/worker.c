#include "render/pipeline/worker.h"

#include <string.h>

#include "render/base/memory.h"
#include "render/pipeline/scratch.h"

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
    for (size_t i = 0; i < VX_COUNT(worker->easels); i++) {
        if (worker->easels[i])
            vx_canvas_release(&worker->easels[i]->canvas);
        vx_free(worker->easels[i]);
    }
    vx_free(worker->glazing);
    vx_free(worker->samples);
    vx_free(worker);
}

vx_easel *vx_worker_easel(vx_context *context, vx_onlooker onlooker)
{
    vx_easel **easel = &context->worker->easels[onlooker];
    if (!*easel && (*easel = vx_alloc_aligned(context, sizeof **easel))) {
        memset(&(*easel)->canvas, 0, sizeof(vx_canvas));
        vx_canvas_prepare(&(*easel)->canvas);
    }
    return *easel;
}

vx_glazing *vx_worker_glazing(vx_context *context)
{
    vx_worker *worker = context->worker;
    if (!worker->glazing)
        worker->glazing = vx_alloc_aligned(context, sizeof *worker->glazing);
    return worker->glazing;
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
    for (size_t i = 0; i < VX_COUNT(worker->easels); i++) {
        const vx_easel *easel = worker->easels[i];
        count += easel ? easel->canvas.grower.meshes_built : 0;
    }
    return count;
}
