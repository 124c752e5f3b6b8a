#include "render/pipeline/relief.h"

#include <string.h>

#include "render/base/memory.h"

enum { ACROSS, DOWN };
enum { LANES = 4 };

#define STRAIGHT_DOWN 0.99999 /* the sine of the pitch */
#define LEVEL 0.02f           /* a slope below this is only the rounding of depth */
#define HALF_EFFECT 2.0f      /* the slope that takes a colour half of the way */
#define DARKEST 0.55f
#define BRIGHTEST 0.40f

/* The depths one pixel toward the sun, along one axis of the image. */
typedef struct upsun {
    int step;     /* 1 or -1 */
    float weight; /* turns a difference of depth into this axis's share of the slope */
    float *edge;  /* beside the window, so that windows join without a seam; 0 outside the image */
} upsun;

static double sun_over_ground(const vx_frame *frame)
{
    vx_vec3 sun = frame->light.sun_direction;
    return sqrt(sun.x * sun.x + sun.z * sun.z);
}

bool vx_frame_has_relief(const vx_frame *frame)
{
    vx_rgb sun = frame->light.sun;
    return frame->look.lighting && frame->view.orthographic &&
           frame->view.forward.y < -STRAIGHT_DOWN && sun.r + sun.g + sun.b > 0 &&
           sun_over_ground(frame) > 1e-3;
}

static vx_status look_upsun(vx_context *context, const vx_frame *frame, int axis, upsun *side)
{
    const vx_view *view = &frame->view;
    vx_vec3 sun = frame->light.sun_direction;
    double share = axis == ACROSS ? vx_dot(sun, view->right) : -vx_dot(sun, view->up);
    side->step = share < 0 ? -1 : 1;
    side->weight = (float)(fabs(share) / sun_over_ground(frame) *
                           (axis == ACROSS ? view->scale_x : view->scale_y));

    vx_frame strip = *frame;
    strip.window = vx_frame_window(frame);
    uint32_t *start = axis == ACROSS ? &strip.window.x : &strip.window.y;
    uint32_t *length = axis == ACROSS ? &strip.window.width : &strip.window.height;
    *start = side->step < 0 ? *start - 1 : *start + *length;
    *length = 1;
    if (*start >= (axis == ACROSS ? view->width : view->height))
        return VX_OK;
    return vx_frame_draw_at_once(context, &strip, &(vx_buffers){.depth = side->edge},
                                 &(vx_frame_report){0});
}

typedef float floats __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t ints __attribute__((vector_size(LANES * sizeof(int32_t))));
typedef uint16_t channels __attribute__((vector_size(LANES * sizeof(vx_color))));

static inline floats rise(floats here, floats there, float weight)
{
    return (floats)((ints)((here - there) * weight) & (there != 0));
}

/* Two channels of each pixel, times a factor in 256ths that is below 512. */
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
shade_pixels(const upsun sides[2], const float *own, const float *beside, const float *next,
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

static void shade_row(const upsun sides[2], vx_window window, uint32_t y, const float *depth,
                      vx_color *color)
{
    const float *own = depth + (size_t)y * window.width;
    uint32_t next_y = y + (uint32_t)sides[DOWN].step;
    const float *next =
        next_y < window.height ? depth + (size_t)next_y * window.width : sides[DOWN].edge;
    int step = sides[ACROSS].step;
    size_t x = step < 0, end = x + window.width - 1, at_edge = step < 0 ? 0 : end;
    for (; x + LANES <= end; x += LANES)
        shade_pixels(sides, own + x, own + x + step, next + x, LANES, color + x);
    if (x < end)
        shade_pixels(sides, own + x, own + x + step, next + x, end - x, color + x);
    shade_pixels(sides, own + at_edge, &sides[ACROSS].edge[y], next + at_edge, 1, color + at_edge);
}

vx_status vx_relief_draw(vx_context *context, const vx_frame *frame, const float *depth,
                         vx_color *color)
{
    vx_window window = vx_frame_window(frame);
    float *edges = vx_alloc_zeroed(context, (size_t)window.height + window.width, sizeof *edges);
    if (!edges)
        return VX_NO_MEMORY;
    upsun sides[2] = {{.edge = edges}, {.edge = edges + window.height}};
    vx_status status = look_upsun(context, frame, ACROSS, &sides[ACROSS]);
    if (status == VX_OK)
        status = look_upsun(context, frame, DOWN, &sides[DOWN]);
    for (uint32_t y = 0; y < window.height && status == VX_OK; y++) {
        shade_row(sides, window, y, depth, color + (size_t)y * window.width);
        status = vx_poll(context);
    }
    vx_free(edges);
    return status;
}
