#include "render/pipeline/prepare/mean_color.h"

#include <string.h>

#include "render/base/memory.h"

/* Adds to the weighted sums of red, green and blue, and to the sum of the weights. */
static vx_status add_paint(vx_context *context, const vx_paint *paint, double sums[4])
{
    const size_t side = vx_paint_side(paint);
    vx_color *texels = vx_alloc(context, side * side, sizeof *texels);
    if (!texels)
        return VX_NO_MEMORY;
    vx_paint_texels(paint, 0, texels);
    for (const vx_color *texel = texels; texel < texels + side * side; texel++) {
        const double brightness = 1 + vx_max(texel->r, vx_max(texel->g, texel->b));
        const double squared = brightness * brightness;
        const double weight = texel->a ? squared * squared / (double)(side * side) : 0;
        sums[0] += weight * texel->r;
        sums[1] += weight * texel->g;
        sums[2] += weight * texel->b;
        sums[3] += weight;
    }
    vx_free(texels);
    return vx_poll(context);
}

vx_status vx_mean_color(vx_context *context, const vx_appearance *appearance, vx_material_id id,
                        vx_color *color)
{
    uint32_t cached = appearance->mean_colors[id];
    memcpy(color, &cached, sizeof *color);
    if (cached)
        return VX_OK;
    const vx_block_model *model = appearance->models[id];
    double sums[4] = {0, 0, 0, 1e-9};
    for (size_t i = 0; i < (model ? model->paint_count : VX_SIDES); i++) {
        const vx_paint paint =
            model ? model->paints[i] : vx_paint_of(&appearance->materials[id], (vx_side)i);
        VX_TRY(add_paint(context, &paint, sums));
    }
    *color = (vx_color){(uint8_t)(sums[0] / sums[3] + 0.5), (uint8_t)(sums[1] / sums[3] + 0.5),
                        (uint8_t)(sums[2] / sums[3] + 0.5), UINT8_MAX};
    memcpy(&cached, color, sizeof cached);
    appearance->mean_colors[id] = cached;
    return VX_OK;
}
