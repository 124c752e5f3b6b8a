/* A frame is drawn one window at a time. The first window is the whole frame, and for most frames
 * it is the only one. A window is split in two if it needs too many pages, or runs out of memory.
 */
#include "render/pipeline/frame.h"

#include "render/base/memory.h"
#include "render/pipeline/paged.h"
#include "render/pipeline/raster/layer.h"
#include "render/pipeline/window.h"
#include "render/world/paged.h"

enum { SMALL_SIDE = 32 }; /* a smaller window is split only if there is no other way */

typedef struct frame_job {
    vx_context *context;
    const vx_frame *frame;
    vx_window whole;
    vx_planes planes; /* of the whole */
    vx_frame_report *report;
    uint64_t pixels_done;
} frame_job;

static vx_status draw_window(frame_job *job, vx_window window, const vx_page_list *pages)
{
    vx_frame frame = *job->frame;
    frame.window = window;
    vx_status status =
        vx_world_part(job->context, job->frame->world, pages->numbers, pages->count, &frame.world);
    if (status == VX_TOO_LARGE)
        vx_explain(job->context, "one pixel looks across too much of the world, which the "
                                 "camera's `far` or a view from higher up would cure");
    VX_TRY(status);
    vx_planes planes =
        vx_planes_from(job->planes, window.x - job->whole.x, window.y - job->whole.y);
    status = vx_window_draw(job->context, &frame, &planes, job->report);
    vx_drop(frame.world);
    VX_TRY(status);

    uint64_t pixels = (uint64_t)window.width * window.height;
    uint64_t all_pixels = (uint64_t)job->whole.width * job->whole.height;
    job->pixels_done += pixels;
    if (pixels < all_pixels)
        vx_progress(job->context, "drawing", job->pixels_done, all_pixels);
    return VX_OK;
}

/* Returns the length of the first half. The cut lies between tiles if it can, because a tile costs
 * about the same however little of it is drawn. */
static uint32_t first_half(uint32_t start, uint32_t length)
{
    uint32_t border = (start + length / 2 + VX_TILE_SIDE / 2) / VX_TILE_SIDE * VX_TILE_SIDE;
    return border > start && border < start + length ? border - start : length / 2;
}

static void split(vx_window window, vx_window halves[2])
{
    halves[0] = halves[1] = window;
    if (window.width >= window.height) {
        halves[0].width = first_half(window.x, window.width);
        halves[1].x += halves[0].width;
        halves[1].width -= halves[0].width;
    } else {
        halves[0].height = first_half(window.y, window.height);
        halves[1].y += halves[0].height;
        halves[1].height -= halves[0].height;
    }
}

/* Windows are kept to a third of the limit, so the cache has room for pages that they share. */
static vx_status draw_or_split(frame_job *job, vx_window window, vx_page_list pages)
{
    const vx_world *world = job->frame->world;
    VX_TRY(vx_poll(job->context));
    vx_cull_pages(job->frame, window, &pages);
    size_t limit = vx_part_limit(job->context);
    uint32_t side = window.width > window.height ? window.width : window.height;
    if (side == 1 || pages.bytes <= (side > SMALL_SIDE ? limit / 3 : limit)) {
        vx_status status = draw_window(job, window, &pages);
        if (status != VX_NO_MEMORY || side <= (world->pages ? 1 : SMALL_SIDE))
            return status;
        vx_world_forget_drawing(world);
    }
    vx_window halves[2];
    split(window, halves);
    VX_TRY(draw_or_split(job, halves[0], pages));
    return draw_or_split(job, halves[1], pages);
}

vx_status vx_frame_draw(vx_context *context, const vx_frame *frame, const vx_buffers *buffers,
                        vx_frame_report *report)
{
    vx_window whole = vx_frame_window(frame);
    frame_job job = {context, frame, whole, vx_planes_of(buffers, whole.width), report, 0};
    *report = (vx_frame_report){0};
    vx_page_list pages;
    VX_TRY(vx_list_pages(context, frame, &pages));
    vx_status status = draw_or_split(&job, whole, pages);
    vx_free(pages.numbers);
    return status;
}
