#include "server/tiles/pyramid.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/world/paged.h"
#include "server/base/json.h"
#include "server/request/plan.h"

/* An image has at most 2^31 pixels a side. A deeper zoom is drawn in sheets of that size. */
enum { SHEET_ZOOM = 23 };

/* Pixels of the finest zoom around a box that count as touched: for rounding, and outlines. */
static const double FRINGE = 1;

static const vx_map_view VIEWS[] = {
    {"top", VX_PRESET_TOP, 1, 4}, /* voxels keep to the grid of pixels down to one pixel each */
    {"isometric", VX_PRESET_ISOMETRIC, M_SQRT2, 2},
};

typedef struct range {
    double low, high;
} range;

/* A box's shadow on the image: x runs right and y down. */
typedef struct outline {
    range x, y;
} outline;

vx_status vx_map_view_find(vx_context *context, const char *name, const vx_map_view **view)
{
    for (*view = VIEWS; *view < VIEWS + VX_COUNT(VIEWS); ++*view)
        if (strcmp(name, (*view)->name) == 0)
            return VX_OK;
    return vx_fail(context, VX_NOT_FOUND, "there is no view \"%s\": use top or isometric", name);
}

bool vx_tile_number(const char *text, const char *ending, uint32_t *number)
{
    char spelled[32];
    *number = (uint32_t)strtoul(text, NULL, 10);
    snprintf(spelled, sizeof spelled, "%u%s", *number, ending);
    return strcmp(text, spelled) == 0;
}

/* Of `offset` + direction . point, over a box. */
static range range_along(vx_bounds bounds, vx_vec3 direction, double offset)
{
    range along = {offset, offset};
    for (int axis = 0; axis < 3; axis++) {
        double a = bounds.low.at[axis] * direction.at[axis];
        double b = bounds.high.at[axis] * direction.at[axis];
        along.low += vx_min(a, b);
        along.high += vx_max(a, b);
    }
    return along;
}

/* Of the whole numbers in a range, the one that the highest power of two divides. Placed there, a
 * map keeps its tiles while the world grows or shrinks a little. */
static double roundest(double low, double high)
{
    double step = ldexp(1, 62);
    while (step > 1 && floor(high / step) * step < low)
        step /= 2;
    return floor(high / step) * step;
}

static range whole_range(vx_bounds bounds, vx_vec3 direction)
{
    range along = range_along(bounds, direction, 0);
    return (range){floor(along.low), ceil(along.high)};
}

static vx_status aim(vx_context *context, vx_pyramid *pyramid)
{
    vx_framing framing = {VX_MAP_TILE_SIDE, VX_MAP_TILE_SIDE, VX_NO_BOUNDS};
    vx_camera preset = {.given[VX_CAMERA_PRESET] = true, .preset = pyramid->view->preset};
    vx_shot shot;
    VX_TRY(vx_camera_resolve(context, &preset, &framing, &shot));

    /* In widths of a voxel. */
    double width = pyramid->view->voxel_width, side = (double)VX_MAP_TILE_SIDE / VX_FINEST_SCALE;
    vx_bounds bounds = vx_bounds_are_empty(pyramid->bounds) ? (vx_bounds){0} : pyramid->bounds;
    range x = whole_range(bounds, vx_scale(shot.view.right, 1 / width));
    range y = whole_range(bounds, vx_scale(shot.view.up, -1 / width));
    while (!(x.high - x.low <= side && y.high - y.low <= side)) {
        side *= 2;
        if (++pyramid->max_zoom > VX_MAX_ZOOM)
            return vx_fail(context, VX_TOO_LARGE, "an actor lies too far out for a map");
    }
    double across = (roundest(x.high - side, x.low) + side / 2) * width;
    double down = (roundest(y.high - side, y.low) + side / 2) * width;
    double nearest = whole_range(bounds, shot.view.forward).low;

    pyramid->camera = shot.camera;
    pyramid->camera.extent = side * width;
    pyramid->camera.position =
        vx_add(vx_sub(vx_scale(shot.view.right, across), vx_scale(shot.view.up, down)),
               vx_scale(shot.view.forward, roundest(nearest - side, nearest - 1)));
    VX_TRY(vx_camera_resolve(context, &pyramid->camera, &framing, &shot));
    pyramid->frame.view = shot.view;
    return VX_OK;
}

