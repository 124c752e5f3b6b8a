#include "render/pipeline/paged.h"

#include "render/base/memory.h"
#include "render/world/paged.h"

enum {
    VOXEL_MARGIN = 3, /* faces, shapes and occlusion depend on the voxels beside them */
    PIXEL_MARGIN = 2, /* anti-aliasing, relief and outlines depend on the pixels beside them */
};

/* Returns a bit for each side of the window's frustum that the point lies beyond. */
static unsigned sides_beyond(const vx_view *view, vx_window window, vx_vec3 point)
{
    vx_vec3 offset = vx_sub(point, view->position);
    double depth = vx_dot(offset, view->forward), w = view->orthographic ? 1 : depth;
    double x = vx_dot(offset, view->right) * view->scale_x + (view->center_x - window.x) * w;
    double y = -vx_dot(offset, view->up) * view->scale_y + (view->center_y - window.y) * w;
    const double margin = PIXEL_MARGIN * w;
    const double excess[] = {-margin - x,        x - (window.width * w + margin),
                             -margin - y,        y - (window.height * w + margin),
                             view->near - depth, depth - view->far};
    unsigned sides = 0;
    for (unsigned side = 0; side < VX_COUNT(excess); side++)
        sides |= (unsigned)(excess[side] > 0) << side;
    return sides;
}

/* Returns the sides that a whole box lies beyond, after it is moved by `shift` and grown by
 * `margin`. */
static unsigned sides_beyond_box(const vx_view *view, vx_window window, vx_bounds box,
                                 vx_vec3 shift, double margin)
{
    vx_vec3 growth = vx_vec(margin, margin, margin);
    box = (vx_bounds){vx_sub(vx_add(box.low, shift), growth),
                      vx_add(vx_add(box.high, shift), growth)};
    unsigned sides = ~0u;
    for (int corner = 0; corner < VX_CORNERS; corner++)
        sides &= sides_beyond(view, window, vx_bounds_corner(box, corner));
    return sides;
}

/* Returns how far the shadow of a box reaches before all of it has left the scene. */
static double shadow_length(const vx_frame *frame, vx_bounds scene, vx_bounds box, double spread)
{
    double length = vx_length(vx_sub(scene.high, scene.low));
    for (int axis = 0; axis < 3; axis++) {
        double toward_sun = frame->light.sun_direction.at[axis];
        double room = toward_sun > 0 ? box.high.at[axis] - scene.low.at[axis]
                                     : scene.high.at[axis] - box.low.at[axis];
        if (fabs(toward_sun) > spread)
            length = vx_min(length, (room + VOXEL_MARGIN) / (fabs(toward_sun) - spread));
    }
    return vx_max(length, 0);
}

static bool page_matters(const vx_frame *frame, vx_bounds scene, vx_window window, size_t page)
{
    vx_bounds box = vx_bounds_of_box(vx_pages_box(frame->world->pages, page));
    unsigned sides = sides_beyond_box(&frame->view, window, box, vx_vec(0, 0, 0), VOXEL_MARGIN);
    if (sides == 0 || !frame->look.shadows || !frame->look.lighting)
        return sides == 0;
    double spread = vx_shadow_spread(&frame->look);
    double length = shadow_length(frame, scene, box, spread);
    return !(sides & sides_beyond_box(&frame->view, window, box,
                                      vx_scale(frame->light.sun_direction, -length),
                                      VOXEL_MARGIN + length * spread));
}

vx_status vx_list_pages(vx_context *context, const vx_frame *frame, vx_page_list *pages)
{
    *pages = (vx_page_list){0};
    if (!frame->world->pages)
        return VX_OK;
    size_t count = vx_pages_count(frame->world->pages);
    pages->numbers = vx_alloc(context, count, sizeof *pages->numbers);
    if (!pages->numbers)
        return VX_NO_MEMORY;
    for (; pages->count < count; pages->count++)
        pages->numbers[pages->count] = pages->count;
    pages->scene = vx_scene_bounds(frame->world, frame->actors, frame->actor_count);
    return VX_OK;
}

void vx_cull_pages(const vx_frame *frame, vx_window window, vx_page_list *pages)
{
    size_t kept = 0;
    pages->bytes = 0;
    for (size_t i = 0; i < pages->count; i++) {
        size_t page = pages->numbers[i];
        if (!page_matters(frame, pages->scene, window, page))
            continue;
        pages->bytes += vx_pages_bytes(frame->world->pages, page);
        pages->numbers[i] = pages->numbers[kept];
        pages->numbers[kept++] = page;
    }
    pages->count = kept;
}

vx_status vx_frame_part(vx_context *context, const vx_frame *frame, const vx_world **part)
{
    vx_page_list pages;
    VX_TRY(vx_list_pages(context, frame, &pages));
    vx_cull_pages(frame, vx_frame_window(frame), &pages);
    vx_status status = VX_OK;
    if (pages.bytes <= vx_part_limit(context) / 2)
        status = vx_world_part(context, frame->world, pages.numbers, pages.count, part);
    else
        *part = vx_keep(frame->world);
    vx_free(pages.numbers);
    return status;
}
