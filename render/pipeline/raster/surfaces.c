#include "render/pipeline/raster/surfaces.h"

#include <string.h>

#include "render/pipeline/raster/triangles.h"
#include "render/pipeline/scratch.h"

static void aim_at(const vx_stage *stage, const vx_rays *rays, int32_t actor, vx_canvas *canvas)
{
    if (actor == canvas->actor)
        return;
    vx_rays own =
        actor == VX_THE_WORLD ? *rays : vx_rays_within(rays, &stage->actors[actor].inverse);
    vx_canvas_aim(canvas, &own, actor);
}

static vx_status draw_triangle_actors(vx_context *context, const vx_stage *stage,
                                      const vx_rays *rays, vx_onlooker onlooker, vx_canvas *canvas)
{
    bool peeling = canvas->peel.opaque;
    aim_at(stage, rays, VX_THE_WORLD, canvas);
    for (size_t i = 0; i < stage->frame.actor_count; i++) {
        const vx_model *model = &stage->actors[i];
        if (!model->tree && model->translucent == peeling && vx_rays_may_meet(rays, model->bounds))
            VX_TRY(vx_draw_triangles(context, canvas, model, (int32_t)i, onlooker == VX_SUN));
    }
    return VX_OK;
}

vx_status vx_draw_opaque(vx_context *context, const vx_stage *stage, const vx_rays *rays,
                         vx_rect pixels, vx_onlooker onlooker, vx_canvas *canvas, vx_layer *layer)
{
    const vx_kernels *kernels = context->worker->kernels;
    canvas->peel.opaque = canvas->peel.previous = NULL;
    canvas->notes_translucent = onlooker == VX_CAMERA;
    canvas->translucent_count = 0;
    canvas->drift = vx_texture_drift(stage->frame.light.ticks);
    vx_canvas_begin(canvas, layer);
    vx_canvas_open(canvas, pixels);
    vx_canvas_aim(canvas, rays, VX_THE_WORLD);
    VX_TRY(kernels->walk(context, canvas, stage->world.tree));
    if (!stage->actors)
        return VX_OK;

    vx_canvas_open(canvas, pixels);
    for (size_t i = 0; i < stage->frame.actor_count; i++)
        if (stage->actors[i].tree && vx_rays_may_meet(rays, stage->actors[i].bounds)) {
            VX_TRY(vx_poll(context));
            aim_at(stage, rays, (int32_t)i, canvas);
            VX_TRY(kernels->walk(context, canvas, stage->actors[i].tree));
        }
    return draw_triangle_actors(context, stage, rays, onlooker, canvas);
}

/* An actor may stand in front of the surfaces for which the world's chunks closed a pixel. */
static void reopen(vx_canvas *canvas)
{
    for (int cell = 0; cell < VX_LAYER_CELLS; cell++)
        canvas->open.cells[cell] |= canvas->peel.deeper.cells[cell];
}

vx_status vx_draw_peel(vx_context *context, const vx_stage *stage, const vx_rays *rays,
                       vx_rect pixels, vx_canvas *canvas, vx_layer *layer)
{
    if (canvas->peel.opaque) {
        canvas->peel.previous = canvas->layer;
        canvas->open = canvas->peel.deeper;
    } else {
        canvas->peel.opaque = canvas->layer;
        vx_canvas_open(canvas, pixels);
    }
    memset(&canvas->peel.deeper, 0, sizeof canvas->peel.deeper);
    vx_canvas_begin(canvas, layer);

    size_t kept = 0; /* chunks that are used up leave the list */
    for (size_t i = 0; i < canvas->translucent_count; i++) {
        const vx_sighting chunk = canvas->translucent[i];
        if (i % 64 == 0)
            VX_TRY(vx_poll(context));
        if (chunk.actor != VX_THE_WORLD && canvas->actor == VX_THE_WORLD)
            reopen(canvas);
        aim_at(stage, rays, chunk.actor, canvas);
        if (context->worker->kernels->peel_chunk(canvas, &chunk))
            canvas->translucent[kept++] = chunk;
    }
    canvas->translucent_count = kept;
    if (stage->translucent_triangles)
        reopen(canvas);
    return stage->translucent_triangles
               ? draw_triangle_actors(context, stage, rays, VX_CAMERA, canvas)
               : VX_OK;
}
