#include "render/pipeline/frame.h"

#include "render/base/memory.h"
#include "render/pipeline/outline.h"
#include "render/pipeline/paged.h"
#include "render/pipeline/raster/layer.h"
#include "render/pipeline/relief.h"
#include "render/pipeline/tile.h"

vx_window vx_frame_window(const vx_frame *frame)
{
    return frame->window.width ? frame->window
                               : (vx_window){0, 0, frame->view.width, frame->view.height};
}

typedef struct tiling {
    const vx_stage *stage;
    const vx_buffers *buffers;
    uint32_t left, top, columns;
    atomic_uint_least64_t covered_pixels, chunks_rebuilt;
} tiling;

static vx_status draw_tile(vx_context *context, void *argument, size_t index)
{
    tiling *tiles = argument;
    vx_frame_report report;
    VX_TRY(vx_tile_draw(context, tiles->stage, tiles->left + (uint32_t)(index % tiles->columns),
                        tiles->top + (uint32_t)(index / tiles->columns), tiles->buffers, &report));
    tiles->covered_pixels += report.covered_pixels;
    tiles->chunks_rebuilt += report.chunks_rebuilt;
    return VX_OK;
}

static vx_status draw_tiles(vx_context *context, const vx_stage *stage, const vx_buffers *buffers,
                            vx_frame_report *report)
{
    vx_window window = stage->frame.window;
    tiling tiles = {.stage = stage,
                    .buffers = buffers,
                    .left = window.x / VX_TILE_SIDE,
                    .top = window.y / VX_TILE_SIDE};
    tiles.columns = (window.x + window.width - 1) / VX_TILE_SIDE - tiles.left + 1;
    size_t rows = (window.y + window.height - 1) / VX_TILE_SIDE - tiles.top + 1;
    VX_TRY(vx_parallel(context, tiles.columns * rows, draw_tile, &tiles));
    *report = (vx_frame_report){tiles.covered_pixels, tiles.chunks_rebuilt};
    return VX_OK;
}

static vx_status draw_staged(vx_context *context, const vx_frame *frame, const vx_buffers *buffers,
                             vx_frame_report *report)
{
    vx_stage stage;
    vx_status status = vx_stage_prepare(context, frame, &stage);
    if (status == VX_OK)
        status = draw_tiles(context, &stage, buffers, report);
    vx_stage_release(&stage);
    return status;
}

static vx_status draw_with_relief(vx_context *context, const vx_frame *frame, vx_buffers buffers,
                                  vx_frame_report *report)
{
    vx_window window = vx_frame_window(frame);
    float *own = NULL;
    if (!buffers.depth)
        buffers.depth = own = vx_alloc(context, (size_t)window.width * window.height, sizeof *own);
    vx_status status = buffers.depth ? draw_staged(context, frame, &buffers, report) : VX_NO_MEMORY;
    if (status == VX_OK)
        status = vx_relief_draw(context, frame, buffers.depth, buffers.color);
    vx_free(own);
    return status;
}

vx_status vx_frame_draw_at_once(vx_context *context, const vx_frame *frame,
                                const vx_buffers *buffers, vx_frame_report *report)
{
    VX_TRY(buffers->color && vx_frame_has_relief(frame)
               ? draw_with_relief(context, frame, *buffers, report)
               : draw_staged(context, frame, buffers, report));
    return frame->look.outline && buffers->color ? vx_outline_draw(context, frame, buffers->color)
                                                 : VX_OK;
}

vx_status vx_frame_draw(vx_context *context, const vx_frame *frame, const vx_buffers *buffers,
                        vx_frame_report *report)
{
    vx_status status =
        frame->world->pages ? VX_NO_MEMORY : vx_frame_draw_at_once(context, frame, buffers, report);
    return status == VX_NO_MEMORY ? vx_frame_draw_paged(context, frame, buffers, report) : status;
}
