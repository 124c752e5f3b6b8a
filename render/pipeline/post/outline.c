#include "render/pipeline/post/outline.h"

#include <assert.h>

#include "render/pipeline/post/surface_point.h"

/* How much of a pixel's colour is left, in 256ths. */
enum { SILHOUETTE = 80, CREASE = 150, UNTOUCHED = 256 };

#define CREASE_COSINE 0.75

/* A silhouette is drawn on its nearer side, and a crease on its left or upper side. */
static unsigned shade_at(const vx_frame *frame, const vx_planes *planes, uint32_t x, uint32_t y)
{
    const vx_view *view = &frame->view;
    vx_surface_point here = vx_surface_point_at(frame, planes, x, y);
    if (here.depth == 0)
        return UNTOUCHED;
    double pixel = (view->orthographic ? 1 : here.depth) / vx_min(view->scale_x, view->scale_y);
    const uint32_t neighbours[4][2] = {{x + 1, y}, {x, y + 1}, {x - 1, y}, {x, y - 1}};
    unsigned shade = UNTOUCHED;
    for (int i = 0; i < 4; i++) {
        if (neighbours[i][0] >= view->width || neighbours[i][1] >= view->height)
            continue;
        vx_surface_point there =
            vx_surface_point_at(frame, planes, neighbours[i][0], neighbours[i][1]);
        if (there.depth == 0 || vx_dot(vx_sub(here.offset, there.offset), here.normal) > 2 * pixel)
            return SILHOUETTE;
        if (i < 2 && vx_dot(here.normal, there.normal) < CREASE_COSINE)
            shade = CREASE;
    }
    return shade;
}

static vx_status draw_outlines(vx_context *context, const vx_frame *frame, const vx_planes *planes)
{
    const vx_window window = frame->window;
    for (uint32_t y = 0; y < window.height; y++) {
        VX_TRY(vx_poll(context));
        vx_color *color = vx_plane_at(planes->color, 0, y);
        assert(color);
        for (uint32_t x = 0; x < window.width; x++, color++) {
            unsigned shade = shade_at(frame, planes, window.x + x, window.y + y);
            *color = (vx_color){(uint8_t)(color->r * shade >> 8), (uint8_t)(color->g * shade >> 8),
                                (uint8_t)(color->b * shade >> 8), color->a};
        }
    }
    return VX_OK;
}

static bool has_outlines(const vx_frame *frame)
{
    return frame->look.outline;
}

const vx_post_pass vx_outline_pass = {has_outlines, .margin = 1, .reads_normals = true,
                                      .run = draw_outlines};
