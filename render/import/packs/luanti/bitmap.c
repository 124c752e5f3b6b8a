#include "render/import/packs/luanti/bitmap.h"

#include "render/base/memory.h"
#include "render/import/packs/sprite.h"

vx_status vx_bitmap_create(vx_context *context, int64_t width, int64_t height, vx_image *image)
{
    if (width < 1 || height < 1 || width > VX_MAX_SPRITE_PIXELS / height)
        return vx_fail(context, VX_TOO_LARGE,
                       "it has %lld x %lld pixels, and needs from 1 to 4096 x 4096 in all",
                       (long long)width, (long long)height);
    VX_TRY(vx_poll(context));
    vx_color *pixels = vx_alloc_zeroed(context, (size_t)(width * height), sizeof *pixels);
    if (!pixels)
        return VX_NO_MEMORY;
    vx_free(image->pixels);
    *image = (vx_image){(uint32_t)width, (uint32_t)height, pixels};
    return VX_OK;
}

vx_status vx_bitmap_decode(vx_context *context, vx_bytes png, vx_image *image)
{
    vx_png decoded;
    VX_TRY(vx_sprite_decode(context, png, &decoded));
    vx_status status = vx_bitmap_create(context, decoded.width, decoded.height, image);
    for (size_t i = 0; status == VX_OK && i < vx_bitmap_area(image); i++)
        image->pixels[i] = vx_png_color(&decoded, i);
    vx_png_free(&decoded);
    return status;
}

static vx_color *pixel(const vx_image *image, int64_t x, int64_t y)
{
    return &image->pixels[y * image->width + x];
}

static vx_status replace(vx_image *image, vx_image made)
{
    vx_free(image->pixels);
    *image = made;
    return VX_OK;
}

vx_status vx_bitmap_resize(vx_context *context, vx_image *image, int64_t width, int64_t height)
{
    vx_image made = {0};
    if (width == image->width && height == image->height)
        return VX_OK;
    VX_TRY(vx_bitmap_create(context, width, height, &made));
    for (int64_t y = 0; y < height; y++)
        for (int64_t x = 0; x < width; x++)
            *pixel(&made, x, y) =
                *pixel(image, x * image->width / width, y * image->height / height);
    return replace(image, made);
}

vx_status vx_bitmap_cell(vx_context *context, vx_image *image, const long grid[2], const long at[2])
{
    if (at[0] < 0 || at[1] < 0 || at[0] >= grid[0] || at[1] >= grid[1])
        return vx_fail(context, VX_INVALID, "a frame lies outside its sheet");
    vx_image made = {0};
    VX_TRY(vx_bitmap_create(context, image->width / grid[0], image->height / grid[1], &made));
    for (int64_t y = 0; y < made.height; y++)
        memcpy(pixel(&made, 0, y), pixel(image, at[0] * made.width, at[1] * made.height + y),
               made.width * sizeof(vx_color));
    return replace(image, made);
}

void vx_bitmap_mirror(vx_image *image)
{
    for (int64_t y = 0; y < image->height; y++)
        for (vx_color *a = pixel(image, 0, y), *b = a + image->width - 1; a < b; a++, b--) {
            const vx_color left = *a;
            *a = *b;
            *b = left;
        }
}

vx_status vx_bitmap_turn(vx_context *context, vx_image *image)
{
    vx_image made = {0};
    VX_TRY(vx_bitmap_create(context, image->height, image->width, &made));
    for (int64_t y = 0; y < made.height; y++)
        for (int64_t x = 0; x < made.width; x++)
            *pixel(&made, x, y) = *pixel(image, made.height - 1 - y, x);
    return replace(image, made);
}

vx_status vx_bitmap_match(vx_context *context, vx_image *a, vx_image *b)
{
    return vx_bitmap_area(a) < vx_bitmap_area(b)
               ? vx_bitmap_resize(context, a, b->width, b->height)
               : vx_bitmap_resize(context, b, a->width, a->height);
}

static vx_color over(vx_color top, vx_color base)
{
    const unsigned upper = top.a * 255u, lower = base.a * (255u - top.a), sum = upper + lower;
    if (top.a == 0)
        return base;
    return (vx_color){(uint8_t)((top.r * upper + base.r * lower) / sum),
                      (uint8_t)((top.g * upper + base.g * lower) / sum),
                      (uint8_t)((top.b * upper + base.b * lower) / sum), (uint8_t)(sum / 255)};
}

void vx_bitmap_blend(vx_image *base, const vx_image *top, int64_t x, int64_t y)
{
    for (int64_t row = y < 0 ? -y : 0; row < top->height && y + row < base->height; row++)
        for (int64_t i = x < 0 ? -x : 0; i < top->width && x + i < base->width; i++) {
            vx_color *below = pixel(base, x + i, y + row);
            *below = over(*pixel(top, i, row), *below);
        }
}

vx_status vx_bitmap_cover(vx_context *context, vx_image *base, vx_image *top)
{
    if (!base->pixels) {
        *base = *top;
        *top = (vx_image){0};
    } else if (top->pixels) {
        VX_TRY(vx_bitmap_match(context, base, top));
        vx_bitmap_blend(base, top, 0, 0);
    }
    return VX_OK;
}

void vx_bitmap_multiply(vx_image *image, vx_color color)
{
    for (size_t i = 0; i < vx_bitmap_area(image); i++) {
        vx_color *each = &image->pixels[i];
        *each = (vx_color){(uint8_t)(each->r * color.r / 255), (uint8_t)(each->g * color.g / 255),
                           (uint8_t)(each->b * color.b / 255), each->a};
    }
}
