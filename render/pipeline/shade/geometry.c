#include "render/pipeline/shade/geometry.h"

#include <string.h>

#include "render/pipeline/prepare/facet.h"

typedef struct surface_info {
    float normal[3];
    int32_t hit[VX_HIT_FIELDS];
} surface_info;

static int32_t floor_to_int(double coordinate)
{
    /* Without SSE4.1, floor() is several times slower than this. */
    coordinate = vx_clamp(coordinate, INT32_MIN, INT32_MAX);
    const int32_t truncated = (int32_t)coordinate;
    return truncated - (coordinate < truncated);
}

/* Finds the voxel that a point on a face belongs to. A point within `error` of a voxel's edge may
 * have been rounded across it, and even farther if its ray grazes the face. The material that was
 * drawn then decides. */
static void find_voxel(const vx_world *world, vx_vec3 point, vx_vec3 ray, double error,
                       int32_t hit[VX_HIT_FIELDS])
{
    int axis = hit[VX_HIT_FACE] / 2, u = vx_u_axis(axis), v = vx_v_axis(axis);
    const double half_a_sixteenth = 1.0 / 32;
    double plane = point.at[axis], whole = floor(plane + 0.5);
    plane = fabs(plane - whole) < error ? whole : plane;
    hit[axis] = floor_to_int(plane + (hit[VX_HIT_FACE] % 2 ? half_a_sixteenth : -half_a_sixteenth));
    hit[u] = floor_to_int(point.at[u]);
    hit[v] = floor_to_int(point.at[v]);

    double slip = vx_min(error * vx_length(ray) / fabs(ray.at[axis]), 0.5);
    const int32_t us[2] = {floor_to_int(point.at[u] - slip), floor_to_int(point.at[u] + slip)};
    const int32_t vs[2] = {floor_to_int(point.at[v] - slip), floor_to_int(point.at[v] + slip)};
    if ((us[0] == us[1] && vs[0] == vs[1]) || vx_world_voxel(world, hit) == hit[VX_HIT_MATERIAL])
        return;
    for (int i = 0; i < 4; i++) {
        int32_t other[3];
        other[axis] = hit[axis], other[u] = us[i % 2], other[v] = vs[i / 2];
        if (vx_world_voxel(world, other) == hit[VX_HIT_MATERIAL]) {
            memcpy(hit, other, sizeof other);
            return;
        }
    }
}

/* Returns a patch's normal, and sets the voxel that it belongs to and the face that is nearest to
 * that normal. A patch lies within one voxel of its cell, so two bits of each coordinate tell it.
 */
static vx_vec3 find_patch(const vx_model *model, uint32_t noted, vx_vec3 point,
                          int32_t hit[VX_HIT_FIELDS])
{
    const vx_appearance *appearance = model->tree->appearance;
    const vx_patch *patch =
        &appearance->patches[appearance->traits[hit[VX_HIT_MATERIAL]].first_patch +
                             (noted >> VX_PATCH_SHIFT)];
    for (int axis = 0; axis < 3; axis++) {
        uint32_t lowest = (uint32_t)floor_to_int(point.at[axis] + 0.5) - 2;
        hit[axis] = (int32_t)(lowest + (((noted >> 2 * axis) - lowest) & 3));
    }
    vx_vec3 normal = vx_vec(patch->normal[0], patch->normal[1], patch->normal[2]);
    hit[VX_HIT_FACE] = (int32_t)vx_nearest_face(normal);
    return model->actor ? vx_mat4_normal(&model->inverse, normal) : normal;
}

static surface_info surface_at(const vx_shader *shader, const vx_layer *layer, int x, int y,
                               bool wants_hit)
{
    int stamp = vx_stamp_at(x, y), pixel = vx_pixel_at(x, y);
    uint32_t id = layer->stamps[stamp].ids[pixel];
    const vx_rays *rays = &shader->rays;
    vx_vec3 offset =
        vx_rays_offset(rays, x, y, vx_rays_key(rays, layer->stamps[stamp].keys[pixel]));
    vx_vec3 point = vx_add(rays->origin, offset);
    int32_t face = (int32_t)vx_bucket_of(id & VX_ID_ATTRIBUTES);
    const vx_model *model = id & VX_ID_ACTOR
                                ? &shader->prepared->actors[layer->extras->actors[stamp][pixel]]
                                : &shader->prepared->world;
    surface_info found = {.hit[VX_HIT_FACE] = face};
    if (model->tree)
        found.hit[VX_HIT_MATERIAL] =
            model->tree->appearance->surfaces[id & VX_SURFACE_MASK].material;
    vx_vec3 normal =
        vx_vec(model->face_lights.normals[0][face], model->face_lights.normals[1][face],
               model->face_lights.normals[2][face]);
    if (model->tree && id & VX_ID_PATCH)
        normal = find_patch(model, layer->extras->patches[stamp][pixel], point, found.hit);

    if (id & VX_ID_ACTOR) {
        found.hit[1] = found.hit[2] = 0;
        found.hit[0] = (int32_t)layer->extras->actors[stamp][pixel];
        found.hit[VX_HIT_FACE] = VX_FACE_OF_ACTOR;
        found.hit[VX_HIT_MATERIAL] = model->actor->material_id;
    } else if (wants_hit && !(id & VX_ID_PATCH)) {
        double reach = vx_length(offset) + (rays->orthographic ? 2 * VX_CHUNK_SIDE : 0);
        find_voxel(shader->prepared->frame.world, point,
                   rays->orthographic ? rays->forward : offset, vx_min(reach * 0x1p-17, 0.5),
                   found.hit);
    }

    if (id & VX_ID_TRIANGLE) {
        vx_facet facet = vx_facet_of(model, layer->extras->details[stamp][pixel]);
        normal = vx_facet_normal_at(&facet, point);
    }
    for (int axis = 0; axis < 3; axis++)
        found.normal[axis] = (float)normal.at[axis];
    return found;
}

void vx_write_geometry(const vx_shader *shader, const vx_layer *front, vx_rect pixels,
                       const vx_planes *planes)
{
    for (int y = pixels.top; y <= pixels.bottom; y++)
        for (int x = pixels.left; x <= pixels.right; x++) {
            const vx_layer *layer =
                front && vx_mask_has(&front->drawn, x, y) ? front : shader->opaque;
            surface_info found = {0};
            if (vx_mask_has(&layer->drawn, x, y))
                found = surface_at(shader, layer, x, y, planes->hits.first);
            float *normal = vx_plane_at(planes->normals, x - pixels.left, y - pixels.top);
            int32_t *hit = vx_plane_at(planes->hits, x - pixels.left, y - pixels.top);
            if (normal)
                memcpy(normal, found.normal, sizeof found.normal);
            if (hit)
                memcpy(hit, found.hit, sizeof found.hit);
        }
}
