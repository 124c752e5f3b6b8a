#include "server/snapshot/locate.h"

/* The error of a depth, with a wide margin over what single precision loses in the renderer. */
#define RELATIVE_ERROR 2e-5

/* The part of a pixel's ray in which its surface lies. */
typedef struct segment {
    vx_vec3 middle, half; /* `half` points away from the camera. */
} segment;

vx_vec3 vx_pixel_point(const vx_view *view, size_t pixel, double depth)
{
    size_t column = pixel % view->width, row = pixel / view->width;
    double spread = view->orthographic ? 1 : depth;
    double across = ((double)column + 0.5 - view->center_x) / view->scale_x * spread;
    double down = ((double)row + 0.5 - view->center_y) / view->scale_y * spread;
    vx_vec3 offset = vx_sub(vx_scale(view->right, across), vx_scale(view->up, down));
    return vx_add(view->position, vx_add(offset, vx_scale(view->forward, depth)));
}

static segment segment_of(const vx_depth_map *map, size_t pixel)
{
    double depth = map->depths[pixel], doubt = 0.5 / map->scale + RELATIVE_ERROR * depth;
    vx_vec3 middle = vx_pixel_point(&map->view, pixel, depth);
    return (segment){middle, vx_sub(vx_pixel_point(&map->view, pixel, depth + doubt), middle)};
}

static bool crosses(const segment *ray, int axis, double plane)
{
    return fabs(ray->middle.at[axis] - plane) < fabs(ray->half.at[axis]);
}

static bool lies_on(const vx_depth_map *map, size_t pixel, int axis, double plane)
{
    segment ray = segment_of(map, pixel);
    return map->depths[pixel] > 0 && crosses(&ray, axis, plane);
}

/* Whether neighbours both across and down lie on the plane too. A surface that only ends at the
 * plane meets it along a line, so it fails this test. */
static bool is_confirmed(const vx_depth_map *map, size_t pixel, int axis, double plane)
{
    size_t width = map->view.width, column = pixel % width, row = pixel / width;
    bool across = (column > 0 && lies_on(map, pixel - 1, axis, plane)) ||
                  (column + 1 < width && lies_on(map, pixel + 1, axis, plane));
    return across && ((row > 0 && lies_on(map, pixel - width, axis, plane)) ||
                      (row + 1 < map->view.height && lies_on(map, pixel + width, axis, plane)));
}

static int32_t cell_of(double coordinate)
{
    return (int32_t)vx_clamp(floor(coordinate), INT32_MIN, INT32_MAX);
}

vx_location vx_locate(const vx_depth_map *map, size_t pixel)
{
    segment ray = segment_of(map, pixel);
    double margin = 1e-4 + RELATIVE_ERROR * map->depths[pixel]; /* A ray may graze an edge. */
    vx_location found = {0};
    int near_planes = 0, face = -1;
    bool confirmed = false;
    double face_share = INFINITY; /* How far along `half` the ray meets that face's plane. */
    for (int axis = 0; axis < 3; axis++) {
        double at = ray.middle.at[axis], plane = floor(at + 0.5);
        double reach = fabs(ray.half.at[axis]) + margin;
        found.low[axis] = cell_of(at - reach);
        found.high[axis] = cell_of(at + reach);
        near_planes += found.low[axis] != found.high[axis];
        if (!crosses(&ray, axis, plane))
            continue;
        double share = (plane - at) / ray.half.at[axis];
        bool agreed = is_confirmed(map, pixel, axis, plane);
        if (agreed > confirmed || (agreed == confirmed && fabs(share) < fabs(face_share))) {
            face = axis;
            face_share = share;
            confirmed = agreed;
        }
    }

    vx_vec3 point = ray.middle;
    if (face >= 0) { /* Step onto the plane, and then into the voxel behind it. */
        point = vx_add(point, vx_scale(ray.half, face_share));
        point.at[face] += ray.half.at[face] > 0 ? 0.5 : -0.5;
    }
    for (int axis = 0; axis < 3; axis++)
        found.voxel[axis] = cell_of(point.at[axis]);
    found.certainty = near_planes == 0              ? VX_IN_A_CELL
                      : near_planes > 1 || face < 0 ? VX_AT_AN_EDGE
                      : confirmed                   ? VX_ON_A_FACE
                                                    : VX_ON_A_PLANE;
    return found;
}
