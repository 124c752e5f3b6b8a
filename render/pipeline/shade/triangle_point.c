#include "render/pipeline/shade/triangle_point.h"

static vx_vec3 own_vertex(const vx_triangle_mesh *mesh, uint32_t index)
{
    const double *vertex = &mesh->vertices[3 * (size_t)index];
    return vx_vec(vertex[0], vertex[1], vertex[2]);
}

static unsigned nearest_face(vx_vec3 normal)
{
    unsigned axis = fabs(normal.x) > fabs(normal.y) ? 0 : 1;
    axis = fabs(normal.z) > fabs(normal.at[axis]) ? 2 : axis;
    return 2 * axis + (normal.at[axis] < 0);
}

/* Without coordinates of its own, a mesh is textured as voxels in its place would be. */
static void texture_corner(const vx_triangle_mesh *mesh, uint32_t index, unsigned face,
                           double uv[2])
{
    if (mesh->uvs) {
        uv[0] = mesh->uvs[2 * (size_t)index];
        uv[1] = mesh->uvs[2 * (size_t)index + 1];
        return;
    }
    vx_vec3 vertex = own_vertex(mesh, index);
    uv[0] = vertex.at[vx_u_axis((int)face / 2)] * vx_texture_signs[0][face];
    uv[1] = vertex.at[vx_v_axis((int)face / 2)] * vx_texture_signs[1][face];
}

static vx_vec3 smooth_normal(const vx_model *model, const uint32_t indices[3],
                             const double weights[3])
{
    vx_vec3 sum = vx_vec(0, 0, 0);
    for (int i = 0; i < 3; i++) {
        const float *normal = &model->actor->mesh.normals[3 * (size_t)indices[i]];
        sum = vx_add(sum, vx_scale(vx_vec(normal[0], normal[1], normal[2]), weights[i]));
    }
    return vx_mat4_normal(&model->inverse, sum);
}

vx_triangle_point vx_triangle_point_at(const vx_model *model, uint32_t triangle, vx_vec3 point)
{
    const vx_triangle_mesh *mesh = &model->actor->mesh;
    const uint32_t *indices = &mesh->triangles[3 * (size_t)triangle];
    vx_vec3 first = model->vertices[indices[0]], offset = vx_sub(point, first);
    vx_vec3 to_second = vx_sub(model->vertices[indices[1]], first);
    vx_vec3 to_third = vx_sub(model->vertices[indices[2]], first);
    vx_vec3 area = vx_cross(to_second, to_third);
    double squared = vx_max(vx_dot(area, area), 1e-300), weights[3];
    weights[1] = vx_clamp(vx_dot(vx_cross(offset, to_third), area) / squared, 0, 1);
    weights[2] = vx_clamp(vx_dot(vx_cross(to_second, offset), area) / squared, 0, 1);
    weights[0] = 1 - weights[1] - weights[2];

    vx_vec3 own = own_vertex(mesh, indices[0]);
    unsigned face = nearest_face(vx_cross(vx_sub(own_vertex(mesh, indices[1]), own),
                                          vx_sub(own_vertex(mesh, indices[2]), own)));
    vx_triangle_point found = {.side = vx_side_of(face)};
    found.flat_normal = vx_scale(area, (model->mirrored ? -1 : 1) / sqrt(squared));
    if (mesh->normals)
        found.normal = smooth_normal(model, indices, weights);
    if (!(vx_dot(found.normal, found.normal) > 0))
        found.normal = found.flat_normal;

    double uv[3][2];
    for (int i = 0; i < 3; i++) {
        texture_corner(mesh, indices[i], face, uv[i]);
        found.u += uv[i][0] * weights[i];
        found.v += uv[i][1] * weights[i];
    }
    double texture_area = fabs((uv[1][0] - uv[0][0]) * (uv[2][1] - uv[0][1]) -
                               (uv[2][0] - uv[0][0]) * (uv[1][1] - uv[0][1]));
    found.texture_size = sqrt(sqrt(squared) / vx_max(texture_area, 1e-18));
    return found;
}
