/* What the pipeline works out about a world and keeps in the world's slot, each part when a frame
 * first needs it. Every call hands over a reference (render/base/shared.h). */
#ifndef VX_PIPELINE_DRAWING_H
#define VX_PIPELINE_DRAWING_H

#include "render/pipeline/mesh/tree.h"
#include "render/pipeline/shade/atlas.h"
#include "render/pipeline/shade/shadow_cache.h"

vx_status vx_drawing_tree(vx_context *context, const vx_world *world, bool shaped,
                          const vx_mesh_tree **tree);
vx_status vx_drawing_atlas(vx_context *context, const vx_world *world, bool textured,
                           const vx_atlas **atlas);
vx_status vx_drawing_shadows(vx_context *context, const vx_world *world, vx_cache **cache);

#endif
