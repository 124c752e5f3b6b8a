#include "render/pipeline/post/guide.h"

#include "render/pipeline/post/surface_point.h"

#define PALENESS 0.55
#define LINE_STRENGTH 0.55
#define LINE_REACH 1.1     /* pixels from a line's middle to where it ends */
#define INWARD (1 / 128.0) /* more than a depth's rounding, and less than a rail's height */

/* Lines fade out between these widths of a voxel, in pixels, so that a distance does not go dark.
 */
enum { SMALLEST_CELL = 3, CLEAR_CELL = 8, DARK_COLOR = 40 };

typedef void pixel_painter(const vx_frame *frame, const vx_surface_point *point, vx_color *color);

static vx_status paint_surfaces(vx_context *context, const vx_frame *frame, const vx_planes *planes,
                                pixel_painter *paint)
{
    const vx_window window = frame->window;
    for (uint32_t y = 0; y < window.height; y++) {
        VX_TRY(vx_poll(context));
        for (uint32_t x = 0; x < window.width; x++) {
            const vx_surface_point point =
                vx_surface_point_at(frame, planes, window.x + x, window.y + y);
            if (point.depth > 0)
                paint(frame, &point, vx_plane_at(planes->color, x, y));
        }
    }
    return VX_OK;
}

static void move_toward(vx_color *color, double grey, double share)
{
    color->r = (uint8_t)(color->r + (grey - color->r) * share + 0.5);
    color->g = (uint8_t)(color->g + (grey - color->g) * share + 0.5);
    color->b = (uint8_t)(color->b + (grey - color->b) * share + 0.5);
}

/* Finds how far a point moves within its surface for a step of one pixel right, and one up. */
static void find_steps(const vx_view *view, const vx_surface_point *point, vx_vec3 steps[2])
{
    const vx_vec3 ray = view->orthographic ? view->forward : point->offset;
    const double facing = vx_min(vx_dot(ray, point->normal), -1e-9);
    const double size = view->orthographic ? 1 : point->depth;
    steps[0] = vx_scale(view->right, size / view->scale_x);
    steps[1] = vx_scale(view->up, size / view->scale_y);
    for (int i = 0; i < 2; i++)
        steps[i] = vx_sub(steps[i], vx_scale(ray, vx_dot(steps[i], point->normal) / facing));
}

static void paint_line(const vx_frame *frame, const vx_surface_point *point, vx_color *color)
{
    if (vx_largest_part(point->normal) < 0.99) /* A slanted face, such as a plant's, gets none. */
        return;
    vx_vec3 steps[2];
    find_steps(&frame->view, point, steps);
    double cover = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double across = steps[0].at[axis], up = steps[1].at[axis];
        if (fabs(point->normal.at[axis]) > 0.5)
            continue;
        const double cell = 1 / sqrt(vx_max(across * across + up * up, 1e-18));
        const double at = frame->view.position.at[axis] + point->offset.at[axis];
        const double pixels = fabs(at - floor(at + 0.5)) * cell;
        const double fade = (cell - SMALLEST_CELL) / (CLEAR_CELL - SMALLEST_CELL);
        cover = vx_max(cover, vx_clamp(LINE_REACH - pixels, 0, 1) * vx_clamp(fade, 0, 1));
    }
    const bool dark = color->r + color->g + color->b < 3 * DARK_COLOR;
    move_toward(color, dark ? 150 : 0, cover * LINE_STRENGTH);
}

static void paint_paler(const vx_frame *frame, const vx_surface_point *point, vx_color *color)
{
    if (frame->view.position.y + point->offset.y - point->normal.y * INWARD < frame->top_layer)
        move_toward(color, 235, PALENESS);
}

static vx_status draw_grid(vx_context *context, const vx_frame *frame, const vx_planes *planes)
{
    return paint_surfaces(context, frame, planes, paint_line);
}

static vx_status pale_lower_layers(vx_context *context, const vx_frame *frame,
                                   const vx_planes *planes)
{
    return paint_surfaces(context, frame, planes, paint_paler);
}

static bool has_grid(const vx_frame *frame)
{
    return frame->look.grid;
}

static bool has_top_layer(const vx_frame *frame)
{
    return frame->has_top_layer;
}

const vx_post_pass vx_grid_pass = {has_grid, .reads_normals = true, .run = draw_grid};
const vx_post_pass vx_lower_layers_pass = {has_top_layer, .reads_normals = true,
                                           .run = pale_lower_layers};
