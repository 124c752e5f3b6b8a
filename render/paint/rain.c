#include "render/paint/rain.h"

#include "render/base/hash.h"
#include "render/paint/brush.h"

enum { PERIOD = 100 };

/* These lengths are in pixels for an image 600 high, and are scaled up for larger ones. */
#define AREA_A_STREAK 700.0
#define LONGEST 30.0
#define SLANT 0.16

/* Returns one of a streak's fixed random values, in [0, 1). */
static double trait(int64_t streak, int64_t which)
{
    return vx_hash_unit(vx_hash_point(0, streak, which, 0));
}

static void paint_streak(const vx_image *image, int64_t streak, double time, double unit,
                         vx_color color)
{
    /* A nearer streak is longer, brighter and faster. It crosses the image a whole number of times
     * in a period, so that an animation of that length loops. */
    double nearness = trait(streak, 0), falls = floor(4 + 4 * nearness);
    double length = ceil(vx_mix(0.35, 1, nearness * nearness) * LONGEST * unit);
    double travel = image->height + length,
           fallen = fmod(trait(streak, 1) + falls * time, 1) * travel;
    double left = trait(streak, 2) * image->width + SLANT * fallen, top = floor(fallen - length);
    for (int row = 0; row < length; row++) {
        color.a = (uint8_t)(vx_mix(50, 130, nearness) * (row + 1) / length);
        double x = fmod(left + SLANT * row, image->width);
        vx_paint_rect(image, (vx_brush_rect){x, top + row, floor(unit + nearness / 2), 1}, color);
    }
}

void vx_rain_paint(const vx_image *image, const vx_light *light)
{
    if (!light->rain)
        return;
    vx_rgb sky = light->horizon;
    vx_color color = vx_color_from_linear(
        (vx_rgb){1.6f * sky.r + 0.08f, 1.6f * sky.g + 0.10f, 1.6f * sky.b + 0.14f});
    double unit = vx_max(1, vx_min(image->width, image->height) / 600.0);
    double time = (double)((light->ticks % PERIOD + PERIOD) % PERIOD) / PERIOD;
    double area = image->width * (image->height + LONGEST * unit);
    int64_t count = (int64_t)ceil(area / (AREA_A_STREAK * unit * unit));
    for (int64_t streak = 0; streak < count; streak++)
        paint_streak(image, streak, time, unit, color);
}
