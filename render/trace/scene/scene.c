#include "render/trace/scene/scene.h"

#include "render/base/memory.h"
#include "render/base/shared.h"

enum { MAX_SHARED_TEXELS = 1 << 20 };

/* A ground that shows only shadows still throws this much light back onto the scene. */
#define NEUTRAL_GROUND ((vx_color){170, 170, 170, 255})

static vx_status add_model(vx_context *context, const vx_surface_maker *maker,
                           const vx_traced_scene *scene, vx_traced_actor *traced)
{
    const vx_world *world = traced->actor->world;
    for (const vx_traced_actor *other = scene->actors; other < traced && !traced->grid; other++)
        if (other->actor->world == world)
            traced->grid = other->grid;
    if (traced->grid)
        return VX_OK;
    traced->owns_grid = true;
    if (!(traced->grid = vx_alloc_zeroed(context, 1, sizeof *traced->grid)))
        return VX_NO_MEMORY;
    return vx_grid_make(context, maker, scene->frame->packs, world, traced->grid);
}

static vx_status add_mesh(vx_context *context, const vx_surface_maker *maker,
                          vx_traced_actor *traced, vx_bounded_list *leaves)
{
    const vx_actor *actor = traced->actor;
    const vx_triangle_mesh *mesh = &actor->mesh;
    vx_finish finish =
        vx_finish_of(&actor->material,
                     actor->material_id != VX_AIR && actor->material_id < VX_BUILTIN_MATERIALS);
    for (vx_side side = 0; side < VX_SIDES; side++) {
        vx_paint paint = vx_paint_of(&actor->material, side);
        VX_TRY(vx_surface_make(context, maker, &paint, finish, &traced->sides[side]));
    }
    if (!(traced->vertices = vx_alloc(context, mesh->vertex_count + 1, sizeof(vx_vec3))))
        return VX_NO_MEMORY;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const double *own = mesh->vertices + 3 * i;
        traced->vertices[i] = vx_mat4_point(&traced->placement, vx_vec(own[0], own[1], own[2]));
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        vx_bounds bounds = VX_NO_BOUNDS;
        for (size_t corner = 0; corner < 3; corner++)
            bounds = vx_bounds_including(bounds, traced->vertices[mesh->triangles[3 * i + corner]]);
        VX_TRY(vx_bounded_add(context, leaves, bounds, leaves->count));
    }
    return VX_OK;
}

static vx_status add_actor(vx_context *context, const vx_surface_maker *maker,
                           const vx_traced_scene *scene, size_t index, vx_bounded_list *leaves)
{
    const vx_actor *actor = &scene->frame->actors[index];
    vx_traced_actor *traced = &scene->actors[index];
    const vx_mat4 *placement = &traced->placement;
    *traced = (vx_traced_actor){.actor = actor,
                                .placement = vx_actor_placement(actor, maker->ticks),
                                .first_item = leaves->count};
    VX_TRY(vx_poll(context));
    if (!vx_mat4_invert(placement, &traced->inverse) || (!actor->world && actor->material.hidden))
        return VX_OK;
    traced->mirrored = vx_dot(vx_cross(vx_mat4_column(placement, 0), vx_mat4_column(placement, 1)),
                              vx_mat4_column(placement, 2)) < 0;
    if (!actor->world)
        return add_mesh(context, maker, traced, leaves);

    VX_TRY(add_model(context, maker, scene, traced));
    if (vx_bounds_are_empty(traced->grid->bounds))
        return VX_OK;
    vx_bounds bounds = VX_NO_BOUNDS;
    for (int corner = 0; corner < VX_CORNERS; corner++)
        bounds = vx_bounds_including(
            bounds, vx_mat4_point(placement, vx_bounds_corner(traced->grid->bounds, corner)));
    return vx_bounded_add(context, leaves, bounds, leaves->count);
}

static vx_status add_actors(vx_context *context, const vx_surface_maker *maker,
                            vx_traced_scene *scene)
{
    const size_t count = scene->frame->actor_count;
    if (!(scene->actors = vx_alloc_zeroed(context, count + 1, sizeof *scene->actors)))
        return VX_NO_MEMORY;
    vx_bounded_list leaves = {0};
    vx_status status = VX_OK;
    for (size_t i = 0; i < count && status == VX_OK; i++)
        status = add_actor(context, maker, scene, i, &leaves);
    if (status == VX_OK && leaves.count)
        status = vx_hierarchy_build(context, leaves.all, leaves.count, &scene->actor_nodes);
    vx_free(leaves.all);
    return status;
}

static vx_status add_parts(vx_context *context, const vx_surface_maker *maker,
                           vx_traced_scene *scene)
{
    const vx_frame *frame = scene->frame;
    const vx_ground *ground = &frame->light.ground;
    const vx_paint paint = {.surface.color =
                                ground->kind == VX_COLORED_GROUND ? ground->color : NEUTRAL_GROUND,
                            .opacity = 1};
    VX_TRY(vx_surface_make(context, maker, &paint, (vx_finish){0}, &scene->ground));
    VX_TRY(vx_grid_make(context, maker, frame->packs, frame->world, &scene->grid));
    VX_TRY(vx_lamp_trees_make(context, &scene->grid, isfinite(scene->reach), &scene->lamps));
    VX_TRY(add_actors(context, maker, scene));
    vx_bounds bounds = scene->grid.bounds;
    if (scene->actor_nodes.count)
        bounds = vx_bounds_union(bounds, scene->actor_nodes.all[0].bounds);
    if (vx_bounds_are_empty(bounds))
        bounds = (vx_bounds){0};
    scene->middle = vx_scale(vx_add(bounds.low, bounds.high), 0.5);
    scene->radius = vx_length(vx_sub(bounds.high, bounds.low)) / 2;
    scene->bounds = bounds;
    return VX_OK;
}

vx_status vx_traced_scene_make(vx_context *context, const vx_frame *frame, double reach,
                               vx_traced_scene *scene)
{
    *scene = (vx_traced_scene){.frame = frame,
                               .reach = reach,
                               .pixel_steps = {vx_scale(frame->view.right, 1 / frame->view.scale_x),
                                               vx_scale(frame->view.up, -1 / frame->view.scale_y)}};
    for (unsigned level = 0; level < VX_COUNT(scene->linear); level++)
        scene->linear[level] = vx_color_to_linear((vx_color){.r = (uint8_t)level}).r;
    const vx_surface_maker maker = {vx_cache_new(context, MAX_SHARED_TEXELS), frame->look.textures,
                                    frame->light.ticks};
    if (!maker.texels)
        return VX_NO_MEMORY;
    vx_status status = add_parts(context, &maker, scene);
    vx_drop(maker.texels);
    return status;
}

void vx_traced_scene_free(vx_traced_scene *scene)
{
    for (size_t i = 0; scene->actors && i < scene->frame->actor_count; i++) {
        vx_traced_actor *actor = &scene->actors[i];
        if (actor->owns_grid && actor->grid) {
            vx_grid_free(actor->grid);
            vx_free(actor->grid);
        }
        for (vx_side side = 0; side < VX_SIDES; side++)
            vx_drop(actor->sides[side].texels);
        vx_free(actor->vertices);
    }
    vx_free(scene->actors);
    vx_free(scene->actor_nodes.all);
    vx_drop(scene->ground.texels);
    vx_lamp_trees_free(&scene->lamps);
    vx_grid_free(&scene->grid);
}
