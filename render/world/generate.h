/* Generates worlds from a seed: terrain, a village or a Menger sponge. A seed gives the same world
 * on every machine, with its low corner at the origin. The code is in generate/. */
#ifndef VX_WORLD_GENERATE_H
#define VX_WORLD_GENERATE_H

#include "render/world/world.h"

typedef enum vx_generator_type {
    VX_GENERATE_TERRAIN,
    VX_GENERATE_VILLAGE,
    VX_GENERATE_MENGER,
    VX_GENERATOR_TYPES
} vx_generator_type;

/* The generators' names, followed by NULL. A generated world's `format` is its generator's name. */
extern const char *const vx_generator_names[VX_GENERATOR_TYPES + 1];

typedef struct vx_generator {
    vx_generator_type type;
    uint64_t seed;
    int32_t size[3]; /* each at least 1; all zero means 128 x 64 x 128, or 81 cubed for menger */
} vx_generator;

/* Generates a world and gives the caller a reference. Returns VX_TOO_LARGE above 16,384 voxels on a
 * side, or 2^31 in all. */
vx_status vx_generate(vx_context *context, const vx_generator *generator, const vx_world **world);

#endif
