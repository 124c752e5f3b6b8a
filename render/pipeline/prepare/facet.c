#include "render/pipeline/prepare/facet.h"

static vx_vec3 own_vertex(const vx_triangle_mesh *mesh, uint32_t index)
{
    const double *vertex = &mesh->vertices[3 * (size_t)index];
    return vx_vec(vertex[0], vertex[1], vertex[2]);
}

/* A mesh without texture coordinates is textured as voxels in its place would be. */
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

static void lay_texture(vx_facet *facet, double area)
{
    const vx_triangle_mesh *mesh = &facet->model->actor->mesh;
    vx_vec3 own = own_vertex(mesh, facet->indices[0]);
    unsigned face = vx_nearest_face(vx_cross(vx_sub(own_vertex(mesh, facet->indices[1]), own),
                                             vx_sub(own_vertex(mesh, facet->indices[2]), own)));
    facet->side = vx_side_of(face);
    double second[2], third[2];
    texture_corner(mesh, facet->indices[0], face, facet->uv);
    texture_corner(mesh, facet->indices[1], face, second);
    texture_corner(mesh, facet->indices[2], face, third);
    for (int i = 0; i < 2; i++) {
        facet->least_uv[i] = vx_min(facet->uv[i], vx_min(second[i], third[i]));
        facet->most_uv[i] = vx_max(facet->uv[i], vx_max(second[i], third[i]));
        second[i] -= facet->uv[i];
        third[i] -= facet->uv[i];
        facet->to_uv[i] = vx_add(vx_scale(facet->to_weights[0], second[i]),
                                 vx_scale(facet->to_weights[1], third[i]));
    }
    double texture_area = fabs(second[0] * third[1] - third[0] * second[1]);
    facet->texture_size = sqrt(area / vx_max(texture_area, 1e-18));
}

vx_facet vx_facet_of(const vx_model *model, uint32_t triangle)
{
    const uint32_t *indices = &model->actor->mesh.triangles[3 * (size_t)triangle];
    vx_facet facet = {.model = model, .indices = indices, .corner = model->vertices[indices[0]]};
    vx_vec3 to_second = vx_sub(model->vertices[indices[1]], facet.corner);
    vx_vec3 to_third = vx_sub(model->vertices[indices[2]], facet.corner);
    vx_vec3 area = vx_cross(to_second, to_third);
    double squared = vx_max(vx_dot(area, area), 1e-300), length = sqrt(squared);
    facet.normal = vx_scale(area, (model->mirrored ? -1 : 1) / length);
    facet.to_weights[0] = vx_scale(vx_cross(to_third, area), 1 / squared);
    facet.to_weights[1] = vx_scale(vx_cross(area, to_second), 1 / squared);
    lay_texture(&facet, length);
    return facet;
}

bool vx_facet_has_hole_at(const vx_facet *facet, vx_vec3 point, uint32_t drift)
{
    const vx_material *material = &facet->model->actor->material;
    const vx_texture *cutout = vx_cutout_of(material, facet->side);
    if (!cutout)
        return false;
    uint32_t texel[2];
    for (int i = 0; i < 2; i++) {
        /* Rounding must not carry a point at the texture's edge round to the other. */
        double at = facet->uv[i] + vx_dot(vx_sub(point, facet->corner), facet->to_uv[i]);
        at = vx_max(vx_min(at, facet->most_uv[i] - 0x1p-12), facet->least_uv[i]);
        if (i == 1 && material->animated)
            at -= drift / 65536.0;
        texel[i] = (uint32_t)vx_clamp((at - floor(at)) * cutout->side, 0, cutout->side - 1);
    }
    return cutout->texels[texel[1] * cutout->side + texel[0]].a <= VX_HOLE_ALPHA;
}

vx_vec3 vx_facet_normal_at(const vx_facet *facet, vx_vec3 point)
{
    const float *normals = facet->model->actor->mesh.normals;
    if (!normals)
        return facet->normal;
    vx_vec3 offset = vx_sub(point, facet->corner), sum = vx_vec(0, 0, 0);
    double weights[3] = {1, vx_clamp(vx_dot(offset, facet->to_weights[0]), 0, 1),
                         vx_clamp(vx_dot(offset, facet->to_weights[1]), 0, 1)};
    weights[0] -= weights[1] + weights[2];
    for (int i = 0; i < 3; i++) {
        const float *normal = &normals[3 * (size_t)facet->indices[i]];
        sum = vx_add(sum, vx_scale(vx_vec(normal[0], normal[1], normal[2]), weights[i]));
    }
    vx_vec3 smooth = vx_mat4_normal(&facet->model->inverse, sum);
    return vx_dot(smooth, smooth) > 0 ? smooth : facet->normal;
}
