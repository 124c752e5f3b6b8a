#include "render/pipeline/post/relief.h"

#include <assert.h>
#include <string.h>

enum { ACROSS, DOWN };
enum { LANES = 4 };

#define STRAIGHT_DOWN 0.99999 /* the sine of the pitch */
#define LEVEL 0.02f           /* a slope below this is only the rounding of depth */
#define HALF_EFFECT 2.0f      /* the slope that has half of the full effect */
#define DARKEST 0.55f
#define BRIGHTEST 0.40f

/* The direction toward the sun, along one axis of the image. */
typedef struct sunward {
    int step;     /* 1 or -1 */
    float weight; /* turns a difference of depth into this axis's share of the slope */
} sunward;

static double sun_over_ground(const vx_frame *frame)
{
    vx_vec3 sun = frame->light.sun_direction;
    return sqrt(sun.x * sun.x + sun.z * sun.z);
}

static bool has_relief(const vx_frame *frame)
{
    vx_rgb sun = frame->light.sun;
    return frame->look.lighting && !frame->look.traced && frame->view.orthographic &&
           frame->view.forward.y < -STRAIGHT_DOWN && sun.r + sun.g + sun.b > 0 &&
           sun_over_ground(frame) > 1e-3;
}

static sunward sunward_along(const vx_frame *frame, int axis)
{
    const vx_view *view = &frame->view;
    vx_vec3 sun = frame->light.sun_direction;
    double share = axis == ACROSS ? vx_dot(sun, view->right) : -vx_dot(sun, view->up);
    double scale = axis == ACROSS ? view->scale_x : view->scale_y;
    return (sunward){share < 0 ? -1 : 1, (float)(fabs(share) / sun_over_ground(frame) * scale)};
}

typedef float floats __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t ints __attribute__((vector_size(LANES * sizeof(int32_t))));
typedef uint16_t channels __attribute__((vector_size(LANES * sizeof(vx_color))));

static inline floats rise(floats here, floats there, float weight)
{
    return (floats)((ints)((here - there) * weight) & (there != 0));
}

/* Multiplies two channels of each pixel by a factor in 256ths, which must be below 512. */
static inline channels scaled(channels values, channels factors)
{
    channels product = ((values * (factors & 255) + 128) >> 8) + values * (factors >> 8);
    return (product | (channels)(product > UINT8_MAX)) & UINT8_MAX;
}

/* Ground that rises toward the sun faces away from it. */
static inline channels shaded(channels pixels, floats depth, floats slope)
{
    floats steepness = (floats)((ints)slope & INT32_MAX);
    ints away = slope > 0, matters = (depth != 0) & (steepness > LEVEL);
    floats most = (floats)((away & (ints)((floats){0} + DARKEST)) |
                           (~away & (ints)((floats){0} + BRIGHTEST)));
    floats effect = (floats)((ints)(slope / (steepness + HALF_EFFECT)) & matters);
    ints factor = __builtin_convertvector(256.5f - 256 * effect * most, ints);
    channels red_and_blue = scaled(pixels & UINT8_MAX, (channels)(factor | factor << 16));
    channels green_and_alpha = scaled(pixels >> 8, (channels)(factor | 256 << 16));
    return red_and_blue | green_and_alpha << 8;
}

static inline __attribute__((always_inline)) void
shade_pixels(const sunward sides[2], const float *own, const float *beside, const float *next,
             size_t count, vx_color *color)
{
    floats here = {0}, across = {0}, down = {0};
    channels pixels = {0};
    memcpy(&here, own, count * sizeof *own);
    memcpy(&across, beside, count * sizeof *beside);
    memcpy(&down, next, count * sizeof *next);
    memcpy(&pixels, color, count * sizeof *color);
    pixels =
        shaded(pixels, here,
               rise(here, across, sides[ACROSS].weight) + rise(here, down, sides[DOWN].weight));
    memcpy(color, &pixels, count * sizeof *color);
}

static vx_status draw_relief(vx_context *context, const vx_frame *frame, const vx_planes *planes)
{
    const sunward sides[2] = {sunward_along(frame, ACROSS), sunward_along(frame, DOWN)};
    const size_t width = frame->window.width;
    for (ptrdiff_t y = 0; y < frame->window.height; y++) {
        VX_TRY(vx_poll(context));
        vx_color *color = vx_plane_at(planes->color, 0, y);
        const float *own = vx_plane_at(planes->depth, 0, y);
        assert(color && own);
        const float *beside = own + sides[ACROSS].step;
        const float *next = own + sides[DOWN].step * planes->depth.stride;
        size_t x = 0;
        for (; x + LANES <= width; x += LANES)
            shade_pixels(sides, own + x, beside + x, next + x, LANES, color + x);
        shade_pixels(sides, own + x, beside + x, next + x, width - x, color + x);
    }
    return VX_OK;
}

const vx_post_pass vx_relief_pass = {has_relief, .margin = 1, .run = draw_relief};
