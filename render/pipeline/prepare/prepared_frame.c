#include "render/pipeline/prepare/prepared_frame.h"

#include "render/base/memory.h"
#include "render/pipeline/mesh/make_appearance.h"

/* Turning lighting off gives white light from all around, under which every colour stays as it
 * is. */
static void switch_lighting_off(vx_frame *frame)
{
    frame->look.ambient_occlusion = false;
    frame->light.sun = (vx_rgb){0, 0, 0};
    frame->light.fog_end = frame->light.fog_start;
    for (int face = 0; face < VX_FACES; face++)
        frame->light.ambient[face] = (vx_rgb){1, 1, 1};
}

static vx_status paint_triangle_materials(vx_context *context, vx_prepared_frame *prepared)
{
    const vx_frame *frame = &prepared->frame;
    vx_material *materials = vx_alloc_zeroed(context, frame->actor_count, sizeof *materials);
    if (!materials)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < frame->actor_count; i++) {
        if (!frame->actors[i].world)
            materials[i] = frame->actors[i].material;
        materials[i].block = (vx_block_state){0}; /* a triangle shows the material's own surfaces */
    }
    const vx_appearance *appearance = NULL;
    vx_status status =
        vx_appearance_new(context, materials, frame->actor_count, NULL, false, NULL, &appearance);
    if (status == VX_OK)
        status = vx_atlas_new(context, appearance, frame->look.textures, frame->light.ticks,
                              &prepared->triangle_atlas);
    vx_drop(appearance);
    vx_free(materials);
    return status;
}

static vx_status prepare_actors(vx_context *context, vx_prepared_frame *prepared)
{
    const vx_frame *frame = &prepared->frame;
    prepared->actors = vx_alloc_zeroed(context, frame->actor_count, sizeof *prepared->actors);
    if (!prepared->actors)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < frame->actor_count; i++) {
        VX_TRY(vx_poll(context));
        VX_TRY(vx_model_prepare(context, frame, &frame->actors[i], &prepared->actors[i]));
        prepared->bounds = vx_bounds_union(prepared->bounds, prepared->actors[i].bounds);
        prepared->translucent_triangles |= prepared->actors[i].translucent;
    }
    if (frame->look.shadows && !(prepared->actor_shadows = vx_shadow_cache_new(context)))
        return VX_NO_MEMORY;
    return paint_triangle_materials(context, prepared);
}

vx_status vx_prepare_frame(vx_context *context, const vx_frame *given, vx_prepared_frame *prepared)
{
    *prepared = (vx_prepared_frame){.frame = *given};
    vx_frame *frame = &prepared->frame;
    if (!frame->look.lighting)
        switch_lighting_off(frame);
    frame->look.shadows &= frame->light.sun.r + frame->light.sun.g + frame->light.sun.b > 0;
    const vx_light *light = &frame->light;
    prepared->sky =
        (vx_sky){vx_color_from_linear(light->zenith), vx_color_from_linear(light->horizon),
                 vx_color_from_linear(light->nadir), vx_color_from_linear(light->fog_color)};

    VX_TRY(vx_model_prepare(context, frame, NULL, &prepared->world));
    prepared->bounds = prepared->world.bounds;
    VX_TRY(vx_examine_eye(context, frame, prepared->world.tree->appearance, &prepared->immersion));
    if (vx_look_has_lamps(&frame->look))
        VX_TRY(vx_cached_lamps(context, prepared->world.tree, &prepared->lamps));
    if (frame->look.shadows)
        VX_TRY(vx_cached_shadows(context, frame->world, &prepared->shadows));
    return frame->actor_count ? prepare_actors(context, prepared) : VX_OK;
}

void vx_prepared_frame_release(vx_prepared_frame *prepared)
{
    vx_model_release(&prepared->world);
    for (size_t i = 0; prepared->actors && i < prepared->frame.actor_count; i++)
        vx_model_release(&prepared->actors[i]);
    vx_free(prepared->actors);
    vx_drop(prepared->triangle_atlas);
    vx_drop(prepared->shadows);
    vx_drop(prepared->lamps);
    vx_drop(prepared->actor_shadows);
}
