#include "tests/support/ray_caster.h"

#include <stdlib.h>
#include <string.h>

#define EDGE_TOLERANCE (1.0 / 64)
#define DEPTH_TOLERANCE 2e-4

ray ray_through(const vx_view *view, double x, double y)
{
    vx_vec3 offset = vx_sub(vx_scale(view->right, (x - view->center_x) / view->scale_x),
                            vx_scale(view->up, (y - view->center_y) / view->scale_y));
    if (view->orthographic)
        return (ray){vx_add(view->position, offset), view->forward, view->near, view->far};
    return (ray){view->position, vx_add(view->forward, offset), view->near, view->far};
}

vx_vec3 point_on(ray line, double depth)
{
    return vx_add(line.origin, vx_scale(line.direction, depth));
}

static vx_material_id cell_at(const dense *model, const int32_t cell[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (cell[axis] < -DENSE_REACH || cell[axis] >= DENSE_REACH)
            return VX_AIR;
    return DENSE_AT(model, cell[0], cell[1], cell[2]);
}

/* Cuts the ray down to a box that leaves a cell of air around the model. */
static ray within_model(ray line)
{
    const double reach = DENSE_REACH + 0.5;
    for (int axis = 0; axis < 3; axis++) {
        double origin = line.origin.at[axis], step = line.direction.at[axis];
        if (step != 0) {
            line.near = fmax(line.near, (-copysign(reach, step) - origin) / step);
            line.far = fmin(line.far, (copysign(reach, step) - origin) / step);
        } else if (fabs(origin) > reach) {
            line.far = -INFINITY;
        }
    }
    return line;
}

static bool has_face(vx_material_id voxel, vx_material_id neighbour, bool translucency)
{
    bool clear = translucency && (neighbour == VX_WATER || neighbour == VX_GLASS);
    return voxel != VX_AIR && (neighbour == VX_AIR || (clear && neighbour != voxel));
}

contact cast_at_voxels(const dense *model, bool translucency, ray line)
{
    line = within_model(line);
    if (line.near > line.far)
        return (contact){0};
    vx_vec3 start = point_on(line, line.near);
    int32_t cell[3] = {(int32_t)floor(start.x), (int32_t)floor(start.y), (int32_t)floor(start.z)};
    for (;;) {
        int axis = 0;
        double depth = INFINITY;
        for (int i = 0; i < 3; i++) {
            double step = line.direction.at[i];
            double leaving =
                step != 0 ? (cell[i] + (step > 0) - line.origin.at[i]) / step : INFINITY;
            if (leaving < depth)
                depth = leaving, axis = i;
        }
        if (depth > line.far)
            return (contact){0};
        bool rising = line.direction.at[axis] > 0;
        vx_material_id left = cell_at(model, cell);
        cell[axis] += rising ? 1 : -1;
        vx_material_id entered = cell_at(model, cell);
        if (has_face(entered, left, translucency)) {
            contact met = {true, depth,
                           .hit = {cell[0], cell[1], cell[2], 2 * axis + rising, entered}};
            met.normal.at[axis] = rising ? -1 : 1;
            return met;
        }
    }
}

contact nearer_contact(contact a, contact b)
{
    return !b.found || (a.found && a.depth <= b.depth) ? a : b;
}

static vx_vec3 corner_of(const vx_actor *actor, size_t index)
{
    const double *own = &actor->mesh.vertices[3 * (size_t)actor->mesh.triangles[index]];
    return vx_mat4_point(&actor->placement, vx_vec(own[0], own[1], own[2]));
}

static contact cast_at_triangle(const vx_vec3 corners[3], bool mirrored, ray line)
{
    vx_vec3 winding = vx_cross(vx_sub(corners[1], corners[0]), vx_sub(corners[2], corners[0]));
    vx_vec3 normal = vx_normalize(vx_scale(winding, mirrored ? -1 : 1));
    double approach = vx_dot(normal, line.direction);
    double depth = vx_dot(normal, vx_sub(corners[0], line.origin)) / approach;
    if (approach >= 0 || depth < line.near || depth > line.far)
        return (contact){0};
    vx_vec3 point = point_on(line, depth);
    for (int i = 0; i < 3; i++) {
        vx_vec3 edge = vx_sub(corners[(i + 1) % 3], corners[i]);
        if (vx_dot(vx_cross(edge, vx_sub(point, corners[i])), winding) < 0)
            return (contact){0};
    }
    return (contact){true, depth, normal, {[3] = VX_FACE_OF_ACTOR}};
}

contact cast_at_triangles(const vx_actor *actor, ray line)
{
    const vx_mat4 *placement = &actor->placement;
    bool mirrored = vx_dot(vx_cross(vx_mat4_column(placement, 0), vx_mat4_column(placement, 1)),
                           vx_mat4_column(placement, 2)) < 0;
    contact nearest = {0};
    for (size_t i = 0; i < 3 * actor->mesh.triangle_count; i += 3) {
        vx_vec3 corners[3] = {corner_of(actor, i), corner_of(actor, i + 1),
                              corner_of(actor, i + 2)};
        nearest = nearer_contact(nearest, cast_at_triangle(corners, mirrored, line));
    }
    return nearest;
}

static bool shows(picture image, int x, int y, contact met)
{
    return memcmp(hit_at(image, x, y), met.hit, sizeof met.hit) == 0 &&
           vx_length(vx_sub(normal_at(image, x, y), met.normal)) < 1e-4 &&
           met.found == (depth_at(image, x, y) != 0);
}

/* On an edge of the grid, any of the faces that end there will do. */
static bool shows_a_neighbour(picture image, int x, int y, contact met)
{
    const int32_t *hit = hit_at(image, x, y);
    for (int axis = 0; axis < 3; axis++)
        if (llabs((long long)hit[axis] - met.hit[axis]) > 1)
            return false;
    return hit[3] != VX_FACE_OF_ACTOR && met.hit[3] != VX_FACE_OF_ACTOR;
}

static bool is_on_an_edge(vx_vec3 point, vx_vec3 own_point)
{
    double drift = vx_length(vx_sub(point, own_point));
    int planes = 0;
    for (int axis = 0; axis < 3; axis++)
        planes += fabs(point.at[axis] - round(point.at[axis])) <= drift + 1e-9;
    return planes > 1;
}

/* Whether the pixel shows what `near_by` meets, at a depth between that ray's and the one at which
 * its own ray crosses the same plane. */
static bool is_explained(picture image, int x, int y, ray own, ray near_by, contact met)
{
    if (!met.found)
        return shows(image, x, y, met);
    vx_vec3 point = point_on(near_by, met.depth);
    double crossing =
        vx_dot(met.normal, vx_sub(point, own.origin)) / vx_dot(met.normal, own.direction);
    if (!shows(image, x, y, met) &&
        !(is_on_an_edge(point, point_on(own, crossing)) && shows_a_neighbour(image, x, y, met)))
        return false;
    double depth = depth_at(image, x, y), slack = DEPTH_TOLERANCE * fabs(depth);
    return depth >= fmin(met.depth, crossing) - slack && depth <= fmax(met.depth, crossing) + slack;
}

/* Where two edges pass within the tolerance, a face may show that is in truth just covered: then
 * one ray must get as far as the face, and one must meet it from there on. */
static bool agrees_near_an_edge(picture image, int x, int y, const vx_view *view, caster *cast,
                                const void *scene)
{
    enum { REACH = 16 };
    ray own = ray_through(view, x + 0.5, y + 0.5);
    double just_before = depth_at(image, x, y) * (1 - DEPTH_TOLERANCE);
    bool reached = false, exists = false;
    for (int j = -REACH; j <= REACH; j++)
        for (int i = -REACH; i <= REACH; i++) {
            ray line = ray_through(view, x + 0.5 + i * EDGE_TOLERANCE / REACH,
                                   y + 0.5 + j * EDGE_TOLERANCE / REACH);
            contact met = cast(scene, line);
            if (is_explained(image, x, y, own, line, met))
                return true;
            reached |= !met.found || met.depth >= just_before;
            line.near = fmax(line.near, just_before);
            exists |= is_explained(image, x, y, own, line, cast(scene, line));
        }
    return reached && exists;
}

int assert_as_cast(picture image, const vx_view *view, caster *cast, const void *scene)
{
    int covered = 0;
    FOR_PIXELS(image) {
        covered += depth_at(image, x, y) != 0;
        ray own = ray_through(view, x + 0.5, y + 0.5);
        contact met = cast(scene, own);
        if (is_explained(image, x, y, own, own, met) ||
            agrees_near_an_edge(image, x, y, view, cast, scene))
            continue;
        const int32_t *hit = hit_at(image, x, y);
        ck_abort_msg("pixel (%d, %d) shows [%d, %d, %d] face %d material %d at %.9g; its ray meets "
                     "[%d, %d, %d] face %d material %d at %.9g",
                     x, y, hit[0], hit[1], hit[2], hit[3], hit[4], depth_at(image, x, y),
                     met.hit[0], met.hit[1], met.hit[2], met.hit[3], met.hit[4], met.depth);
    }
    return covered;
}
