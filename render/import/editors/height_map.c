/* Reads a PNG as a height map. Pixel (column, row) is the ground at (x, z), so the top is north. */
#include <inttypes.h>
#include <stdlib.h>

#include "render/base/hash.h"
#include "render/image/decode.h"
#include "render/import/reader/format.h"

enum { TILE = VX_CHUNK_SIDE, SOIL_DEPTH = 4, MAX_HEIGHT = 65535 };

typedef struct height_map {
    const vx_import_job *job;
    vx_png png;
    uint32_t white_height;
} height_map;

typedef struct column {
    int32_t height;
    vx_material_id top, soil;
} column;

/* Returns a pixel's grey value or brightness. A fully transparent pixel is a hole. */
static uint32_t value_at(const vx_png *png, size_t pixel)
{
    if (png->channels % 2 == 0 && vx_png_sample(png, pixel, png->channels - 1) == 0)
        return 0;
    if (png->channels < 3)
        return vx_png_sample(png, pixel, 0);
    return (299 * vx_png_sample(png, pixel, 0) + 587 * vx_png_sample(png, pixel, 1) +
            114 * vx_png_sample(png, pixel, 2) + 500) /
           1000;
}

static column column_at(const height_map *map, int32_t x, int32_t z)
{
    static const struct {
        double below; /* The zone ends at this fraction of the full height. */
        vx_material_id top, soil;
    } zones[] = {{0.10, VX_SAND, VX_SAND},
                 {0.56, VX_GRASS, VX_DIRT},
                 {0.80, VX_STONE, VX_STONE},
                 {2.00, VX_SNOW, VX_STONE}};
    uint64_t white = (1u << map->png.bits) - 1;
    uint64_t value = value_at(&map->png, (size_t)z * map->png.width + (size_t)x);
    /* A little noise keeps the zones from meeting along contour lines. */
    double noise = (vx_hash_unit(vx_hash_point(0, x, 0, z)) - 0.5) * 0.08;
    double share = (double)value / (double)white * (1 + noise);
    size_t zone = 0;
    while (share >= zones[zone].below)
        zone++;
    return (column){(int32_t)((value * map->white_height + white / 2) / white), zones[zone].top,
                    zones[zone].soil};
}

static vx_material_id material_in(column ground, int32_t y)
{
    int32_t depth = ground.height - y;
    return depth <= 0            ? VX_AIR
           : depth == 1          ? ground.top
           : depth <= SOIL_DEPTH ? ground.soil
                                 : VX_STONE;
}

static vx_status place_chunk(const height_map *map, const column *columns, int32_t x, int32_t y,
                             int32_t z)
{
    uint8_t cells[TILE][TILE * TILE];
    for (int32_t layer = 0; layer < TILE; layer++)
        for (size_t i = 0; i < TILE * TILE; i++)
            cells[layer][i] = (uint8_t)material_in(columns[i], y + layer);
    vx_grid grid = {.cells = cells,
                    .cell_size = 1,
                    .origin = {x, y, z},
                    .size = {TILE, TILE, TILE},
                    .strides = {1, TILE * TILE, TILE}};
    VX_TRY(vx_builder_grid(map->job->builder, &grid));
    return vx_poll(map->job->context);
}

/* Builds only the chunks that the surface passes through, and fills all below them with one box. */
static vx_status place_tile(const height_map *map, vx_box tile)
{
    column columns[TILE * TILE] = {0};
    int32_t lowest = INT32_MAX, highest = 0;
    for (int32_t z = tile.from[2]; z <= tile.to[2]; z++) {
        for (int32_t x = tile.from[0]; x <= tile.to[0]; x++) {
            column ground = columns[z % TILE * TILE + x % TILE] = column_at(map, x, z);
            lowest = ground.height < lowest ? ground.height : lowest;
            highest = ground.height > highest ? ground.height : highest;
        }
    }
    int32_t solid_top = (lowest - SOIL_DEPTH) / TILE * TILE;
    tile.to[1] = solid_top - 1;
    if (solid_top > 0)
        VX_TRY(vx_builder_fill(map->job->builder, tile, VX_STONE));
    for (int32_t y = solid_top; y < highest; y += TILE)
        VX_TRY(
            place_chunk(map, columns, tile.from[0] / TILE * TILE, y, tile.from[2] / TILE * TILE));
    return vx_poll(map->job->context);
}

static vx_status place_tiles(const height_map *map)
{
    vx_box whole = {{0, 0, 0}, {(int32_t)map->png.width - 1, 0, (int32_t)map->png.height - 1}};
    const vx_box *only = map->job->options->only;
    if (only)
        whole = vx_box_intersection(
            whole, (vx_box){{only->from[0], 0, only->from[2]}, {only->to[0], 0, only->to[2]}});
    for (int32_t z = whole.from[2] / TILE * TILE; z <= whole.to[2]; z += TILE) {
        for (int32_t x = whole.from[0] / TILE * TILE; x <= whole.to[0]; x += TILE) {
            vx_box tile = {{x, 0, z}, {x + TILE - 1, 0, z + TILE - 1}};
            tile = vx_box_intersection(tile, whole);
            if (!vx_box_is_empty(tile))
                VX_TRY(place_tile(map, tile));
        }
    }
    return VX_OK;
}

static vx_status warn_of_color(vx_context *context, const vx_png *png)
{
    enum { NOTICEABLE = 16, PIXELS_A_POLL = 1 << 18 };
    size_t pixels = png->channels < 3 ? 0 : (size_t)png->width * png->height;
    for (size_t i = 0; i < pixels; i++) {
        vx_color color = vx_png_color(png, i);
        if (color.a != 0 && abs(color.r - color.g) + abs(color.g - color.b) > NOTICEABLE) {
            vx_warn(context, "a PNG is read as a height map, and this one has colours: their "
                             "brightness was taken as the height");
            break;
        }
        if (i % PIXELS_A_POLL == 0)
            VX_TRY(vx_poll(context));
    }
    return VX_OK;
}

/* The default keeps the hills in proportion to the map, whatever its size. */
static uint32_t default_height(const vx_png *png)
{
    uint32_t height = (png->width > png->height ? png->width : png->height) / 4;
    return height < 16 ? 16 : height > 255 ? 255 : height;
}

static vx_status read_height_map(const vx_import_job *job)
{
    height_map map = {.job = job, .white_height = job->options->height};
    if (map.white_height > MAX_HEIGHT)
        return vx_fail(job->context, VX_INVALID, "`height` is %" PRIu32 ", but at most %d",
                       map.white_height, MAX_HEIGHT);
    VX_TRY(vx_png_decode(job->context, job->bytes, &map.png));
    if (map.white_height == 0)
        map.white_height = default_height(&map.png);
    vx_status status = warn_of_color(job->context, &map.png);
    if (status == VX_OK)
        status = place_tiles(&map);
    vx_png_free(&map.png);
    return status;
}

const vx_format vx_format_height_map = {
    .name = "png",
    .title = "PNG height map",
    .extensions = {".png"},
    .takes_height = true,
    .incidental = true,
    .recognizes = vx_is_png,
    .read = read_height_map,
};
