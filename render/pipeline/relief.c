#include "render/pipeline/relief.h"

#include "render/base/memory.h"

enum { ACROSS, DOWN };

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

static float rise(float here, float there, float weight)
{
    return there == 0 ? 0 : (here - there) * weight;
}

static uint8_t scaled(unsigned channel, unsigned factor)
{
    unsigned value = (channel * factor + 128) >> 8;
    return (uint8_t)(value < UINT8_MAX ? value : UINT8_MAX);
}

/* Ground that rises toward the sun faces away from it. */
static vx_color shaded(vx_color color, float slope)
{
    float effect = slope / (fabsf(slope) + HALF_EFFECT);
    unsigned factor = (unsigned)(256.5f - 256 * effect * (slope > 0 ? DARKEST : BRIGHTEST));
    return (vx_color){scaled(color.r, factor), scaled(color.g, factor), scaled(color.b, factor),
                      color.a};
}

static void shade_row(const upsun sides[2], vx_window window, uint32_t y, const float *depth,
                      vx_color *color)
{
    const float *own = depth + (size_t)y * window.width;
    uint32_t next_y = y + (uint32_t)sides[DOWN].step;
    const float *next =
        next_y < window.height ? depth + (size_t)next_y * window.width : sides[DOWN].edge;
    for (uint32_t x = 0; x < window.width; x++) {
        uint32_t next_x = x + (uint32_t)sides[ACROSS].step;
        float beside = next_x < window.width ? own[next_x] : sides[ACROSS].edge[y];
        float slope =
            rise(own[x], beside, sides[ACROSS].weight) + rise(own[x], next[x], sides[DOWN].weight);
        if (own[x] != 0 && fabsf(slope) > LEVEL)
            color[x] = shaded(color[x], slope);
    }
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
