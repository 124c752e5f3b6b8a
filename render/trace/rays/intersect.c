/* An actor has no volume here: its translucent faces are sheets. */
#include "render/trace/rays/intersect.h"

#include "render/trace/rays/cell.h"

#define SLACK 1e-4

typedef struct search {
    vx_context *context;
    vx_marcher *marcher;
    const vx_traced_scene *scene;
    const vx_ray *ray;
    double least;    /* Nearer things have been passed already. */
    vx_ray_hit *hit; /* Its distance bounds the search. */
} search;

static void take_hit(const search *self, double distance, vx_vec3 normal, vx_hit_kind kind)
{
    vx_ray_hit *hit = self->hit;
    hit->kind = kind;
    hit->distance = distance;
    hit->point = vx_advance(self->ray->origin, self->ray->direction, distance);
    hit->normal = hit->shading_normal = vx_float3_of(normal);
    hit->cell.x = NAN;
    hit->resume = (float)vx_max(distance * (1 - 1e-6) - SLACK, 0);
}

static vx_vec3 vertex_of(const double *vertices, uint32_t index)
{
    const double *vertex = vertices + 3 * (size_t)index;
    return vx_vec(vertex[0], vertex[1], vertex[2]);
}

/* A mesh without texture coordinates is textured as voxels in its place would be. */
static vx_color texel_of(const vx_traced_actor *actor, const uint32_t *indices,
                         const double weights[3], const vx_traced_surface **surface)
{
    const vx_triangle_mesh *mesh = &actor->actor->mesh;
    vx_vec3 own[3];
    for (int i = 0; i < 3; i++)
        own[i] = vertex_of(mesh->vertices, indices[i]);
    unsigned face = vx_nearest_face(vx_cross(vx_sub(own[1], own[0]), vx_sub(own[2], own[0])));
    const int axes[2] = {vx_u_axis((int)face / 2), vx_v_axis((int)face / 2)};
    double uv[2] = {0, 0};
    for (size_t k = 0; k < 2; k++)
        for (int i = 0; i < 3; i++)
            uv[k] += weights[i] * (mesh->uvs ? mesh->uvs[2 * (size_t)indices[i] + k]
                                             : own[i].at[axes[k]] * vx_texture_signs[k][face]);
    *surface = &actor->sides[vx_side_of(face)];
    return vx_surface_texel(*surface, (float)(uv[0] - floor(uv[0])), (float)(uv[1] - floor(uv[1])));
}

static void smooth_normal(const vx_traced_actor *actor, const uint32_t *indices,
                          const double weights[3], vx_ray_hit *hit)
{
    vx_vec3 sum = vx_vec(0, 0, 0);
    for (int i = 0; i < 3; i++) {
        const float *normal = actor->actor->mesh.normals + 3 * (size_t)indices[i];
        sum = vx_add(sum, vx_scale(vx_vec(normal[0], normal[1], normal[2]), weights[i]));
    }
    vx_float3 smooth = vx_float3_of(vx_mat4_normal(&actor->inverse, sum));
    if (vx_dotf(smooth, hit->normal) > 0)
        hit->shading_normal = smooth;
}

static void test_triangle(const search *self, const vx_traced_actor *actor, size_t triangle)
{
    const uint32_t *indices = actor->actor->mesh.triangles + 3 * triangle;
    const vx_vec3 corner = actor->vertices[indices[0]],
                  direction = vx_vec3_of(self->ray->direction);
    const vx_vec3 first = vx_sub(actor->vertices[indices[1]], corner);
    const vx_vec3 second = vx_sub(actor->vertices[indices[2]], corner);
    const vx_vec3 across = vx_cross(first, second), offset = vx_sub(self->ray->origin, corner);
    const double approach = vx_dot(direction, across), side = actor->mirrored ? -1 : 1;
    if (!(approach * side < 0))
        return;
    const vx_vec3 swept = vx_cross(direction, offset);
    double weights[3] = {1, vx_dot(second, swept) / approach, -vx_dot(first, swept) / approach};
    weights[0] -= weights[1] + weights[2];
    const double distance = -vx_dot(offset, across) / approach;
    if (!(vx_min(weights[0], vx_min(weights[1], weights[2])) > -1e-9 && distance > self->least &&
          distance < self->hit->distance))
        return;
    const vx_traced_surface *surface;
    const vx_color texel = texel_of(actor, indices, weights, &surface);
    if (surface->has_holes && texel.a == 0)
        return;
    take_hit(self, distance, vx_scale(vx_direction(across), side),
             surface->translucent ? VX_HIT_SHEET : VX_HIT_OPAQUE);
    self->hit->surface = surface;
    self->hit->texel = texel;
    if (actor->actor->mesh.normals)
        smooth_normal(actor, indices, weights, self->hit);
}

