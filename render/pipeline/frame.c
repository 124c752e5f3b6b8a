/* A frame is drawn one window at a time. The first window is the whole frame, and for most frames
 * it is the only one. A window is split in two if it needs too many columns, or runs out of memory.
 */
#include "render/pipeline/frame.h"

#include "render/base/memory.h"
#include "render/pipeline/raster/layer.h"
#include "render/pipeline/reach.h"
#include "render/pipeline/window.h"
#include "render/world/transform.h"

enum { SMALL_SIDE = 32 }; /* a smaller window is split only if there is no other way */

typedef struct frame_job {
    vx_context *context;
    const vx_frame *frame;
    vx_window whole;
    vx_planes planes; /* of the whole */
    vx_frame_report *report;
    uint64_t pixels_done;
} frame_job;

/* Gives hits the numbers that the paged world has for their materials, in place of the part's. */
static vx_status renumber_hits(vx_context *context, const vx_frame *frame, const vx_world *paged,
                               vx_plane hits)
{
    const vx_world *part = frame->world;
    int32_t *numbers = vx_alloc_zeroed(context, part->material_count, sizeof *numbers); /* plus 1 */
    if (!numbers)
        return VX_NO_MEMORY;
    for (uint32_t y = 0; y < frame->window.height; y++) {
        int32_t *hit = vx_plane_at(hits, 0, y);
        for (uint32_t x = 0; x < frame->window.width; x++, hit += VX_HIT_FIELDS) {
            int32_t own = hit[VX_HIT_MATERIAL];
            if (own < VX_BUILTIN_MATERIALS || hit[VX_HIT_FACE] == VX_FACE_OF_ACTOR)
                continue;
            if (!numbers[own])
                numbers[own] = 1 + vx_world_number_of(paged, &part->materials[own]);
            hit[VX_HIT_MATERIAL] = numbers[own] - 1;
        }
    }
    vx_free(numbers);
    return VX_OK;
}

/* Gives the caller a reference to a world in memory that draws the window as the frame's does. */
static vx_status world_for(vx_context *context, const vx_frame *frame, size_t most,
                           const vx_world **world)
{
    if (!frame->world->pages) {
        *world = vx_keep(frame->world);
        return VX_OK;
    }
    vx_reach reach;
    VX_TRY(vx_reach_of(context, frame, VX_INSPECT_KNOWN, &reach));
    return vx_world_part(context, frame->world, &reach.interest, most, world);
}

/* Takes over the reference to the frame's world. */
static vx_status draw_window(frame_job *job, const vx_frame *frame)
{
    const vx_window window = frame->window;
    vx_planes planes =
        vx_planes_from(job->planes, window.x - job->whole.x, window.y - job->whole.y);
    vx_frame_report found = *job->report;
    vx_status status =
        vx_window_draw(job->context, frame, job->frame->world->pages != NULL, &planes, &found);
    if (status == VX_OK && planes.hits.first && job->frame->world->pages)
        status = renumber_hits(job->context, frame, job->frame->world, planes.hits);
    vx_drop(frame->world);
    VX_TRY(status);
    *job->report = found;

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

/* Windows are kept to half of the limit, so the cache has room for columns that they share. */
static vx_status draw_or_split(frame_job *job, vx_window window)
{
    vx_context *context = job->context;
    const vx_world *world = job->frame->world, *part = NULL;
    VX_TRY(vx_poll(context));
    vx_frame frame = *job->frame;
    frame.window = window;
    frame.look.traced &= job->planes.color.first || job->planes.radiance.first;
    uint32_t side = window.width > window.height ? window.width : window.height;
    size_t most = vx_part_limit(context) / (side > SMALL_SIDE ? 2 : 1);
    vx_status status = world_for(context, &frame, most, &part);
    if (status == VX_OK && part) {
        frame.world = part;
        status = draw_window(job, &frame);
    } else if (status == VX_OK && side == 1) {
        return vx_fail(context, VX_TOO_LARGE,
                       "one pixel looks across more of the world than fits in half of --max-memory "
                       "(%zu MiB): set the camera's `far`, look from higher up, or raise it",
                       context->budget->limit >> 20);
    }
    if (status == VX_NO_MEMORY && side > (world->pages ? 1 : SMALL_SIDE))
        vx_world_forget_drawing(world);
    else if (status != VX_OK || part)
        return status;
    vx_window halves[2];
    split(window, halves);
    VX_TRY(draw_or_split(job, halves[0]));
    return draw_or_split(job, halves[1]);
}

static vx_status draw_whole(vx_context *context, const vx_frame *frame, const vx_buffers *buffers,
                            vx_frame_report *report)
{
    vx_window whole = vx_frame_window(frame);
    frame_job job = {context, frame, whole, vx_planes_of(buffers, whole.width), report, 0};
    *report = (vx_frame_report){0};
    return draw_or_split(&job, whole);
}

vx_status vx_frame_draw(vx_context *context, const vx_frame *frame, const vx_buffers *buffers,
                        vx_frame_report *report)
{
    if (!frame->has_top_layer)
        return draw_whole(context, frame, buffers, report);
    vx_transform cut = {.cropped = true, .crop = VX_ALL_SPACE};
    cut.crop.to[1] = frame->top_layer;
    vx_frame lower = *frame;
    VX_TRY(vx_world_transform(context, frame->world, &cut, &lower.world));
    vx_status status = draw_whole(context, &lower, buffers, report);
    vx_drop(lower.world);
    return status;
}
