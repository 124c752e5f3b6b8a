#include "render/pipeline/paged.h"

#include <string.h>

#include "render/base/memory.h"
#include "render/pipeline/raster/layer.h"
#include "render/world/paged.h"

enum {
    VOXEL_MARGIN = 3, /* faces, shapes and occlusion depend on the voxels beside them */
    PIXEL_MARGIN = 2, /* anti-aliasing, relief and outlines depend on the pixels beside them */
    SMALL_SIDE = 32,  /* a smaller window is split only if it must be */
};

typedef struct paged_frame {
    vx_context *context;
    const vx_frame *frame;
    const vx_buffers *buffers;
    vx_frame_report *report;
    vx_window whole;
    vx_bounds scene; /* whatever a shadow can fall on */
    uint64_t pixels_done;
} paged_frame;

/* A bit for each side of the window's frustum that the point lies beyond. */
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

/* Those that all of a box lies beyond, once it is moved and grown. */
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

/* How far the shadow of a box goes before all of it has left the scene. */
static double shadow_length(const paged_frame *job, vx_bounds box, double spread)
{
    double length = vx_length(vx_sub(job->scene.high, job->scene.low));
    for (int axis = 0; axis < 3; axis++) {
        double toward_sun = job->frame->light.sun_direction.at[axis];
        double room = toward_sun > 0 ? box.high.at[axis] - job->scene.low.at[axis]
                                     : job->scene.high.at[axis] - box.low.at[axis];
        if (fabs(toward_sun) > spread)
            length = vx_min(length, (room + VOXEL_MARGIN) / (fabs(toward_sun) - spread));
    }
    return vx_max(length, 0);
}

static bool page_matters(const paged_frame *job, vx_window window, size_t page)
{
    const vx_frame *frame = job->frame;
    vx_bounds box = vx_bounds_of_box(vx_pages_box(frame->world->pages, page));
    unsigned sides = sides_beyond_box(&frame->view, window, box, vx_vec(0, 0, 0), VOXEL_MARGIN);
    if (sides == 0 || !frame->look.shadows || !frame->look.lighting)
        return sides == 0;
    double spread = vx_shadow_spread(&frame->look);
    double length = shadow_length(job, box, spread);
    return !(sides & sides_beyond_box(&frame->view, window, box,
                                      vx_scale(frame->light.sun_direction, -length),
                                      VOXEL_MARGIN + length * spread));
}

/* NULL if the caller has no such buffer, or once `status` is a failure. */
static void *window_buffer(vx_context *context, const void *whole, vx_window window,
                           size_t pixel_size, vx_status *status)
{
    if (!whole || *status != VX_OK)
        return NULL;
    void *buffer = vx_alloc(context, (size_t)window.width * window.height, pixel_size);
    *status = buffer ? VX_OK : VX_NO_MEMORY;
    return buffer;
}

/* Frees `buffer`, having copied it to its place in the caller's if it was drawn. */
static void deliver(const paged_frame *job, vx_window window, bool drawn, void *buffer, void *whole,
                    size_t pixel_size)
{
    size_t row_size = window.width * pixel_size;
    for (size_t row = 0; drawn && buffer && row < window.height; row++) {
        size_t first = (window.y - job->whole.y + row) * job->whole.width + window.x - job->whole.x;
        memcpy((char *)whole + first * pixel_size, (char *)buffer + row * row_size, row_size);
    }
    vx_free(buffer);
}

static vx_status draw_part(paged_frame *job, vx_window window, const vx_world *part)
{
    vx_context *context = job->context;
    const vx_buffers *whole = job->buffers;
    const size_t normal_size = 3 * sizeof(float), hit_size = VX_HIT_FIELDS * sizeof(int32_t);
    vx_status status = VX_OK;
    vx_buffers own;
    own.color = window_buffer(context, whole->color, window, sizeof(vx_color), &status);
    own.depth = window_buffer(context, whole->depth, window, sizeof(float), &status);
    own.normals = window_buffer(context, whole->normals, window, normal_size, &status);
    own.hits = window_buffer(context, whole->hits, window, hit_size, &status);

    vx_frame frame = *job->frame;
    frame.world = part;
    frame.window = window;
    vx_frame_report report = {0};
    if (status == VX_OK)
        status = vx_frame_draw_at_once(context, &frame, &own, &report);
    if (status == VX_OK) {
        job->report->covered_pixels += report.covered_pixels;
        job->report->chunks_rebuilt += report.chunks_rebuilt;
    }

    deliver(job, window, status == VX_OK, own.color, whole->color, sizeof(vx_color));
    deliver(job, window, status == VX_OK, own.depth, whole->depth, sizeof(float));
    deliver(job, window, status == VX_OK, own.normals, whole->normals, normal_size);
    deliver(job, window, status == VX_OK, own.hits, whole->hits, hit_size);
    return status;
}

