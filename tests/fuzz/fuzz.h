/* What the fuzz targets share: small limits, and what must hold after any input. */
#ifndef VX_TESTS_FUZZ_FUZZ_H
#define VX_TESTS_FUZZ_FUZZ_H

#include <stdio.h>
#include <stdlib.h>

#include "render/base/buffer.h"
#include "render/base/memory.h"

/* Small limits keep runs short. Polls stand in for the clock, so that a run can be repeated. */
enum { FUZZ_MAX_MEMORY = 64 << 20, FUZZ_MAX_UNPACKED = 1 << 20, FUZZ_MAX_POLLS = 2000 };

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline vx_status count_polls(vx_context *context)
{
    int *polls = context->job;
    if (++*polls > FUZZ_MAX_POLLS)
        return vx_fail(context, VX_DEADLINE, "too many polls");
    return VX_OK;
}

static inline void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "not so: %s\n", what);
        abort();
    }
}

/* Gives what LLVMFuzzerTestOneInput returns. */
static inline int fuzz_within_limits(vx_status (*attempt)(vx_context *context, vx_bytes input),
                                     vx_bytes input)
{
    int polls = 0;
    vx_budget budget = {.limit = FUZZ_MAX_MEMORY};
    vx_context context = {.budget = &budget,
                          .max_unpacked = FUZZ_MAX_UNPACKED,
                          .host = &(vx_host){.poll = count_polls},
                          .job = &polls};
    vx_status status = attempt(&context, input);
    require(status == VX_OK || (context.error.status == status && context.error.detail[0]),
            "a failure has words");
    require(budget.used == 0, "all memory is given back");
    return 0;
}

#endif
