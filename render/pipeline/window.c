#include "render/pipeline/window.h"

#include <assert.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/pipeline/post/guide.h"
#include "render/pipeline/post/outline.h"
#include "render/pipeline/post/relief.h"
#include "render/pipeline/tile/scratch.h"
#include "render/pipeline/tile/tile.h"
#include "render/trace/trace.h"

/* The passes run in this order. */
static const vx_post_pass *const post_passes[] = {&vx_relief_pass, &vx_outline_pass, &vx_grid_pass,
                                                  &vx_lower_layers_pass};

/* The passes that apply to a frame, and what they need together. */
typedef struct pass_list {
    const vx_post_pass *items[VX_COUNT(post_passes)];
    size_t count;
    uint32_t margin;
    bool reads_normals;
} pass_list;

static pass_list choose_passes(const vx_frame *frame, const vx_planes *planes)
{
    pass_list passes = {0};
    for (size_t i = 0; i < VX_COUNT(post_passes) && planes->color.first; i++) {
        const vx_post_pass *pass = post_passes[i];
        if (!pass->applies(frame))
            continue;
        passes.items[passes.count++] = pass;
        passes.margin = pass->margin > passes.margin ? pass->margin : passes.margin;
        passes.reads_normals |= pass->reads_normals;
    }
    return passes;
}

static uint32_t at_most(uint32_t value, uint32_t limit)
{
    return value < limit ? value : limit;
}

/* Draws depth and normals in the four strips around the window, as far as the image reaches. */
static vx_status draw_margin(vx_context *context, const vx_prepared_frame *prepared,
                             const pass_list *passes, vx_planes planes, vx_frame_report *report)
{
    const uint32_t margin = passes->margin;
    const vx_window inner = prepared->frame.window;
    const uint32_t end_x = inner.x + inner.width, end_y = inner.y + inner.height;
    const uint32_t left = at_most(margin, inner.x), top = at_most(margin, inner.y);
    const uint32_t right = at_most(margin, prepared->frame.view.width - end_x);
    const uint32_t bottom = at_most(margin, prepared->frame.view.height - end_y);
    const vx_window strips[] = {{inner.x - left, inner.y - top, left + inner.width + right, top},
                                {inner.x - left, end_y, left + inner.width + right, bottom},
                                {inner.x - left, inner.y, left, inner.height},
                                {end_x, inner.y, right, inner.height}};
    /* The other planes are the caller's, which have no margin. */
    planes.color.first = planes.hits.first = NULL;
    if (!passes->reads_normals)
        planes.normals.first = NULL;
    for (const vx_window *strip = strips; strip < strips + VX_COUNT(strips); strip++) {
        if (strip->width == 0 || strip->height == 0)
            continue;
        vx_planes own =
            vx_planes_from(planes, (ptrdiff_t)strip->x - inner.x, (ptrdiff_t)strip->y - inner.y);
        vx_frame_report found;
        VX_TRY(vx_draw_tiles(context, prepared, *strip, &own, &found));
        report->chunks_rebuilt += found.chunks_rebuilt;
    }
    return VX_OK;
}

/* Traces the colour, and takes it out of the planes that are left for the rasteriser. */
static vx_status trace(vx_context *context, const vx_frame *frame, bool is_part, vx_planes *planes)
{
    const vx_trace_output output = {vx_plane_at(planes->color, 0, 0),
                                    vx_plane_at(planes->radiance, 0, 0), planes->color.stride,
                                    planes->radiance.stride};
    planes->color.first = NULL;
    return vx_trace_window(context, &context->worker->kernels->trace, frame, is_part, &output);
}

static vx_status draw_steps(vx_context *context, const vx_frame *frame, bool is_part,
                            const pass_list *passes, const vx_planes *planes,
                            vx_frame_report *report)
{
    vx_planes rasterised = *planes;
    if (frame->look.traced)
        VX_TRY(trace(context, frame, is_part, &rasterised));
    vx_prepared_frame prepared;
    vx_status status = vx_prepare_frame(context, frame, &prepared);
    if (status == VX_OK)
        status = vx_draw_tiles(context, &prepared, frame->window, &rasterised, report);
    if (status == VX_OK)
        status = draw_margin(context, &prepared, passes, *planes, report);
    vx_prepared_frame_release(&prepared);
    for (size_t i = 0; i < passes->count && status == VX_OK; i++)
        status = passes->items[i]->run(context, frame, planes);
    return status;
}

/* Points a plane into a new, zeroed buffer with a margin around the window. Returns that buffer for
 * the caller to free, or NULL without memory. */
static void *add_margin(vx_context *context, vx_window window, uint32_t margin, vx_plane *plane)
{
    size_t width = window.width + 2 * margin, height = window.height + 2 * margin;
    void *buffer = vx_alloc_zeroed(context, width * height, (size_t)plane->pixel_size);
    *plane = (vx_plane){buffer, plane->pixel_size, (ptrdiff_t)width};
    plane->first = vx_plane_at(*plane, margin, margin);
    return buffer;
}

static void copy_plane(vx_plane from, vx_window window, vx_plane to)
{
    for (uint32_t y = 0; y < window.height && to.first && to.first != from.first; y++)
        memcpy(vx_plane_at(to, 0, y), vx_plane_at(from, 0, y),
               window.width * (size_t)to.pixel_size);
}

vx_status vx_window_draw(vx_context *context, const vx_frame *frame, bool is_part,
                         const vx_planes *planes, vx_frame_report *report)
{
    const vx_window window = frame->window;
    assert(!frame->world->pages && window.width > 0 && window.height > 0);
    assert(window.x + window.width <= frame->view.width);
    assert(window.y + window.height <= frame->view.height);

    const pass_list passes = choose_passes(frame, planes);
    vx_planes padded = *planes;
    void *depth = NULL, *normals = NULL;
    vx_status status = VX_OK;
    if ((passes.count && !(depth = add_margin(context, window, passes.margin, &padded.depth))) ||
        (passes.reads_normals &&
         !(normals = add_margin(context, window, passes.margin, &padded.normals))))
        status = VX_NO_MEMORY;

    vx_frame_report found = {0};
    if (status == VX_OK)
        status = draw_steps(context, frame, is_part, &passes, &padded, &found);
    if (status == VX_OK) {
        copy_plane(padded.depth, window, planes->depth);
        copy_plane(padded.normals, window, planes->normals);
        report->covered_pixels += found.covered_pixels;
        report->chunks_rebuilt += found.chunks_rebuilt;
    }
    vx_free(depth);
    vx_free(normals);
    return status;
}