static vx_status draw_from_pages(paged_frame *job, vx_window window, const size_t *pages,
                                 size_t count)
{
    const vx_world *part;
    vx_status status = vx_world_part(job->context, job->frame->world, pages, count, &part);
    if (status == VX_TOO_LARGE)
        vx_explain(job->context, "one pixel looks across too much of the world, which the "
                                 "camera's `far` or a view from higher up would cure");
    VX_TRY(status);
    status = draw_part(job, window, part);
    vx_drop(part);
    if (status == VX_OK) {
        job->pixels_done += (uint64_t)window.width * window.height;
        vx_progress(job->context, "drawing", job->pixels_done,
                    (size_t)job->whole.width * job->whole.height);
    }
    return status;
}

/* Moves the pages that matter to the window to the front of the list, and counts them. */
static size_t select_pages(const paged_frame *job, vx_window window, size_t *pages, size_t count,
                           size_t *bytes)
{
    size_t selected = 0;
    *bytes = 0;
    for (size_t i = 0; i < count; i++) {
        size_t page = pages[i];
        if (!page_matters(job, window, page))
            continue;
        *bytes += vx_pages_bytes(job->frame->world->pages, page);
        pages[i] = pages[selected];
        pages[selected++] = page;
    }
    return selected;
}

static vx_status draw_window(paged_frame *job, vx_window window, size_t *pages, size_t count);

/* Between tiles where that can be, since a tile costs much the same however little of it shows. */
static uint32_t first_half(uint32_t start, uint32_t length)
{
    uint32_t border = (start + length / 2 + VX_TILE_SIDE / 2) / VX_TILE_SIDE * VX_TILE_SIDE;
    return border > start && border < start + length ? border - start : length / 2;
}

static vx_status draw_halves(paged_frame *job, vx_window window, size_t *pages, size_t count)
{
    vx_window first = window, second = window;
    if (window.width >= window.height) {
        first.width = first_half(window.x, window.width);
        second.x += first.width;
        second.width -= first.width;
    } else {
        first.height = first_half(window.y, window.height);
        second.y += first.height;
        second.height -= first.height;
    }
    VX_TRY(draw_window(job, first, pages, count));
    return draw_window(job, second, pages, count);
}

/* Windows that need a third of the limit leave the cache room for what their neighbours share. */
static vx_status draw_window(paged_frame *job, vx_window window, size_t *pages, size_t count)
{
    size_t bytes, limit = vx_part_limit(job->context);
    VX_TRY(vx_poll(job->context));
    count = select_pages(job, window, pages, count, &bytes);
    uint32_t side = window.width > window.height ? window.width : window.height;
    if (side == 1 || bytes <= (side > SMALL_SIDE ? limit / 3 : limit)) {
        vx_status status = draw_from_pages(job, window, pages, count);
        if (status != VX_NO_MEMORY || side <= (job->frame->world->pages ? 1 : SMALL_SIDE))
            return status;
        vx_world_forget_drawing(job->frame->world);
    }
    return draw_halves(job, window, pages, count);
}

/* The numbers of all pages, which the caller frees. */
static size_t *list_pages(vx_context *context, size_t count)
{
    size_t *pages = vx_alloc(context, count, sizeof *pages);
    for (size_t i = 0; pages && i < count; i++)
        pages[i] = i;
    return pages;
}

vx_status vx_frame_part(vx_context *context, const vx_frame *frame, const vx_world **part)
{
    const vx_world *world = frame->world;
    size_t bytes, count = world->pages ? vx_pages_count(world->pages) : 0;
    size_t *pages = list_pages(context, count);
    if (!pages)
        return VX_NO_MEMORY;
    paged_frame job = {context, frame,
                       .scene = vx_scene_bounds(world, frame->actors, frame->actor_count)};
    count = select_pages(&job, vx_frame_window(frame), pages, count, &bytes);
    vx_status status = VX_OK;
    if (bytes <= vx_part_limit(context) / 2)
        status = vx_world_part(context, world, pages, count, part);
    else
        *part = vx_keep(world);
    vx_free(pages);
    return status;
}

vx_status vx_frame_draw_paged(vx_context *context, const vx_frame *frame, const vx_buffers *buffers,
                              vx_frame_report *report)
{
    paged_frame job = {context, frame, buffers, report, .whole = vx_frame_window(frame)};
    job.scene = vx_scene_bounds(frame->world, frame->actors, frame->actor_count);
    *report = (vx_frame_report){0};

    size_t count = frame->world->pages ? vx_pages_count(frame->world->pages) : 0;
    size_t *pages = list_pages(context, count);
    if (!pages)
        return VX_NO_MEMORY;
    vx_status status = draw_window(&job, job.whole, pages, count);
    vx_free(pages);
    return status;
}
