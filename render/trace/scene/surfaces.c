#include "render/trace/scene/surfaces.h"

#include "render/base/shared.h"

const vx_medium vx_air_medium = {.key = VX_AIR_CELL, .ior = 1};
const vx_medium vx_opaque_medium = {.key = VX_OPAQUE_CELL, .ior = 1};

typedef struct wanted_texels {
    vx_paint paint;
    int64_t ticks;
} wanted_texels;

static vx_status paint_texels(vx_context *context, void *argument, const void **made)
{
    const wanted_texels *wanted = argument;
    size_t side = vx_paint_side(&wanted->paint);
    vx_texels *texels = vx_new(context, sizeof *texels + side * side * sizeof(vx_color), NULL);
    if (!texels)
        return VX_NO_MEMORY;
    texels->side = (uint32_t)side;
    vx_paint_texels(&wanted->paint, wanted->ticks, texels->colors);
    for (const vx_color *texel = texels->colors; texel < texels->colors + side * side; texel++)
        if (texel->a || side == 1)
            texels->mean += vx_float3_of_rgb(vx_color_to_linear(*texel));
    texels->mean *= 1 / (float)(side * side);
    *made = texels;
    return VX_OK;
}

vx_status vx_surface_make(vx_context *context, const vx_surface_maker *maker, const vx_paint *paint,
                          vx_finish finish, vx_traced_surface *surface)
{
    wanted_texels wanted = {*paint, maker->ticks};
    vx_surface *look = &wanted.paint.surface;
    if (!maker->textured) {
        *look = (vx_surface){.color = look->color};
        wanted.paint.flipbook = NULL;
    }
    const struct {
        const void *picture, *flipbook;
        vx_color color, accent, tint;
        float opacity;
        uint64_t pattern;
    } key = {look->picture, wanted.paint.flipbook, look->color,  look->accent,
             paint->tint,   paint->opacity,        look->pattern};
    const void *texels = NULL;
    VX_TRY(vx_cache_fetch(context, maker->texels, (vx_bytes){(const uint8_t *)&key, sizeof key}, 1,
                          paint_texels, &wanted, &texels));
    *surface = (vx_traced_surface){
        .texels = texels,
        .drift = paint->drifts ? (float)vx_texture_drift(maker->ticks) / 65536 : 0,
        .emission = paint->emissive,
        .cast = paint->emissive,
        .finish = finish,
        .translucent = paint->translucent,
        .has_holes = vx_paint_has_holes(&wanted.paint),
    };
    return VX_OK;
}

vx_float3 vx_transmittance(vx_float3 color, float opacity)
{
    return vx_float3_all(1) - (vx_float3_all(1) - color) * opacity;
}
