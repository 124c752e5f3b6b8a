/* The sky changes so slowly across the image that the four pixels of a cell's row share a colour.
 */
#include "render/pipeline/kernels/light.h"
#include "render/pipeline/kernels/strip.h"

static ints sky_at(const vx_shader *shader, floats x, int y)
{
    const vx_rays *sky = &shader->sky;
    const vx_light *light = &shader->stage->frame.light;
    floats ray[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        ray[axis] = x * (float)sky->across.at[axis] +
                    (float)(sky->forward.at[axis] + y * sky->down.at[axis]);
    floats height = ray[1] / square_root(ray[0] * ray[0] + ray[1] * ray[1] + ray[2] * ray[2]);
    floats haze = 1 - magnitude(height); /* it clings to the horizon */
    haze *= haze;
    haze *= haze;

    const vx_rgb *ends[3] = {&light->horizon, &light->zenith, &light->nadir};
    floats rgb[3][3];
#pragma GCC unroll 3
    for (int end = 0; end < 3; end++)
        rgb[end][0] = all(ends[end]->r), rgb[end][1] = all(ends[end]->g),
        rgb[end][2] = all(ends[end]->b);
    colors levels = {.alpha = all(255)};
    EACH_CHANNEL levels.rgb[channel] = level_of_light(
        mix(choose(height > 0, rgb[1][channel], rgb[2][channel]), rgb[0][channel], haze));
    return pack_pixels(levels);
}

void VX_KERNEL(vx_paint_background)(const vx_shader *shader, const uint16_t *drawn, int row,
                                    vx_rect rect, strip *rows)
{
    const vx_look *look = &shader->stage->frame.look;
    int32_t plain;
    memcpy(&plain, &look->background, sizeof plain);
    for (int first = rect.left / VX_CELL_SIDE / LANES * LANES; first <= rect.right / VX_CELL_SIDE;
         first += LANES) {
        if (!bits_of(widen(drawn + first) < 0xffff))
            continue;
        floats x = to_floats(lane_numbers() + first) * VX_CELL_SIDE + 1.5f;
        for (int i = 0; i < VX_CELL_SIDE; i++) {
            ints runs = look->sky ? sky_at(shader, x, row * VX_CELL_SIDE + i) : all_ints(plain);
            store_fourfold(strip_at(rows, first, i * VX_CELL_SIDE), runs);
        }
    }
}
