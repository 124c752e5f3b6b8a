#include "tests/support/random_scene.h"

#include <string.h>

#include "render/scene/environment.h"
#include "render/world/generate.h"

static vx_material_id random_builtin(void)
{
    return (vx_material_id)random_int(1, VX_BUILTIN_MATERIALS - 1);
}

/* Redraws `percent` of the cells of a random cube. */
static void sprinkle(dense *model, int side, int percent, bool carve)
{
    int corner[3];
    for (int axis = 0; axis < 3; axis++)
        corner[axis] = random_int(-DENSE_REACH, DENSE_REACH - side);
    for (int x = corner[0]; x < corner[0] + side; x++)
        for (int y = corner[1]; y < corner[1] + side; y++)
            for (int z = corner[2]; z < corner[2] + side; z++)
                if (random_int(1, 100) <= percent)
                    DENSE_AT(model, x, y, z) = carve ? VX_AIR : random_builtin();
}

void random_voxels(dense *model)
{
    memset(model, 0, sizeof *model);
    scatter_dense(model, DENSE_REACH);
    for (int cave = 0; cave < 6; cave++)
        sprinkle(model, random_int(4, 30), 100, true);
    sprinkle(model, 24, 50, true);
    sprinkle(model, 24, 30, false);
    sprinkle(model, 2 * DENSE_REACH, 1, false);
}

static void randomise_lens(vx_view *view)
{
    double roll = random_real(-0.6, 0.6);
    vx_vec3 right = vx_sub(vx_scale(view->right, cos(roll)), vx_scale(view->up, sin(roll)));
    view->right = right;
    view->up = vx_cross(right, view->forward);
    view->scale_x *= random_real(0.3, 2);
    view->scale_y = view->scale_x * random_real(0.8, 1.25);
    view->center_x += random_real(-20, 20);
    view->center_y += random_real(-20, 20);
}

vx_view random_view(double reach, bool orthographic)
{
    vx_vec3 position = random_vector(-reach, reach), target = random_vector(-15, 15);
    int width = random_int(70, 150), height = random_int(70, 110);
    vx_view view = orthographic ? orthographic_view(position, target, 2.5, width, height)
                                : perspective_view(position, target, width, height);
    randomise_lens(&view);
    return view;
}

vx_mat4 random_placement(double reach, double size)
{
    vx_vec3 position = random_vector(-reach, reach), scale = random_vector(size / 3, size);
    if (random_int(0, 1))
        scale.x = -scale.x;
    return vx_mat4_compose(position, random_rotation(), scale);
}

static const vx_world *generated(vx_generator_type type, int32_t width, int32_t height)
{
    const vx_world *world = NULL;
    assert_ok(
        vx_generate(context, &(vx_generator){type, random_bits(), {width, height, width}}, &world));
    return world;
}

static const vx_world *littered_land(void)
{
    const vx_world *land = generated(VX_GENERATE_TERRAIN, 48, 24);
    vx_builder *builder = vx_builder_new(context, land);
    vx_drop(land);
    for (int i = 0; i < 150; i++) {
        vx_material material = *vx_builtin_material(random_builtin());
        if (i % 2) {
            material.shape.kind = (uint8_t)random_int(0, VX_SHAPE_KINDS - 1);
            material.shape.turns = (uint8_t)random_int(0, 3);
        }
        int32_t x = random_int(4, 43), y = random_int(8, 22), z = random_int(4, 43);
        add_block(builder, (block){{{x, y, z}, {x + i % 3, y + i % 5 / 3, z + i % 4}}, material});
    }
    return finish_world(builder);
}

static void cast_actors(busy_scene *scene)
{
    const vx_material_id materials[] = {VX_BRICK, VX_GLASS, VX_LAVA, VX_GRASS};
    for (size_t i = 0; i < VX_COUNT(scene->actors); i++) {
        vx_actor *actor = &scene->actors[i];
        if (i < VX_COUNT(materials))
            *actor = (vx_actor){.mesh = vx_actor_box(),
                                .material = *vx_builtin_material(materials[i]),
                                .material_id = materials[i],
                                .placement = random_placement(10, 7),
                                .bob_height = 0.5,
                                .bob_period = 30};
        else
            *actor = (vx_actor){.world = generated(VX_GENERATE_MENGER, 9, 9),
                                .placement = random_placement(6, 1)};
        for (int axis = 0; axis < 3; axis++)
            actor->placement.at[12 + axis] += 22;
    }
}

void make_busy_scene(busy_scene *scene, vx_quality quality, bool orthographic)
{
    vx_vec3 target = vx_vec(24, 14, 24), position = random_vector(-8, 56);
    position.y = random_real(24, 44);
    vx_view view = orthographic ? orthographic_view(position, target, 6, 301, 267)
                                : perspective_view(position, target, 301, 267);
    randomise_lens(&view);
    vx_environment environment = {.has_hour = true, .fog = {.start = 20, .end = 150}};
    environment.hour = random_real(7, 17);
    environment.ticks = random_int(0, 1000);
    cast_actors(scene);
    scene->frame = (vx_frame){.world = littered_land(),
                              .actors = scene->actors,
                              .actor_count = VX_COUNT(scene->actors),
                              .light = vx_environment_light(&environment),
                              .view = view,
                              .look = vx_look_of(quality)};
}

void release_busy_scene(busy_scene *scene)
{
    vx_drop(scene->frame.world);
    for (size_t i = 0; i < VX_COUNT(scene->actors); i++)
        vx_drop(scene->actors[i].world);
}
