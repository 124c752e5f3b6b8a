/* What the pipeline caches with a world from one frame to the next: its draw trees, texture
 * atlases, shadow tiles and lamps. Each is made when a frame first needs it. Every function gives
 * the caller a reference, and vx_world_forget_drawing empties the cache. */
#ifndef VX_PIPELINE_PREPARE_WORLD_CACHE_H
#define VX_PIPELINE_PREPARE_WORLD_CACHE_H

#include "render/pipeline/mesh/draw_tree.h"
#include "render/pipeline/prepare/atlas.h"
#include "render/pipeline/prepare/lamps.h"
#include "render/pipeline/prepare/shadow_tile.h"

vx_status vx_cached_tree(vx_context *context, const vx_world *world, const vx_packs *packs,
                         bool shaped, const vx_draw_tree **tree);
vx_status vx_cached_atlas(vx_context *context, const vx_appearance *appearance, bool textured,
                          int64_t ticks, const vx_atlas **atlas);
vx_status vx_cached_shadows(vx_context *context, const vx_world *world, vx_cache **cache);
vx_status vx_cached_lamps(vx_context *context, const vx_draw_tree *tree, const vx_lamps **lamps);

#endif
