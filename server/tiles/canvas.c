#include "server/tiles/canvas.h"

#include <assert.h>
#include <string.h>

#include "render/base/memory.h"
#include "server/base/clock.h"

enum { SIDE = VX_MAP_TILE_SIDE, HALF = SIDE / 2 };

vx_status vx_canvas_open(vx_context *context, const vx_pyramid *pyramid, bool with_heights,
                         vx_canvas *canvas)
{
    vx_color *pixels = vx_alloc(context, VX_MAP_TILE_PIXELS, sizeof *pixels);
    int64_t *heights = with_heights ? vx_alloc(context, VX_MAP_TILE_PIXELS, sizeof *heights) : NULL;
    *canvas = (vx_canvas){{SIDE, SIDE, pixels}, heights};
    if (!pixels || (with_heights && !heights))
        return VX_NO_MEMORY;
    const vx_color background = pyramid->frame.look.background;
    for (size_t i = 0; i < VX_MAP_TILE_PIXELS; i++)
        pixels[i] = background;
    for (size_t i = 0; heights && i < VX_MAP_TILE_PIXELS; i++)
        heights[i] = VX_NO_HEIGHT;
    return VX_OK;
}

void vx_canvas_free(vx_canvas *canvas)
{
    vx_free(canvas->image.pixels);
    vx_free(canvas->heights);
    *canvas = (vx_canvas){0};
}

/* A hit in a paged world may have no material's number, so the depth tells whether there is one. */
static void take_heights(const vx_view *view, const vx_buffers *buffers, vx_window part,
                         int64_t *heights)
{
    const int32_t *hit = buffers->hits;
    const float *depth = buffers->depth;
    const int64_t along_x = (view->forward.x < -0.5) - (view->forward.x > 0.5);
    const int64_t along_z = (view->forward.z < -0.5) - (view->forward.z > 0.5);
    for (size_t y = part.y; y < part.y + part.height; y++) {
        for (size_t x = part.x; x < part.x + part.width; x++, hit += VX_HIT_FIELDS) {
            bool is_voxel = *depth++ != 0 && hit[VX_HIT_FACE] != VX_FACE_OF_ACTOR;
            heights[y * SIDE + x] =
                is_voxel ? along_x * hit[0] + hit[1] + along_z * hit[2] : VX_NO_HEIGHT;
        }
    }
}

/* From straight above a game's world, the depth is exact enough to give the height, and it costs
 * far less than a hit. */
static void take_depths(const vx_view *view, const float *depth, vx_window part, int64_t *heights)
{
    const double eye = view->position.y - 1.0 / 32; /* A voxel's top is that voxel's. */
    for (size_t y = part.y; y < part.y + part.height; y++)
        for (size_t x = part.x; x < part.x + part.width; x++, depth++)
            heights[y * SIDE + x] = *depth != 0 ? (int64_t)floor(eye - *depth) : VX_NO_HEIGHT;
}

static vx_status draw_from_world(vx_context *context, const vx_frame *frame, vx_window part,
                                 const vx_canvas *canvas, vx_costs *costs)
{
    double began = vx_seconds();
    size_t count = (size_t)part.width * part.height;
    vx_buffers buffers = {.color = vx_alloc(context, count, sizeof(vx_color))};
    const bool needs_hits = canvas->heights && (frame->view.forward.y > -1 ||
                                                frame->actor_count > 0 || !frame->world->pages);
    if (needs_hits)
        buffers.hits = vx_alloc(context, count, VX_HIT_FIELDS * sizeof(int32_t));
    if (canvas->heights)
        buffers.depth = vx_alloc(context, count, sizeof(float));
    vx_frame_report report = {0};
    vx_status status =
        buffers.color && (buffers.hits || !needs_hits) && (buffers.depth || !canvas->heights)
            ? vx_frame_draw(context, frame, &buffers, &report)
            : VX_NO_MEMORY;
    for (size_t row = 0; row < part.height && status == VX_OK; row++)
        memcpy(canvas->image.pixels + (part.y + row) * SIDE + part.x,
               buffers.color + row * part.width, part.width * sizeof(vx_color));
    if (status == VX_OK && needs_hits)
        take_heights(&frame->view, &buffers, part, canvas->heights);
    else if (status == VX_OK && canvas->heights)
        take_depths(&frame->view, buffers.depth, part, canvas->heights);
    vx_free(buffers.color);
    vx_free(buffers.hits);
    vx_free(buffers.depth);
    costs->chunks_rebuilt += report.chunks_rebuilt;
    costs->render += vx_seconds() - began;
    return status;
}

