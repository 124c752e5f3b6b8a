#include "server/tiles/metatile.h"

#include <string.h>

#include "render/base/memory.h"
#include "server/base/clock.h"

unsigned vx_source_zoom(const vx_pyramid *pyramid, unsigned zoom)
{
    unsigned source = zoom;
    while (source < zoom + VX_METATILE_DEPTH &&
           source + pyramid->view->sharp_zooms < pyramid->max_zoom)
        source++;
    return source;
}

static vx_status allocate(vx_context *context, vx_image *image, uint32_t width, uint32_t height)
{
    *image = (vx_image){width, height, vx_alloc(context, (size_t)width * height, sizeof(vx_color))};
    return image->pixels ? VX_OK : VX_NO_MEMORY;
}

vx_status vx_metatile_open(vx_context *context, const vx_pyramid *pyramid, const vx_tile *tiles,
                           size_t count, vx_metatile *metatile)
{
    vx_tile first = {vx_source_zoom(pyramid, tiles[0].z), UINT32_MAX, UINT32_MAX}, end = {0};
    for (const vx_tile *tile = tiles; tile < tiles + count; tile++) {
        uint32_t span = 1u << (first.z - tile->z), x = tile->x * span, y = tile->y * span;
        first.x = x < first.x ? x : first.x;
        first.y = y < first.y ? y : first.y;
        end.x = x + span > end.x ? x + span : end.x;
        end.y = y + span > end.y ? y + span : end.y;
    }
    *metatile = (vx_metatile){.first = first, .background = pyramid->frame.look.background};
    VX_TRY(allocate(context, &metatile->canvas, (end.x - first.x) * VX_MAP_TILE_SIDE,
                    (end.y - first.y) * VX_MAP_TILE_SIDE));
    return allocate(context, &metatile->tile, VX_MAP_TILE_SIDE, VX_MAP_TILE_SIDE);
}

/* The pixel of the canvas, along one axis, at which the `index`th place of `side` pixels starts. */
static uint32_t border(uint64_t index, uint64_t side, uint64_t first_tile, uint32_t length)
{
    uint64_t pixel = index * side, start = first_tile * VX_MAP_TILE_SIDE;
    return pixel < start ? 0 : pixel - start > length ? length : (uint32_t)(pixel - start);
}

static vx_window window_of(const vx_metatile *metatile, vx_tile place)
{
    const vx_image *canvas = &metatile->canvas;
    vx_tile first = metatile->first;
    uint64_t side = (uint64_t)VX_MAP_TILE_SIDE << first.z >> place.z;
    uint32_t left = border(place.x, side, first.x, canvas->width);
    uint32_t top = border(place.y, side, first.y, canvas->height);
    return (vx_window){left, top, border(place.x + 1, side, first.x, canvas->width) - left,
                       border(place.y + 1, side, first.y, canvas->height) - top};
}

static vx_status draw(vx_context *context, const vx_frame *frame, vx_color *pixels, vx_costs *costs)
{
    double began = vx_seconds();
    vx_frame_report report = {0};
    VX_TRY(vx_frame_draw(context, frame, &(vx_buffers){.color = pixels}, &report));
    costs->chunks_rebuilt += report.chunks_rebuilt;
    costs->render += vx_seconds() - began;
    return VX_OK;
}

vx_status vx_metatile_draw(vx_context *context, const vx_pyramid *pyramid, vx_tile place,
                           const vx_metatile *metatile, vx_costs *costs)
{
    const vx_image *canvas = &metatile->canvas;
    vx_window part = window_of(metatile, place);
    if (part.width == 0 || part.height == 0)
        return VX_OK;
    vx_frame frame = vx_pyramid_frame(pyramid, metatile->first);
    frame.window =
        (vx_window){frame.window.x + part.x, frame.window.y + part.y, part.width, part.height};
    vx_color *corner = canvas->pixels + (size_t)part.y * canvas->width + part.x;
    if (part.width == canvas->width)
        return draw(context, &frame, corner, costs);

    vx_image patch;
    VX_TRY(allocate(context, &patch, part.width, part.height));
    vx_status status = draw(context, &frame, patch.pixels, costs);
    for (size_t row = 0; row < part.height && status == VX_OK; row++)
        memcpy(corner + row * canvas->width, patch.pixels + row * part.width,
               part.width * sizeof *corner);
    vx_free(patch.pixels);
    return status;
}

/* Of a square of pixels, each weighted by its alpha, so that no dark fringe creeps in. */
static vx_color average(const vx_color *corner, size_t stride, unsigned side)
{
    unsigned r = 0, g = 0, b = 0, alpha = 0, count = side * side;
    for (unsigned y = 0; y < side; y++) {
        for (const vx_color *at = corner + y * stride, *end = at + side; at < end; at++) {
            r += (unsigned)at->r * at->a;
            g += (unsigned)at->g * at->a;
            b += (unsigned)at->b * at->a;
            alpha += at->a;
        }
    }
    if (alpha < count / 2)
        return (vx_color){0};
    return (vx_color){(uint8_t)((r + alpha / 2) / alpha), (uint8_t)((g + alpha / 2) / alpha),
                      (uint8_t)((b + alpha / 2) / alpha), (uint8_t)((alpha + count / 2) / count)};
}

bool vx_metatile_cut(vx_metatile *metatile, vx_tile tile)
{
    unsigned span = 1u << (metatile->first.z - tile.z);
    size_t stride = metatile->canvas.width;
    const vx_color *from = metatile->canvas.pixels +
                           (tile.y * span - metatile->first.y) * stride * VX_MAP_TILE_SIDE +
                           (size_t)(tile.x * span - metatile->first.x) * VX_MAP_TILE_SIDE;
    vx_color *to = metatile->tile.pixels;
    for (unsigned y = 0; y < VX_MAP_TILE_SIDE; y++, from += span * stride, to += VX_MAP_TILE_SIDE) {
        if (span == 1)
            memcpy(to, from, VX_MAP_TILE_SIDE * sizeof *to);
        for (size_t x = 0; span > 1 && x < VX_MAP_TILE_SIDE; x++)
            to[x] = average(from + x * span, stride, span);
    }
    for (const vx_color *pixel = metatile->tile.pixels; pixel < to; pixel++)
        if (memcmp(pixel, &metatile->background, sizeof *pixel) != 0)
            return true;
    return false;
}

void vx_metatile_free(vx_metatile *metatile)
{
    vx_free(metatile->canvas.pixels);
    vx_free(metatile->tile.pixels);
    *metatile = (vx_metatile){0};
}
