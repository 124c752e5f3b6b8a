#include "render/pipeline/stage.h"

#include "render/base/memory.h"

/* Unlit is a white light from all around, under which every colour stays as it is. */
static void switch_lighting_off(vx_frame *frame)
{
    frame->look.ambient_occlusion = false;
    frame->light.sun = (vx_rgb){0, 0, 0};
    frame->light.fog_end = frame->light.fog_start;
    for (int face = 0; face < VX_FACES; face++)
        frame->light.ambient[face] = (vx_rgb){1, 1, 1};
}

static vx_status paint_triangle_materials(vx_context *context, vx_stage *stage)
{
    const vx_frame *frame = &stage->frame;
    vx_material *materials = vx_alloc_zeroed(context, frame->actor_count, sizeof *materials);
    if (!materials)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < frame->actor_count; i++)
        if (!frame->actors[i].world)
            materials[i] = frame->actors[i].material;
    vx_status status = vx_atlas_new(context, materials, frame->actor_count, frame->look.textures,
                                    &stage->triangle_atlas);
    vx_free(materials);
    return status;
}

static vx_status prepare_actors(vx_context *context, vx_stage *stage)
{
    const vx_frame *frame = &stage->frame;
    stage->actors = vx_alloc_zeroed(context, frame->actor_count, sizeof *stage->actors);
    if (!stage->actors)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < frame->actor_count; i++) {
        VX_TRY(vx_poll(context));
        VX_TRY(vx_model_prepare(context, frame, &frame->actors[i], &stage->actors[i]));
        stage->bounds = vx_bounds_union(stage->bounds, stage->actors[i].bounds);
        stage->translucent_triangles |= stage->actors[i].translucent;
    }
    if (frame->look.shadows && !(stage->actor_shadows = vx_shadow_cache_new(context)))
        return VX_NO_MEMORY;
    return paint_triangle_materials(context, stage);
}

vx_status vx_stage_prepare(vx_context *context, const vx_frame *given, vx_stage *stage)
{
    *stage = (vx_stage){.frame = *given};
    vx_frame *frame = &stage->frame;
    frame->window = vx_frame_window(given);
    if (!frame->look.lighting)
        switch_lighting_off(frame);
    frame->look.shadows &= frame->light.sun.r + frame->light.sun.g + frame->light.sun.b > 0;
    const vx_light *light = &frame->light;
    stage->sky =
        (vx_sky){vx_color_from_linear(light->zenith), vx_color_from_linear(light->horizon),
                 vx_color_from_linear(light->nadir), vx_color_from_linear(light->fog_color)};

    VX_TRY(vx_model_prepare(context, frame, NULL, &stage->world));
    stage->bounds = stage->world.bounds;
    if (frame->look.shadows)
        VX_TRY(vx_drawing_shadows(context, frame->world, &stage->shadows));
    return frame->actor_count ? prepare_actors(context, stage) : VX_OK;
}

void vx_stage_release(vx_stage *stage)
{
    vx_model_release(&stage->world);
    for (size_t i = 0; stage->actors && i < stage->frame.actor_count; i++)
        vx_model_release(&stage->actors[i]);
    vx_free(stage->actors);
    vx_drop(stage->triangle_atlas);
    vx_drop(stage->shadows);
    vx_drop(stage->actor_shadows);
}