/* Returns where a pixel of a tile lies in the child that starts at `start`, along one axis. */
static uint32_t in_child(uint32_t pixel, uint32_t start)
{
    return pixel <= start ? 0 : pixel >= start + HALF ? SIDE : 2 * (pixel - start);
}

static vx_status draw_from_child(vx_context *context, const vx_pyramid *pyramid, vx_tile tile,
                                 unsigned quadrant, vx_window part, const vx_canvas *canvas,
                                 vx_costs *costs)
{
    uint32_t left = quadrant % 2 * HALF, top = quadrant / 2 * HALF;
    vx_window own = {in_child(part.x, left), in_child(part.y, top), 0, 0};
    own.width = in_child(part.x + part.width, left) - own.x;
    own.height = in_child(part.y + part.height, top) - own.y;
    vx_tile child = vx_tile_child(tile, quadrant);
    if (own.width == 0 || own.height == 0 || !vx_pyramid_touches(pyramid, child))
        return VX_OK;

    vx_canvas finer;
    vx_status status = vx_canvas_open(context, pyramid, canvas->heights != NULL, &finer);
    if (status == VX_OK)
        status = vx_canvas_draw(context, pyramid, child, own, &finer, costs);
    if (status == VX_OK)
        vx_canvas_shrink(&finer, own, quadrant, canvas);
    vx_canvas_free(&finer);
    return status;
}

vx_status vx_canvas_draw(vx_context *context, const vx_pyramid *pyramid, vx_tile tile,
                         vx_window part, const vx_canvas *canvas, vx_costs *costs)
{
    if (tile.z >= vx_pyramid_sharp_zoom(pyramid)) {
        vx_frame frame = vx_pyramid_frame(pyramid, tile, part);
        return draw_from_world(context, &frame, part, canvas, costs);
    }
    for (unsigned quadrant = 0; quadrant < 4; quadrant++)
        VX_TRY(draw_from_child(context, pyramid, tile, quadrant, part, canvas, costs));
    return VX_OK;
}

/* Each pixel is weighted by its alpha, so that transparent ones add no dark fringe. */
static vx_color average(const vx_color four[4])
{
    if (memcmp(four, four + 1, 3 * sizeof *four) == 0)
        return four[0];
    vx_rgb sum = {0};
    unsigned alpha = 0;
    for (const vx_color *pixel = four; pixel < four + 4; pixel++) {
        vx_rgb light = vx_color_to_linear(*pixel);
        float weight = pixel->a;
        sum =
            (vx_rgb){sum.r + light.r * weight, sum.g + light.g * weight, sum.b + light.b * weight};
        alpha += pixel->a;
    }
    if (alpha < 2)
        return (vx_color){0};
    float share = 1 / (float)alpha;
    vx_color mean = vx_color_from_linear((vx_rgb){sum.r * share, sum.g * share, sum.b * share});
    mean.a = (uint8_t)((alpha + 2) / 4);
    return mean;
}

void vx_canvas_shrink(const vx_canvas *child, vx_window part, unsigned quadrant,
                      const vx_canvas *canvas)
{
    assert((part.x | part.y | part.width | part.height) % 2 == 0);
    const size_t corner = (size_t)(quadrant / 2) * HALF * SIDE + (size_t)(quadrant % 2) * HALF;
    for (size_t y = part.y; y < part.y + part.height; y += 2) {
        for (size_t x = part.x; x < part.x + part.width; x += 2) {
            size_t from = y * SIDE + x, to = corner + y / 2 * SIDE + x / 2;
            const vx_color *at = child->image.pixels + from;
            canvas->image.pixels[to] = average((vx_color[]){at[0], at[1], at[SIDE], at[SIDE + 1]});
            if (canvas->heights) /* Heights cannot be averaged, so the top left one is taken. */
                canvas->heights[to] = child->heights[from];
        }
    }
}

void vx_canvas_copy(const vx_canvas *from, vx_window part, const vx_canvas *to)
{
    for (size_t y = part.y; y < part.y + part.height; y++) {
        size_t at = y * SIDE + part.x;
        memcpy(to->image.pixels + at, from->image.pixels + at, part.width * sizeof(vx_color));
        if (to->heights)
            memcpy(to->heights + at, from->heights + at, part.width * sizeof(int64_t));
    }
}

bool vx_canvas_is_blank(const vx_pyramid *pyramid, const vx_canvas *canvas)
{
    for (size_t i = 0; i < VX_MAP_TILE_PIXELS; i++)
        if (memcmp(&canvas->image.pixels[i], &pyramid->frame.look.background, sizeof(vx_color)) !=
            0)
            return false;
    return true;
}
