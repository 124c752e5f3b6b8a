#include "render/paint/brush.h"

#include <stddef.h>

#include "render/math3d/vector.h"

/* Composites `top` over `under`. Both have straight alpha, and sRGB levels are mixed as 2D editors
 * mix them. */
static vx_color over(vx_color top, vx_color under)
{
    if (top.a == 255 || top.a == 0)
        return top.a ? top : under;
    unsigned of_top = 255u * top.a, of_under = under.a * (255u - top.a), sum = of_top + of_under;
    return (vx_color){(uint8_t)((top.r * of_top + under.r * of_under + sum / 2) / sum),
                      (uint8_t)((top.g * of_top + under.g * of_under + sum / 2) / sum),
                      (uint8_t)((top.b * of_top + under.b * of_under + sum / 2) / sum),
                      (uint8_t)((sum + 127) / 255)};
}

/* Returns the first of `count` pixels whose centre is at or past `edge`. */
static size_t pixel_from(double edge, uint32_t count)
{
    return (size_t)ceil(vx_clamp(edge - 0.5, 0, count));
}

typedef struct pixels {
    size_t left, top, right, bottom; /* right and bottom are exclusive */
} pixels;

static pixels pixels_of(const vx_image *image, vx_brush_rect rect)
{
    return (pixels){pixel_from(rect.x, image->width), pixel_from(rect.y, image->height),
                    pixel_from(rect.x + rect.width, image->width),
                    pixel_from(rect.y + rect.height, image->height)};
}

static void paint_run(const vx_image *image, size_t y, size_t left, size_t right, vx_color color)
{
    vx_color *row = image->pixels + y * image->width;
    for (size_t x = left; x < right; x++)
        row[x] = over(color, row[x]);
}

void vx_paint_rect(const vx_image *image, vx_brush_rect rect, vx_color color)
{
    pixels inside = pixels_of(image, rect);
    for (size_t y = inside.top; y < inside.bottom; y++)
        paint_run(image, y, inside.left, inside.right, color);
}

void vx_paint_border(const vx_image *image, vx_brush_rect rect, double thickness, vx_color color)
{
    double side_y = rect.y + thickness, side_height = rect.height - 2 * thickness;
    vx_paint_rect(image, (vx_brush_rect){rect.x, rect.y, rect.width, thickness}, color);
    vx_paint_rect(image, (vx_brush_rect){rect.x, side_y + side_height, rect.width, thickness},
                  color);
    vx_paint_rect(image, (vx_brush_rect){rect.x, side_y, thickness, side_height}, color);
    vx_paint_rect(image,
                  (vx_brush_rect){rect.x + rect.width - thickness, side_y, thickness, side_height},
                  color);
}

/* Narrows the range of x to where low <= slope x + offset < high. */
static void keep_between(double range[2], double slope, double offset, double low, double high)
{
    if (slope != 0) {
        double one = (low - offset) / slope, other = (high - offset) / slope;
        range[0] = vx_max(range[0], vx_min(one, other));
        range[1] = vx_min(range[1], vx_max(one, other));
    } else if (offset < low || offset >= high) {
        range[1] = range[0];
    }
}

/* Returns the centre of a pixel, clamped so that differences of two stay exact. */
static vx_vec3 center_of(const double pixel[2])
{
    return vx_vec(vx_clamp(pixel[0], -1e12, 1e12) + 0.5, vx_clamp(pixel[1], -1e12, 1e12) + 0.5, 0);
}

void vx_paint_line(const vx_image *image, const double from[2], const double to[2], double width,
                   vx_color color)
{
    vx_vec3 start = center_of(from), end = center_of(to), step = vx_sub(end, start);
    double length = vx_length(step);
    vx_vec3 along =
        length > 0 ? step : vx_vec(1, 0, 0); /* not normalised, so that ties are exact */
    /* The first pixel of the width is measured along an axis, so a thin line has one pixel for each
     * step. */
    double unit = vx_length(along), thin = vx_min(width, 1);
    double half = ((width - thin) * unit + thin * vx_largest_part(along)) / 2;
    size_t bottom = pixel_from(vx_max(start.y, end.y) + width + 1, image->height);
    for (size_t y = pixel_from(vx_min(start.y, end.y) - width - 1, image->height); y < bottom;
         y++) {
        double down = (double)y + 0.5 - start.y, range[2] = {-start.x, image->width - start.x};
        keep_between(range, along.x, along.y * down, -0.5 * unit, (length + 0.5) * unit);
        keep_between(range, -along.y, along.x * down, -half, half);
        paint_run(image, y, pixel_from(start.x + range[0], image->width),
                  pixel_from(start.x + range[1], image->width), color);
    }
}

static uint8_t product(uint8_t a, uint8_t b)
{
    return (uint8_t)((a * b + 127) / 255);
}

/* Returns which of a picture's `count` columns or rows a pixel shows. */
static size_t source_of(size_t pixel, double start, double length, uint32_t count)
{
    return (size_t)vx_clamp(((double)pixel + 0.5 - start) * count / length, 0, count - 1);
}

void vx_paint_picture(const vx_image *image, vx_brush_rect rect, const vx_image *picture,
                      vx_color tint)
{
    pixels inside = pixels_of(image, rect);
    for (size_t y = inside.top; y < inside.bottom; y++) {
        const vx_color *source =
            picture->pixels + source_of(y, rect.y, rect.height, picture->height) * picture->width;
        vx_color *row = image->pixels + y * image->width;
        for (size_t x = inside.left; x < inside.right; x++) {
            vx_color texel = source[source_of(x, rect.x, rect.width, picture->width)];
            row[x] = over((vx_color){product(texel.r, tint.r), product(texel.g, tint.g),
                                     product(texel.b, tint.b), product(texel.a, tint.a)},
                          row[x]);
        }
    }
}
