/* A libFuzzer target for each row of the table of formats, chosen by FUZZ_TARGET. The target
 * "containers" takes what no row claims: gzip, archives with their world folders, and the rest.
 * Readers take their files unpacked too, so mutations reach what is usually behind gzip. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/import/format.h"

/* Small limits keep runs short. Polls stand in for the clock, so that a run can be repeated. */
enum { MAX_MEMORY = 64 << 20, MAX_UNPACKED = 1 << 20, MAX_POLLS = 2000 };

static const char CONTAINERS[] = "containers";
static const char *target; /* NULL: all at once */

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    if (*count == 2 && strcmp((*arguments)[1], "--targets") == 0) {
        for (const vx_format *const *format = vx_formats; *format; format++)
            if ((*format)->read)
                puts((*format)->name);
        puts(CONTAINERS);
        exit(EXIT_SUCCESS);
    }
    target = getenv("FUZZ_TARGET");
    return 0;
}

static vx_status count_polls(vx_context *context)
{
    int *polls = context->job;
    if (++*polls > MAX_POLLS)
        return vx_fail(context, VX_DEADLINE, "too many polls");
    return VX_OK;
}

static void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "not so: %s\n", what);
        abort();
    }
}

/* The options come from the content, so that an input stays a plain file. */
static vx_import_options options_for(vx_bytes bytes)
{
    static const vx_box near_the_origin = {{-20, -20, -20}, {20, 20, 20}};
    uint64_t bits = vx_hash_bytes(0, bytes.data, bytes.size);
    if (bits % 4 != 0)
        return (vx_import_options){0};
    return (vx_import_options){.frame = bits >> 8 & 3,
                               .height = bits >> 16 & 511,
                               .only = bits >> 32 & 1 ? &near_the_origin : NULL};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const vx_bytes bytes = {data, size};
    const vx_format *format = vx_format_of_content(bytes);
    if (target && strcmp(target, format ? format->name : CONTAINERS) != 0)
        return 0;

    int polls = 0;
    vx_budget budget = {.limit = MAX_MEMORY};
    vx_context context = {.budget = &budget,
                          .max_unpacked = MAX_UNPACKED,
                          .host = &(vx_host){.poll = count_polls},
                          .job = &polls};
    const vx_import_options options = options_for(bytes);
    const vx_world *world = NULL;
    vx_status status = vx_import(&context, bytes, &options, &world);
    if (status == VX_OK) {
        require(world != NULL, "success gives a world");
        vx_world_visible_bounds(world); /* looks up materials by the voxels' numbers */
        vx_drop(world);
    } else {
        require(context.error.status == status && context.error.detail[0], "a failure has words");
    }
    require(budget.used == 0, "all memory is given back");
    return 0;
}
