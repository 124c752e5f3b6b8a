#include "render/world/generate.h"

#include <string.h>

#include "render/world/generate/generators.h"

enum { LONGEST_SIDE = 16384 };

const char *const vx_generator_names[VX_GENERATOR_TYPES + 1] = {"terrain", "village", "menger"};

static const struct {
    vx_status (*build)(vx_context *context, vx_builder *builder, const vx_generator *generator);
    int32_t size[3];
} generators[VX_GENERATOR_TYPES] = {
    [VX_GENERATE_TERRAIN] = {vx_build_terrain, {128, 64, 128}},
    [VX_GENERATE_VILLAGE] = {vx_build_village, {128, 64, 128}},
    [VX_GENERATE_MENGER] = {vx_build_menger, {81, 81, 81}},
};

static vx_status check_size(vx_context *context, const int32_t size[3])
{
    if (size[0] < 1 || size[1] < 1 || size[2] < 1)
        return vx_fail(context, VX_INVALID, "each side of a generated world must be at least 1");
    if (size[0] > LONGEST_SIDE || size[1] > LONGEST_SIDE || size[2] > LONGEST_SIDE ||
        (int64_t)size[0] * size[1] * size[2] > (int64_t)1 << 31)
        return vx_fail(context, VX_TOO_LARGE,
                       "a generated world has at most %d voxels a side and 2,147,483,648 in all, "
                       "whatever --max-memory is: make %d x %d x %d smaller",
                       LONGEST_SIDE, size[0], size[1], size[2]);
    return VX_OK;
}

vx_status vx_generate(vx_context *context, const vx_generator *generator, const vx_world **world)
{
    vx_generator sized = *generator;
    if (!sized.size[0] && !sized.size[1] && !sized.size[2])
        memcpy(sized.size, generators[sized.type].size, sizeof sized.size);
    VX_TRY(check_size(context, sized.size));
    vx_builder *builder = vx_builder_new(context, NULL);
    if (!builder)
        return VX_NO_MEMORY;
    vx_status status = generators[sized.type].build(context, builder, &sized);
    return vx_builder_end(builder, status, vx_generator_names[sized.type], world);
}
