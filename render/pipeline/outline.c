#include "render/pipeline/outline.h"

#include "render/base/memory.h"

/* Of 256: what is left of a pixel's colour. */
enum { SILHOUETTE = 80, CREASE = 150, UNTOUCHED = 256 };

#define CREASE_COSINE 0.75

/* The geometry of the window and of the pixels around it, so that windows join without a seam. */
typedef struct survey {
    const vx_view *view;
    vx_window window;
    vx_buffers buffers;
} survey;

typedef struct spot {
    double depth;
    vx_vec3 offset, normal; /* the first from the camera */
} spot;

static spot spot_at(const survey *self, uint32_t x, uint32_t y)
{
    const vx_view *view = self->view;
    size_t place = (size_t)(y - self->window.y) * self->window.width + (x - self->window.x);
    const float *normal = &self->buffers.normals[3 * place];
    double depth = self->buffers.depth[place], spread = view->orthographic ? 1 : depth;
    vx_vec3 aside = vx_sub(vx_scale(view->right, (x + 0.5 - view->center_x) / view->scale_x),
                           vx_scale(view->up, (y + 0.5 - view->center_y) / view->scale_y));
    return (spot){depth, vx_add(vx_scale(view->forward, depth), vx_scale(aside, spread)),
                  vx_vec(normal[0], normal[1], normal[2])};
}

static bool is_within(vx_window window, uint32_t x, uint32_t y)
{
    return x - window.x < window.width && y - window.y < window.height;
}

/* A silhouette falls on the nearer side, and a crease on its left or upper one. */
static unsigned shade_at(const survey *self, uint32_t x, uint32_t y)
{
    spot here = spot_at(self, x, y);
    if (here.depth == 0)
        return UNTOUCHED;
    double pixel = (self->view->orthographic ? 1 : here.depth) /
                   vx_min(self->view->scale_x, self->view->scale_y);
    const uint32_t neighbours[4][2] = {{x + 1, y}, {x, y + 1}, {x - 1, y}, {x, y - 1}};
    unsigned shade = UNTOUCHED;
    for (int i = 0; i < 4; i++) {
        if (!is_within(self->window, neighbours[i][0], neighbours[i][1]))
            continue;
        spot there = spot_at(self, neighbours[i][0], neighbours[i][1]);
        if (there.depth == 0 || vx_dot(vx_sub(here.offset, there.offset), here.normal) > 2 * pixel)
            return SILHOUETTE;
        if (i < 2 && vx_dot(here.normal, there.normal) < CREASE_COSINE)
            shade = CREASE;
    }
    return shade;
}

static vx_status darken(vx_context *context, const survey *self, vx_window window, vx_color *color)
{
    for (uint32_t y = window.y; y < window.y + window.height; y++) {
        VX_TRY(vx_poll(context));
        for (uint32_t x = window.x; x < window.x + window.width; x++, color++) {
            unsigned shade = shade_at(self, x, y);
            *color = (vx_color){(uint8_t)(color->r * shade >> 8), (uint8_t)(color->g * shade >> 8),
                                (uint8_t)(color->b * shade >> 8), color->a};
        }
    }
    return VX_OK;
}

vx_status vx_outline_draw(vx_context *context, const vx_frame *frame, vx_color *color)
{
    vx_window window = vx_frame_window(frame);
    uint32_t left = window.x > 0, top = window.y > 0;
    vx_frame wider = *frame;
    wider.window =
        (vx_window){window.x - left, window.y - top,
                    window.width + left + (window.x + window.width < frame->view.width),
                    window.height + top + (window.y + window.height < frame->view.height)};
    size_t pixels = (size_t)wider.window.width * wider.window.height;
    float *values = vx_alloc(context, pixels, 4 * sizeof *values);
    if (!values)
        return VX_NO_MEMORY;

    survey self = {&frame->view, wider.window, {.depth = values, .normals = values + pixels}};
    vx_frame_report report;
    vx_status status = vx_frame_draw_at_once(context, &wider, &self.buffers, &report);
    if (status == VX_OK)
        status = darken(context, &self, window, color);
    vx_free(values);
    return status;
}
