#include "render/pipeline/tile/surfaces.h"

#include <assert.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/pipeline/raster/triangles.h"

static void aim_at(const vx_prepared_frame *prepared, const vx_rays *rays, int32_t actor,
                   vx_rasterizer *raster)
{
    if (actor == raster->actor)
        return;
    vx_rays own =
        actor == VX_THE_WORLD ? *rays : vx_rays_within(rays, &prepared->actors[actor].inverse);
    vx_rasterizer_aim(raster, &own, actor);
}

static vx_status draw_triangle_actors(vx_context *context, const vx_prepared_frame *prepared,
                                      const vx_rays *rays, vx_viewpoint viewpoint,
                                      vx_rasterizer *raster)
{
    bool peeling = raster->peel.opaque;
    aim_at(prepared, rays, VX_THE_WORLD, raster);
    for (size_t i = 0; i < prepared->frame.actor_count; i++) {
        const vx_model *model = &prepared->actors[i];
        if (!model->tree && model->translucent == peeling && vx_rays_may_meet(rays, model->bounds))
            VX_TRY(vx_draw_triangles(context, raster, model, (int32_t)i, viewpoint == VX_SUN));
    }
    return VX_OK;
}

static vx_status begin_layer(vx_context *context, const vx_prepared_frame *prepared,
                             vx_rasterizer *raster, vx_layer *layer)
{
    const bool needs_extras = prepared->actors || prepared->world.tree->appearance->patch_count;
    if (needs_extras && !layer->extras &&
        !(layer->extras = vx_alloc_aligned(context, sizeof *layer->extras)))
        return VX_NO_MEMORY;
    vx_rasterizer_begin(raster, layer);
    return VX_OK;
}

vx_status vx_draw_opaque(vx_context *context, const vx_prepared_frame *prepared,
                         const vx_rays *rays, vx_rect pixels, vx_viewpoint viewpoint,
                         vx_rasterizer *raster, vx_layer *layer)
{
    const vx_kernels *kernels = context->worker->kernels;
    raster->peel.opaque = raster->peel.previous = NULL;
    raster->notes_translucent = viewpoint == VX_CAMERA;
    raster->translucent_count = 0;
    raster->drift = vx_texture_drift(prepared->frame.light.ticks);
    VX_TRY(begin_layer(context, prepared, raster, layer));
    vx_rasterizer_open(raster, pixels);
    vx_rasterizer_aim(raster, rays, VX_THE_WORLD);
    VX_TRY(kernels->walk(context, raster, &prepared->world));
    if (!prepared->actors)
        return VX_OK;

    vx_rasterizer_open(raster, pixels);
    for (size_t i = 0; i < prepared->frame.actor_count; i++)
        if (prepared->actors[i].tree && vx_rays_may_meet(rays, prepared->actors[i].bounds)) {
            VX_TRY(vx_poll(context));
            aim_at(prepared, rays, (int32_t)i, raster);
            VX_TRY(kernels->walk(context, raster, &prepared->actors[i]));
        }
    return draw_triangle_actors(context, prepared, rays, viewpoint, raster);
}

/* An actor may stand in front of the surfaces for which the world's chunks closed a pixel. */
static void reopen(vx_rasterizer *raster)
{
    for (int stamp = 0; stamp < VX_LAYER_STAMPS; stamp++)
        raster->open.stamps[stamp] |= raster->peel.deeper.stamps[stamp];
}

vx_status vx_draw_peel(vx_context *context, const vx_prepared_frame *prepared, const vx_rays *rays,
                       vx_rect pixels, vx_rasterizer *raster, vx_layer *layer)
{
    assert(raster->notes_translucent && layer != raster->layer && layer != raster->peel.opaque);
    if (raster->peel.opaque) {
        raster->peel.previous = raster->layer;
        raster->open = raster->peel.deeper;
    } else {
        raster->peel.opaque = raster->layer;
        vx_rasterizer_open(raster, pixels);
    }
    memset(&raster->peel.deeper, 0, sizeof raster->peel.deeper);
    VX_TRY(begin_layer(context, prepared, raster, layer));

    size_t kept = 0; /* chunks that are used up leave the list */
    for (size_t i = 0; i < raster->translucent_count; i++) {
        const vx_visible_chunk chunk = raster->translucent[i];
        if (i % 64 == 0)
            VX_TRY(vx_poll(context));
        if (chunk.actor != VX_THE_WORLD && raster->actor == VX_THE_WORLD)
            reopen(raster);
        aim_at(prepared, rays, chunk.actor, raster);
        if (context->worker->kernels->peel_chunk(raster, &chunk))
            raster->translucent[kept++] = chunk;
    }
    raster->translucent_count = kept;
    if (prepared->translucent_triangles)
        reopen(raster);
    return prepared->translucent_triangles
               ? draw_triangle_actors(context, prepared, rays, VX_CAMERA, raster)
               : VX_OK;
}

vx_status vx_draw_shadow_tile(vx_context *context, void *argument, const void **drawn)
{
    const vx_shadow_tile_job *job = argument;
    vx_raster_scratch *scratch = vx_worker_raster_scratch(context, VX_SUN);
    if (!scratch)
        return VX_NO_MEMORY;
    const vx_layer *layer = &scratch->layer;
    const vx_rect whole = {0, 0, VX_SHADOW_TILE_SIDE - 1, VX_SHADOW_TILE_SIDE - 1};
    VX_TRY(vx_draw_opaque(context, job->prepared, job->rays, whole, VX_SUN, &scratch->raster,
                          &scratch->layer));

    vx_shadow_tile *tile = vx_shadow_tile_new(context, vx_mask_is_empty(&layer->drawn));
    if (!tile)
        return VX_NO_MEMORY;
    if (tile->heights)
        context->worker->kernels->write_heights(&scratch->raster, tile->heights);
    *drawn = tile;
    return VX_OK;
}
