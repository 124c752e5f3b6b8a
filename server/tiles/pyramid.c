#include "server/tiles/pyramid.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/scene/camera.h"
#include "render/world/paged.h"

enum {
    FINEST_SIDE = VX_MAP_TILE_SIDE / VX_FINEST_SCALE, /* of a tile of level 0, in voxels */
    /* An image has at most 2^31 pixels a side. A deeper zoom is drawn in sheets of that size. */
    SHEET_ZOOM = 23,
    /* A paged world's grid starts at a multiple of this many voxels, the side of the largest tile
     * that is drawn from the world. So those tiles keep their places however the world grows. */
    PAGED_ALIGNMENT = 256,
    /* A paged world's cameras stand at a multiple of this height, which growth seldom changes. */
    CAMERA_STEP = 1024,
};

/* An outline may lie a pixel outside what it surrounds. Without one, a tile that merely borders on
 * an area shows nothing of it. These are the margins of a tile in both cases, in voxels. */
static const double OUTLINE_MARGIN = 1.0 / VX_FINEST_SCALE, PLAIN_MARGIN = -0x1p-12;

typedef struct range {
    double low, high;
} range;

bool vx_tile_number(const char *text, const char *ending, uint32_t *number)
{
    char spelled[32];
    *number = (uint32_t)strtoul(text, NULL, 10);
    snprintf(spelled, sizeof spelled, "%u%s", *number, ending);
    return strcmp(text, spelled) == 0;
}

/* Returns the least and the greatest dot product of a direction with the points of a box. */
static range range_along(vx_bounds bounds, vx_vec3 direction)
{
    range along = {0, 0};
    for (int axis = 0; axis < 3; axis++) {
        double a = bounds.low.at[axis] * direction.at[axis];
        double b = bounds.high.at[axis] * direction.at[axis];
        along.low += vx_min(a, b);
        along.high += vx_max(a, b);
    }
    return along;
}

static vx_map_area area_of_box(const vx_pyramid *pyramid, vx_bounds bounds)
{
    const vx_view *view = &pyramid->frame.view;
    range x = range_along(bounds, vx_scale(view->right, 1 / pyramid->view.voxel_width));
    range y = range_along(bounds, vx_scale(view->up, -1 / pyramid->view.voxel_width));
    return (vx_map_area){x.low, y.low, x.high, y.high};
}

/* Of the whole numbers in a range, returns the one that the highest power of two divides. A grid
 * that starts there keeps its tiles while the world grows or shrinks a little. */
static double roundest(double low, double high)
{
    double step = ldexp(1, 62);
    while (step > 1 && floor(high / step) * step < low)
        step /= 2;
    return floor(high / step) * step;
}

/* Returns the point with a depth of 0 on the ray through the middle of a place. */
static vx_vec3 middle_of(const vx_pyramid *pyramid, vx_tile_place place)
{
    const vx_view *view = &pyramid->frame.view;
    double half = ldexp(FINEST_SIDE / 2.0, (int)place.level), width = pyramid->view.voxel_width;
    return vx_sub(vx_scale(view->right, ((double)place.left + half) * width),
                  vx_scale(view->up, ((double)place.top + half) * width));
}

/* Chooses the smallest tile of zoom 0 that holds the bounds. */
static vx_status place_grid(vx_context *context, vx_pyramid *pyramid, vx_bounds bounds)
{
    double step = pyramid->frame.world->pages ? PAGED_ALIGNMENT : 1, side = FINEST_SIDE;
    vx_map_area area = area_of_box(pyramid, bounds);
    range x = {floor(area.left / step) * step, ceil(area.right / step) * step};
    range y = {floor(area.top / step) * step, ceil(area.bottom / step) * step};
    while (!(x.high - x.low <= side && y.high - y.low <= side && step <= side)) {
        side *= 2;
        if (++pyramid->max_zoom > VX_MAX_ZOOM)
            return vx_fail(context, VX_TOO_LARGE, "an actor lies too far out for a map");
    }
    pyramid->left = (int64_t)roundest(x.high - side, x.low);
    pyramid->top = (int64_t)roundest(y.high - side, y.low);
    return VX_OK;
}

static vx_status aim(vx_context *context, vx_pyramid *pyramid)
{
    vx_framing framing = {.width = VX_MAP_TILE_SIDE, .height = VX_MAP_TILE_SIDE};
    vx_camera *camera = &pyramid->camera;
    *camera = (vx_camera){.given = {[VX_CAMERA_POSITION] = true,
                                    [VX_CAMERA_YAW] = true,
                                    [VX_CAMERA_PITCH] = true,
                                    [VX_CAMERA_PROJECTION] = true,
                                    [VX_CAMERA_EXTENT] = true},
                          .yaw = pyramid->view.yaw,
                          .pitch = pyramid->view.pitch,
                          .projection = VX_ORTHOGRAPHIC,
                          .extent = 1};
    /* The camera's axes are needed to find its position. */
    vx_shot shot;
    VX_TRY(vx_camera_resolve(context, camera, &framing, &shot));
    pyramid->frame.view = shot.view;

    vx_bounds bounds = vx_bounds_are_empty(pyramid->bounds) ? (vx_bounds){0} : pyramid->bounds;
    VX_TRY(place_grid(context, pyramid, bounds));
    double side = ldexp(FINEST_SIDE, (int)pyramid->max_zoom);
    double nearest = floor(range_along(bounds, shot.view.forward).low);
    camera->extent = side * pyramid->view.voxel_width;
    camera->position = vx_add(middle_of(pyramid, vx_pyramid_place(pyramid, (vx_tile){0})),
                              vx_scale(shot.view.forward, roundest(nearest - side, nearest - 1)));
    VX_TRY(vx_camera_resolve(context, camera, &framing, &shot));
    pyramid->frame.view = shot.view;
    return VX_OK;
}