vx_status vx_pyramid_make(vx_context *context, const vx_frame *frame, const vx_map_view *view,
                          vx_pyramid *pyramid)
{
    *pyramid = (vx_pyramid){
        .view = view,
        .frame = *frame,
        .bounds = vx_scene_bounds(frame->world, frame->actors, frame->actor_count),
    };
    if (frame->look.sky || frame->look.background.a == 0)
        pyramid->frame.look.background = (vx_color){0};
    pyramid->frame.look.sky = false;
    pyramid->frame.light.fog_start = pyramid->frame.light.fog_end = 0;
    VX_TRY(aim(context, pyramid));

    pyramid->actor_bounds = vx_alloc(context, frame->actor_count + 1, sizeof(vx_bounds));
    if (!pyramid->actor_bounds)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < frame->actor_count; i++)
        pyramid->actor_bounds[i] = vx_actor_bounds(&frame->actors[i]);
    return VX_OK;
}

void vx_pyramid_free(vx_pyramid *pyramid)
{
    vx_free(pyramid->actor_bounds);
    *pyramid = (vx_pyramid){0};
}

bool vx_pyramid_has(const vx_pyramid *pyramid, vx_tile tile)
{
    return tile.z <= pyramid->max_zoom && (tile.x | tile.y) >> tile.z == 0;
}

/* Pixel = direction . point + offset, for x and for y. */
typedef struct mapping {
    vx_vec3 directions[2];
    double offsets[2];
} mapping;

static mapping mapping_at(const vx_pyramid *pyramid, unsigned zoom)
{
    const vx_view *view = &pyramid->frame.view;
    mapping map = {.directions = {vx_scale(view->right, ldexp(view->scale_x, (int)zoom)),
                                  vx_scale(view->up, -ldexp(view->scale_y, (int)zoom))}};
    for (int i = 0; i < 2; i++)
        map.offsets[i] =
            ldexp(VX_MAP_TILE_SIDE / 2.0, (int)zoom) - vx_dot(map.directions[i], view->position);
    return map;
}

static outline outline_of(const mapping *map, vx_bounds bounds)
{
    return (outline){range_along(bounds, map->directions[0], map->offsets[0]),
                     range_along(bounds, map->directions[1], map->offsets[1])};
}

typedef struct search {
    mapping map;
    outline tile;
} search;

typedef enum overlap { APART, PARTLY, WITHIN } overlap;

static overlap overlap_of(const search *wanted, vx_bounds bounds)
{
    outline box = outline_of(&wanted->map, bounds), tile = wanted->tile;
    if (box.x.high < tile.x.low || box.x.low > tile.x.high || box.y.high < tile.y.low ||
        box.y.low > tile.y.high)
        return APART;
    return box.x.low >= tile.x.low && box.x.high <= tile.x.high && box.y.low >= tile.y.low &&
                   box.y.high <= tile.y.high
               ? WITHIN
               : PARTLY;
}

static bool node_touches(const search *wanted, const vx_node *node, int level, vx_vec3 corner)
{
    if (!node)
        return false;
    vx_bounds bounds = {
        vx_add(corner, vx_vec(node->low[0], node->low[1], node->low[2])),
        vx_add(corner, vx_vec(node->high[0] + 1.0, node->high[1] + 1.0, node->high[2] + 1.0))};
    overlap found = overlap_of(wanted, bounds);
    if (found != PARTLY || node->chunk)
        return found != APART;
    double half = ldexp(VX_CHUNK_SIDE, level - 1);
    for (int child = 0; child < 8; child++) {
        vx_vec3 step = vx_vec(child & 1, child >> 1 & 1, child >> 2);
        if (node_touches(wanted, node->children[child], level - 1,
                         vx_add(corner, vx_scale(step, half))))
            return true;
    }
    return false;
}

bool vx_pyramid_touches(const vx_pyramid *pyramid, vx_tile tile)
{
    if (!vx_pyramid_has(pyramid, tile))
        return false;
    double side = ldexp(VX_MAP_TILE_SIDE, (int)(pyramid->max_zoom - tile.z));
    search wanted = {mapping_at(pyramid, pyramid->max_zoom),
                     {{tile.x * side - FRINGE, (tile.x + 1.0) * side + FRINGE},
                      {tile.y * side - FRINGE, (tile.y + 1.0) * side + FRINGE}}};
    for (size_t i = 0; i < pyramid->frame.actor_count; i++)
        if (!vx_bounds_are_empty(pyramid->actor_bounds[i]) &&
            overlap_of(&wanted, pyramid->actor_bounds[i]) != APART)
            return true;
    const vx_world *world = pyramid->frame.world;
    for (size_t i = 0; world->pages && i < vx_world_page_count(world); i++)
        if (!vx_box_is_empty(vx_world_page_box(world, i)) &&
            overlap_of(&wanted, vx_bounds_of_box(vx_world_page_box(world, i))) != APART)
            return true;
    return node_touches(&wanted, pyramid->frame.world->root, VX_ROOT_LEVEL,
                        vx_vec(INT32_MIN, INT32_MIN, INT32_MIN));
}

