#include "render/scene/actor.h"

#include "render/math3d/angle.h"

#define R 0.4
#define H 0.8

/* Each face has four vertices of its own, so that it shows the whole texture, upright from outside.
 * They are its top left, bottom left, bottom right and top right. */
/* clang-format off */
static const double box_vertices[] = {
     R, H,  R,   R, 0,  R,   R, 0, -R,   R, H, -R,
    -R, H, -R,  -R, 0, -R,  -R, 0,  R,  -R, H,  R,
    -R, H, -R,  -R, H,  R,   R, H,  R,   R, H, -R,
    -R, 0,  R,  -R, 0, -R,   R, 0, -R,   R, 0,  R,
    -R, H,  R,  -R, 0,  R,   R, 0,  R,   R, H,  R,
     R, H, -R,   R, 0, -R,  -R, 0, -R,  -R, H, -R,
};
/* clang-format on */

#define FACE_UVS 0, 0, 0, 1, 1, 1, 1, 0
static const float box_uvs[] = {FACE_UVS, FACE_UVS, FACE_UVS, FACE_UVS, FACE_UVS, FACE_UVS};

#define FACE(first) (first), (first) + 1, (first) + 2, (first), (first) + 2, (first) + 3
static const uint32_t box_triangles[] = {FACE(0), FACE(4), FACE(8), FACE(12), FACE(16), FACE(20)};

vx_triangle_mesh vx_actor_box(void)
{
    return (vx_triangle_mesh){.vertex_count = VX_COUNT(box_vertices) / 3,
                              .triangle_count = VX_COUNT(box_triangles) / 3,
                              .vertices = box_vertices,
                              .uvs = box_uvs,
                              .triangles = box_triangles};
}

vx_mat4 vx_actor_placement(const vx_actor *actor, int64_t ticks)
{
    vx_mat4 placement = actor->placement;
    if (actor->bob_height != 0 && actor->bob_period > 0) {
        double phase = fmod((double)ticks, actor->bob_period) / actor->bob_period;
        placement.at[13] += actor->bob_height * vx_sin(360 * phase);
    }
    return placement;
}

static vx_bounds model_bounds(const vx_actor *actor)
{
    vx_bounds own = vx_bounds_of_box(vx_world_visible_bounds(actor->world)), placed = VX_NO_BOUNDS;
    for (int i = 0; i < VX_CORNERS && !vx_bounds_are_empty(own); i++)
        placed =
            vx_bounds_including(placed, vx_mat4_point(&actor->placement, vx_bounds_corner(own, i)));
    return placed;
}

static vx_bounds mesh_bounds(const vx_actor *actor)
{
    const vx_triangle_mesh *mesh = &actor->mesh;
    vx_bounds placed = VX_NO_BOUNDS;
    for (size_t i = 0; i < 3 * mesh->triangle_count && !actor->material.hidden; i++) {
        const double *at = &mesh->vertices[3 * (size_t)mesh->triangles[i]];
        placed = vx_bounds_including(placed,
                                     vx_mat4_point(&actor->placement, vx_vec(at[0], at[1], at[2])));
    }
    return placed;
}

vx_bounds vx_actor_bounds(const vx_actor *actor)
{
    vx_bounds bounds = actor->world ? model_bounds(actor) : mesh_bounds(actor);
    bounds.low.y -= fabs(actor->bob_height);
    bounds.high.y += fabs(actor->bob_height);
    return bounds;
}

vx_bounds vx_scene_bounds(const vx_world *world, const vx_actor *actors, size_t actor_count)
{
    vx_bounds all = vx_bounds_of_box(vx_world_visible_bounds(world));
    for (size_t i = 0; i < actor_count; i++)
        all = vx_bounds_union(all, vx_actor_bounds(&actors[i]));
    return all;
}
