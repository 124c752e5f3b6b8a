/* The generators that vx_generate chooses from. Each fills an empty builder, and may rely on the
 * size having been checked. */
#ifndef VX_WORLD_GENERATE_GENERATORS_H
#define VX_WORLD_GENERATE_GENERATORS_H

#include "render/world/builder.h"
#include "render/world/generate.h"

vx_status vx_build_terrain(vx_context *context, vx_builder *builder, const vx_generator *generator);
vx_status vx_build_village(vx_context *context, vx_builder *builder, const vx_generator *generator);
vx_status vx_build_menger(vx_context *context, vx_builder *builder, const vx_generator *generator);

#endif