static void add_area(vx_pyramid *pyramid, vx_bounds bounds)
{
    if (!vx_bounds_are_empty(bounds))
        pyramid->areas[pyramid->area_count++] = area_of_box(pyramid, bounds);
}

vx_status vx_pyramid_make(vx_context *context, const vx_frame *frame, const vx_map_view *view,
                          vx_pyramid *pyramid)
{
    *pyramid = (vx_pyramid){
        .view = *view,
        .frame = *frame,
        .bounds = vx_scene_bounds(frame->world, frame->actors, frame->actor_count),
    };
    if (frame->look.sky || frame->look.background.a == 0)
        pyramid->frame.look.background = (vx_color){0};
    pyramid->frame.look.sky = false;
    pyramid->frame.light.fog_start = pyramid->frame.light.fog_end = 0;
    VX_TRY(aim(context, pyramid));

    size_t pages = frame->world->pages ? vx_world_page_count(frame->world) : 0;
    pyramid->areas = vx_alloc(context, frame->actor_count + pages + 1, sizeof(vx_map_area));
    if (!pyramid->areas)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < frame->actor_count; i++)
        add_area(pyramid, vx_actor_bounds(&frame->actors[i]));
    for (size_t i = 0; i < pages; i++)
        add_area(pyramid, vx_bounds_of_box(vx_world_page_box(frame->world, i)));
    return VX_OK;
}

void vx_pyramid_free(vx_pyramid *pyramid)
{
    vx_free(pyramid->areas);
    *pyramid = (vx_pyramid){0};
}

bool vx_pyramid_has(const vx_pyramid *pyramid, vx_tile tile)
{
    return tile.z <= pyramid->max_zoom && (tile.x | tile.y) >> tile.z == 0;
}

unsigned vx_pyramid_sharp_zoom(const vx_pyramid *pyramid)
{
    unsigned level = pyramid->view.sharp_level;
    return pyramid->max_zoom > level ? pyramid->max_zoom - level : 0;
}

vx_map_area vx_pyramid_pixel_bounds(const vx_pyramid *pyramid, unsigned zoom)
{
    const double scale = ldexp(VX_FINEST_SCALE, (int)zoom - (int)pyramid->max_zoom);
    const double left = (double)pyramid->left, top = (double)pyramid->top;
    vx_map_area area = area_of_box(pyramid, vx_bounds_are_empty(pyramid->bounds) ? (vx_bounds){0}
                                                                                 : pyramid->bounds);
    return (vx_map_area){(area.left - left) * scale, (area.top - top) * scale,
                         (area.right - left) * scale, (area.bottom - top) * scale};
}

vx_tile_place vx_pyramid_place(const vx_pyramid *pyramid, vx_tile tile)
{
    int64_t level = pyramid->max_zoom - tile.z, side = (int64_t)FINEST_SIDE << level;
    return (vx_tile_place){level, pyramid->left + tile.x * side, pyramid->top + tile.y * side};
}

bool vx_pyramid_tile_at(const vx_pyramid *pyramid, vx_tile_place place, vx_tile *tile)
{
    if (place.level < 0 || place.level > pyramid->max_zoom)
        return false;
    /* The differences are unsigned, so a place before the grid's start lies beyond its end. */
    uint64_t side = (uint64_t)FINEST_SIDE << place.level;
    uint64_t x = (uint64_t)place.left - (uint64_t)pyramid->left;
    uint64_t y = (uint64_t)place.top - (uint64_t)pyramid->top;
    *tile = (vx_tile){pyramid->max_zoom - (uint32_t)place.level, (uint32_t)(x / side),
                      (uint32_t)(y / side)};
    return (x | y) % side == 0 && (x | y) < (uint64_t)FINEST_SIDE << pyramid->max_zoom;
}

static vx_map_area area_of_tile(const vx_pyramid *pyramid, vx_tile tile)
{
    vx_tile_place place = vx_pyramid_place(pyramid, tile);
    double left = (double)place.left, top = (double)place.top;
    double side = ldexp(FINEST_SIDE, (int)place.level);
    double margin = pyramid->frame.look.outline ? OUTLINE_MARGIN : PLAIN_MARGIN;
    return (vx_map_area){left - margin, top - margin, left + side + margin, top + side + margin};
}