static vx_status test_model(const search *self, const vx_traced_actor *actor, double enter)
{
    const double from = vx_max(enter, self->least);
    const vx_vec3 direction = vx_mat4_direction(&actor->inverse, vx_vec3_of(self->ray->direction));
    const double stretch = vx_length(direction);
    vx_ray own = {
        .direction = vx_float3_of(vx_direction(direction)),
        .origin = vx_mat4_point(&actor->inverse,
                                vx_advance(self->ray->origin, self->ray->direction, from)),
        .end = (float)vx_min((self->hit->distance - from) * stretch, VX_LONGEST_MARCH),
    };
    own.medium = vx_medium_within(actor->grid, (vx_bounds){own.origin, own.origin});
    vx_ray_hit found;
    do {
        VX_TRY(vx_intersect_voxels(self->context, self->marcher, actor->grid, &(vx_ray *){&own}, 1,
                                   &found));
        if (found.kind == VX_HIT_NOTHING || found.kind == VX_HIT_BURIED)
            return VX_OK;
        vx_ray_pass(&own, &found);
    } while (!found.surface);
    take_hit(self, from + found.distance / stretch,
             vx_mat4_normal(&actor->inverse, vx_vec3_of(found.normal)),
             found.kind == VX_HIT_OPAQUE ? VX_HIT_OPAQUE : VX_HIT_SHEET);
    self->hit->surface = found.surface;
    self->hit->texel = found.texel;
    return VX_OK;
}

static const vx_traced_actor *actor_of(const vx_traced_scene *scene, size_t item)
{
    size_t low = 0;
    for (size_t high = scene->frame->actor_count; low + 1 < high;) {
        size_t middle = low + (high - low) / 2;
        *(scene->actors[middle].first_item <= item ? &low : &high) = middle;
    }
    return &scene->actors[low];
}

static double entry_into(const search *self, size_t node)
{
    return vx_enter_bounds(&self->scene->actor_nodes.all[node].bounds, self->ray->origin,
                           self->ray->direction, self->hit->distance);
}

static vx_status test_node(const search *self, size_t index, double enter)
{
    const vx_bounded *node = &self->scene->actor_nodes.all[index];
    if (!(enter < self->hit->distance))
        return VX_OK;
    if (node->second) {
        const size_t children[2] = {index + 1, node->second};
        const double entries[2] = {entry_into(self, children[0]), entry_into(self, children[1])};
        const int nearer = entries[1] < entries[0];
        VX_TRY(test_node(self, children[nearer], entries[nearer]));
        return test_node(self, children[!nearer], entries[!nearer]);
    }
    const vx_traced_actor *actor = actor_of(self->scene, node->item);
    if (actor->grid)
        return test_model(self, actor, enter);
    test_triangle(self, actor, node->item - actor->first_item);
    return VX_OK;
}

static void test_ground(const search *self)
{
    const vx_ray *ray = self->ray;
    const double height = ray->origin.y - self->scene->frame->light.ground.height;
    const double distance = height / -(double)ray->direction[1];
    if (!(height > 0 && distance > 0 && distance < self->hit->distance + SLACK && distance < 1e12))
        return;
    take_hit(self, distance, vx_vec(0, 1, 0), VX_HIT_GROUND);
    self->hit->point.y = self->scene->frame->light.ground.height;
    self->hit->surface = &self->scene->ground;
    self->hit->texel = self->scene->ground.texels->colors[0];
}

vx_status vx_intersect_scene(vx_context *context, vx_marcher *marcher, const vx_traced_scene *scene,
                             vx_ray *const *rays, size_t count, vx_ray_hit *hits)
{
    VX_TRY(vx_intersect_voxels(context, marcher, &scene->grid, rays, count, hits));
    const bool has_ground = scene->frame->light.ground.kind != VX_NO_GROUND;
    for (size_t i = 0; i < count && (has_ground || scene->actor_nodes.count); i++) {
        if (hits[i].kind == VX_HIT_BURIED)
            continue;
        if (hits[i].kind == VX_HIT_NOTHING)
            hits[i].distance = rays[i]->end;
        const search self = {
            context, marcher, scene, rays[i], rays[i]->after > 0 ? rays[i]->after + SLACK : 0,
            &hits[i]};
        if (scene->actor_nodes.count) {
            VX_TRY(vx_poll(context));
            VX_TRY(test_node(&self, 0, entry_into(&self, 0)));
        }
        if (has_ground)
            test_ground(&self);
    }
    return VX_OK;
}
