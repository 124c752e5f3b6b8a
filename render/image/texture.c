#include "render/image/texture.h"

#include "render/base/shared.h"

/* The pixels along one axis that one texel covers. There is always at least one. */
typedef struct span {
    size_t from, end;
} span;

static span span_of(size_t texel, size_t side, size_t start, size_t length)
{
    if (length > side)
        return (span){start + texel * length / side, start + (texel + 1) * length / side};
    size_t nearest = start + (2 * texel + 1) * length / (2 * side);
    return (span){nearest, nearest + 1};
}

/* Averages pixels in linear light. They are weighted by alpha, so transparent ones add no
 * colour. */
static vx_color mean_of(const vx_png *png, span across, span down)
{
    if (across.end - across.from == 1 && down.end - down.from == 1)
        return vx_png_color(png, down.from * png->width + across.from);
    double red = 0, green = 0, blue = 0, weights = 0, alphas = 0, count = 0;
    for (size_t y = down.from; y < down.end; y++)
        for (size_t x = across.from; x < across.end; x++) {
            vx_color color = vx_png_color(png, y * png->width + x);
            vx_rgb light = vx_color_to_linear(color);
            double weight = color.a + 1e-6; /* a fully transparent texel keeps its colour */
            red += weight * light.r;
            green += weight * light.g;
            blue += weight * light.b;
            weights += weight;
            alphas += color.a;
            count++;
        }
    vx_color mean = vx_color_from_linear(
        (vx_rgb){(float)(red / weights), (float)(green / weights), (float)(blue / weights)});
    mean.a = (uint8_t)(alphas / count + 0.5);
    return mean;
}

/* Chooses the texture's size. A picture whose sides are not powers of two gets the largest, so that
 * its pixels stay nearly equal in size. */
static uint32_t side_for(vx_png_area area)
{
    uint32_t longest = area.width > area.height ? area.width : area.height;
    bool even = __builtin_popcount(area.width) == 1 && __builtin_popcount(area.height) == 1;
    return even && longest < VX_MAX_TEXTURE_SIDE ? longest : VX_MAX_TEXTURE_SIDE;
}

vx_status vx_texture_of_area(vx_context *context, const vx_png *png, vx_png_area area,
                             vx_texture **texture)
{
    size_t side = side_for(area);
    vx_texture *made = vx_new(context, sizeof *made + side * side * sizeof(vx_color), NULL);
    vx_status status = made ? VX_OK : VX_NO_MEMORY;
    for (size_t y = 0; y < side && status == VX_OK; y++) {
        for (size_t x = 0; x < side; x++)
            made->texels[y * side + x] = mean_of(png, span_of(x, side, area.x, area.width),
                                                 span_of(y, side, area.y, area.height));
        status = vx_poll(context);
    }
    if (status != VX_OK) {
        vx_drop(made);
        return status;
    }
    made->side = (uint32_t)side;
    vx_texture_find_holes(made);
    *texture = made;
    return VX_OK;
}

vx_status vx_texture_decode(vx_context *context, vx_bytes file, vx_texture **texture)
{
    vx_png png;
    VX_TRY(vx_png_decode(context, file, &png));
    vx_status status =
        vx_texture_of_area(context, &png, (vx_png_area){0, 0, png.width, png.height}, texture);
    vx_png_free(&png);
    return status;
}
