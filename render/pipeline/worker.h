/* A worker is what one thread needs for drawing: its scratch memory, and the kernels for one
 * instruction set. */
#ifndef VX_PIPELINE_WORKER_H
#define VX_PIPELINE_WORKER_H

#include "render/base/context.h"

typedef enum vx_isa { VX_ISA_BASELINE, VX_ISA_AVX2, VX_ISA_AVX512, VX_ISAS } vx_isa;

/* Returns an instruction set's name, as VOXSHOT_ISA spells it. */
const char *vx_isa_name(vx_isa isa);
/* Returns the best instruction set that this CPU has, up to `cap`. */
vx_isa vx_isa_choose(vx_isa cap);

/* Returns a new worker, or NULL without memory. The caller owns it, and puts it in the contexts of
 * one thread only. */
vx_worker *vx_worker_new(vx_context *context, vx_isa isa);
void vx_worker_free(vx_worker *worker);

#endif