vx_frame vx_pyramid_frame(const vx_pyramid *pyramid, vx_tile tile)
{
    uint32_t sheet_tiles = 1u << (tile.z < SHEET_ZOOM ? tile.z : SHEET_ZOOM);
    uint32_t x = tile.x % sheet_tiles, y = tile.y % sheet_tiles;
    double middle = ldexp(VX_MAP_TILE_SIDE / 2.0, (int)tile.z);

    vx_frame frame = pyramid->frame;
    frame.view.width = frame.view.height = sheet_tiles * VX_MAP_TILE_SIDE;
    frame.view.scale_x = ldexp(frame.view.scale_x, (int)tile.z);
    frame.view.scale_y = ldexp(frame.view.scale_y, (int)tile.z);
    frame.view.center_x = middle - (double)(tile.x - x) * VX_MAP_TILE_SIDE;
    frame.view.center_y = middle - (double)(tile.y - y) * VX_MAP_TILE_SIDE;
    frame.window =
        (vx_window){x * VX_MAP_TILE_SIDE, y * VX_MAP_TILE_SIDE, VX_MAP_TILE_SIDE, VX_MAP_TILE_SIDE};
    return frame;
}

vx_status vx_pyramid_part(vx_context *context, const vx_pyramid *pyramid, vx_tile place,
                          unsigned zoom, const vx_world **part)
{
    uint64_t side = (uint64_t)VX_MAP_TILE_SIDE << zoom >> place.z;
    uint64_t x = place.x * side, y = place.y * side;
    vx_frame frame = vx_pyramid_frame(pyramid, (vx_tile){zoom, (uint32_t)(x / VX_MAP_TILE_SIDE),
                                                         (uint32_t)(y / VX_MAP_TILE_SIDE)});
    frame.window.x += (uint32_t)(x % VX_MAP_TILE_SIDE);
    frame.window.y += (uint32_t)(y % VX_MAP_TILE_SIDE);
    frame.window.width = frame.window.height = (uint32_t)side;
    (void)context;
    *part = vx_keep(frame.world);
    return VX_OK;
}

static void describe_mapping(vx_json *json, const mapping *map, vx_bounds bounds)
{
    cJSON *rows = vx_json_array(json, json->root, "world_to_pixel");
    for (int i = 0; i < 2; i++) {
        vx_vec3 row = vx_add(map->directions[i], vx_vec(0, 0, 0)); /* turns -0 into 0 */
        vx_json_numbers(json, rows, NULL, (double[]){row.x, row.y, row.z, map->offsets[i]}, 4);
    }
    outline box = outline_of(map, bounds);
    vx_json_numbers(json, json->root, "pixel_bounds",
                    (double[]){box.x.low, box.y.low, box.x.high, box.y.high}, 4);
    vx_json_numbers(json, json->root, "min", bounds.low.at, 3);
    vx_vec3 size = vx_sub(bounds.high, bounds.low);
    vx_json_numbers(json, json->root, "size", size.at, 3);
}

vx_status vx_pyramid_describe(vx_context *context, const vx_pyramid *pyramid, unsigned max_zoom,
                              vx_buffer *out)
{
    vx_color color = pyramid->frame.look.background;
    char background[sizeof "#rrggbbaa"];
    snprintf(background, sizeof background, "#%02x%02x%02x%02x", color.r, color.g, color.b,
             color.a);
    mapping map = mapping_at(pyramid, max_zoom);

    vx_json json = vx_json_begin(context);
    vx_json_text(&json, json.root, "view", pyramid->view->name);
    vx_json_number(&json, json.root, "minzoom", 0);
    vx_json_number(&json, json.root, "maxzoom", max_zoom);
    vx_json_number(&json, json.root, "tile_size", VX_MAP_TILE_SIDE);
    vx_json_number(&json, json.root, "scale",
                   ldexp(VX_FINEST_SCALE, (int)max_zoom - (int)pyramid->max_zoom));
    describe_mapping(&json, &map,
                     vx_bounds_are_empty(pyramid->bounds) ? (vx_bounds){0} : pyramid->bounds);
    vx_camera camera = pyramid->camera;
    camera.given[VX_CAMERA_ROLL] = camera.given[VX_CAMERA_NEAR] = false; /* they are the defaults */
    vx_write_camera(&json, vx_json_object(&json, json.root, "camera"), &camera);
    vx_json_text(&json, json.root, "background", color.a ? background : "transparent");
    return vx_json_end(&json, out);
}