static bool overlap(vx_map_area a, vx_map_area b)
{
    return a.right >= b.left && a.left <= b.right && a.bottom >= b.top && a.top <= b.bottom;
}

static bool contains(vx_map_area outer, vx_map_area inner)
{
    return inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top &&
           inner.bottom <= outer.bottom;
}

static bool node_touches(const vx_pyramid *pyramid, vx_map_area tile, const vx_node *node,
                         int level, vx_vec3 corner)
{
    if (!node)
        return false;
    vx_bounds bounds = {
        vx_add(corner, vx_vec(node->low[0], node->low[1], node->low[2])),
        vx_add(corner, vx_vec(node->high[0] + 1.0, node->high[1] + 1.0, node->high[2] + 1.0))};
    vx_map_area area = area_of_box(pyramid, bounds);
    if (!overlap(tile, area))
        return false;
    if (node->chunk || contains(tile, area))
        return true;
    double half = ldexp(VX_CHUNK_SIDE, level - 1);
    for (int child = 0; child < 8; child++) {
        vx_vec3 step = vx_vec(child & 1, child >> 1 & 1, child >> 2);
        if (node_touches(pyramid, tile, node->children[child], level - 1,
                         vx_add(corner, vx_scale(step, half))))
            return true;
    }
    return false;
}

static bool octree_touches(const vx_pyramid *pyramid, vx_map_area tile)
{
    return node_touches(pyramid, tile, pyramid->frame.world->root, VX_ROOT_LEVEL,
                        vx_vec(INT32_MIN, INT32_MIN, INT32_MIN));
}

bool vx_pyramid_touches(const vx_pyramid *pyramid, vx_tile tile)
{
    vx_map_area own = area_of_tile(pyramid, tile);
    for (size_t i = 0; i < pyramid->area_count; i++)
        if (overlap(own, pyramid->areas[i]))
            return true;
    return octree_touches(pyramid, own);
}

bool vx_pyramid_touches_among(const vx_pyramid *pyramid, vx_tile tile, vx_map_area *areas,
                              size_t *count)
{
    vx_map_area own = area_of_tile(pyramid, tile);
    size_t touching = 0;
    for (size_t i = 0; i < *count; i++) {
        vx_map_area area = areas[i];
        if (overlap(own, area)) {
            areas[i] = areas[touching];
            areas[touching++] = area;
        }
    }
    *count = touching;
    return touching > 0 || octree_touches(pyramid, own);
}

/* Makes the tile a window of one image of its whole zoom, so it equals a frame from the pyramid's
 * camera. */
static void view_whole_zoom(vx_tile tile, vx_frame *frame)
{
    uint32_t sheet_tiles = 1u << (tile.z < SHEET_ZOOM ? tile.z : SHEET_ZOOM);
    uint32_t x = tile.x % sheet_tiles, y = tile.y % sheet_tiles;
    double middle = ldexp(VX_MAP_TILE_SIDE / 2.0, (int)tile.z);
    frame->view.width = frame->view.height = sheet_tiles * VX_MAP_TILE_SIDE;
    frame->view.center_x = middle - (double)(tile.x - x) * VX_MAP_TILE_SIDE;
    frame->view.center_y = middle - (double)(tile.y - y) * VX_MAP_TILE_SIDE;
    frame->window.x += x * VX_MAP_TILE_SIDE;
    frame->window.y += y * VX_MAP_TILE_SIDE;
}

/* Gives the tile a camera that depends only on its place, so that not even rounding changes when
 * the grid does. The image reaches a tile further on each side, for effects that read a margin. */
static void view_own_place(const vx_pyramid *pyramid, vx_tile tile, vx_frame *frame)
{
    vx_view *view = &frame->view;
    vx_tile_place place = vx_pyramid_place(pyramid, tile);
    double clearance = 2 * ldexp(FINEST_SIDE, (int)place.level);
    double highest = vx_max(pyramid->bounds.high.y, 0);
    double height = ceil((highest + clearance) / CAMERA_STEP) * CAMERA_STEP;
    vx_vec3 middle = middle_of(pyramid, place);
    view->position = vx_add(middle, vx_scale(view->forward, (height - middle.y) / view->forward.y));
    view->width = view->height = 3 * VX_MAP_TILE_SIDE;
    view->center_x = view->center_y = 1.5 * VX_MAP_TILE_SIDE;
    frame->window.x += VX_MAP_TILE_SIDE;
    frame->window.y += VX_MAP_TILE_SIDE;
}

vx_frame vx_pyramid_frame(const vx_pyramid *pyramid, vx_tile tile, vx_window part)
{
    vx_frame frame = pyramid->frame;
    frame.view.scale_x = ldexp(frame.view.scale_x, (int)tile.z);
    frame.view.scale_y = ldexp(frame.view.scale_y, (int)tile.z);
    frame.window = part;
    if (frame.world->pages)
        view_own_place(pyramid, tile, &frame);
    else
        view_whole_zoom(tile, &frame);
    return frame;
}
