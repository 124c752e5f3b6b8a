#include "render/pipeline/prepare/model.h"

#include "render/base/memory.h"

#define UNSHADED_LIFT 3.0 /* texels of the shadow map */

static void light_faces(const vx_light *light, vx_model *model)
{
    for (int face = 0; face < VX_FACES; face++) {
        vx_vec3 normal = vx_vec(0, 0, 0);
        normal.at[face / 2] = face % 2 ? -1 : 1;
        if (model->actor)
            normal = vx_mat4_normal(&model->inverse, normal);
        vx_face_lights_set(&model->face_lights, face, light, normal, normal);
    }
    /* An unshaded patch may face any way, so its shadow is looked up well toward the sun. */
    vx_face_lights_set(&model->face_lights, VX_FACE_UNSHADED, light, vx_vec(0, 1, 0),
                       vx_scale(light->sun_direction, UNSHADED_LIFT));
}

static vx_status prepare_voxels(vx_context *context, const vx_frame *frame, const vx_world *world,
                                const vx_mat4 *placement, vx_model *model)
{
    VX_TRY(vx_cached_tree(context, world, frame->packs, frame->look.shapes, &model->tree));
    const vx_appearance *appearance = model->tree->appearance;
    if (appearance->notes[0])
        vx_warn(context, "the built-in look stands in for what the packs lack: %s",
                appearance->notes);
    vx_bounds own = vx_bounds_of_box(vx_world_visible_bounds(world));
    if (model->actor && appearance->overhangs && !vx_bounds_are_empty(own))
        own = (vx_bounds){vx_sub(own.low, vx_vec(1, 1, 1)), vx_add(own.high, vx_vec(1, 1, 1))};
    for (int corner = 0; corner < VX_CORNERS && !vx_bounds_are_empty(own); corner++)
        model->bounds = vx_bounds_including(
            model->bounds, vx_mat4_point(placement, vx_bounds_corner(own, corner)));
    light_faces(&frame->light, model);
    return vx_cached_atlas(context, appearance, frame->look.textures, frame->light.ticks,
                           &model->atlas);
}

static vx_status prepare_triangles(vx_context *context, const vx_frame *frame,
                                   const vx_mat4 *placement, vx_model *model)
{
    const vx_triangle_mesh *mesh = &model->actor->mesh;
    size_t groups = (mesh->triangle_count + VX_TRIANGLES_A_GROUP - 1) / VX_TRIANGLES_A_GROUP;
    model->vertices = vx_alloc(context, mesh->vertex_count, sizeof *model->vertices);
    model->groups = vx_alloc(context, groups, sizeof *model->groups);
    if (!model->vertices || !model->groups)
        return VX_NO_MEMORY;

    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const double *own = &mesh->vertices[3 * i];
        model->vertices[i] = vx_mat4_point(placement, vx_vec(own[0], own[1], own[2]));
    }
    for (size_t group = 0, corner = 0; group < groups; group++) {
        vx_bounds bounds = VX_NO_BOUNDS;
        for (int i = 0; i < 3 * VX_TRIANGLES_A_GROUP && corner < 3 * mesh->triangle_count; i++)
            bounds = vx_bounds_including(bounds, model->vertices[mesh->triangles[corner++]]);
        model->groups[group] = bounds;
        model->bounds = vx_bounds_union(model->bounds, bounds);
    }
    model->mirrored =
        vx_dot(vx_mat4_column(placement, 0),
               vx_cross(vx_mat4_column(placement, 1), vx_mat4_column(placement, 2))) < 0;
    model->translucent = frame->look.shapes && model->actor->material.opacity < 1;
    model->cutout = frame->look.shapes && vx_has_holes(&model->actor->material);
    return VX_OK;
}

vx_status vx_model_prepare(vx_context *context, const vx_frame *frame, const vx_actor *actor,
                           vx_model *model)
{
    vx_mat4 placement = actor ? vx_actor_placement(actor, frame->light.ticks) : vx_mat4_identity();
    model->actor = actor;
    model->bounds = VX_NO_BOUNDS;
    if (!vx_mat4_invert(&placement, &model->inverse))
        return vx_fail(context, VX_INVALID, "an actor's placement has no inverse");
    if (!actor || actor->world)
        return prepare_voxels(context, frame, actor ? actor->world : frame->world, &placement,
                              model);
    return actor->material.hidden ? VX_OK : prepare_triangles(context, frame, &placement, model);
}

void vx_model_release(vx_model *model)
{
    vx_drop(model->tree);
    vx_drop(model->atlas);
    vx_free(model->vertices);
    vx_free(model->groups);
}
