/* A libFuzzer target for each row of the table of formats, chosen by FUZZ_TARGET. The target
 * "containers" takes what no row claims: gzip, archives with their world folders, and the rest.
 * Readers take their files unpacked too, so mutations reach what is usually behind gzip. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/base/hash.h"
#include "render/import/formats.h"
#include "render/import/import.h"
#include "tests/fuzz/fuzz.h"

static const char CONTAINERS[] = "containers";
static const char *target; /* NULL: all at once */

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

static vx_status import(vx_context *context, vx_bytes bytes)
{
    const vx_import_options options = options_for(bytes);
    const vx_world *world = NULL;
    VX_TRY(vx_import(context, bytes, &options, &world));
    require(world != NULL, "success gives a world");
    vx_world_visible_bounds(world); /* looks up materials by the voxels' numbers */
    vx_drop(world);
    return VX_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const vx_bytes bytes = {data, size};
    const vx_format *format = vx_format_of_content(bytes);
    if (target && strcmp(target, format ? format->name : CONTAINERS) != 0)
        return 0;
    return fuzz_within_limits(import, bytes);
}
