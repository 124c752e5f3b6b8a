/* Tests how actors, both triangle meshes and voxel models, are drawn among the voxels. */
#include <stdlib.h>
#include <string.h>

#include "render/base/shared.h"
#include "tests/support/random_scene.h"
#include "tests/support/ray_caster.h"

static dense model;

static contact cast_at_model(const vx_actor *actor, ray line)
{
    vx_mat4 inverse;
    if (!vx_mat4_invert(&actor->placement, &inverse))
        ck_abort_msg("the placement is singular");
    line.origin = vx_mat4_point(&inverse, line.origin);
    line.direction = vx_mat4_direction(&inverse, line.direction);
    contact met = cast_at_voxels(&model, false, line);
    if (met.found) {
        /* The normal is perpendicular to the placed face's two edges, and on the side of its placed
         * outward axis. */
        const vx_mat4 *placement = &actor->placement;
        int axis = met.hit[3] / 2;
        vx_vec3 normal = vx_normalize(vx_cross(vx_mat4_column(placement, (axis + 1) % 3),
                                               vx_mat4_column(placement, (axis + 2) % 3)));
        double side = vx_dot(normal, vx_mat4_direction(placement, met.normal));
        met = (contact){
            true, met.depth, vx_scale(normal, copysign(1, side)), {[3] = VX_FACE_OF_ACTOR}};
    }
    return met;
}

/* The frame's world is `model` or empty, and so is each actor's. */
static contact cast(const void *scene, ray line)
{
    const vx_frame *frame = scene;
    contact nearest = frame->actors[0].world ? (contact){0} : cast_at_voxels(&model, false, line);
    for (size_t i = 0; i < frame->actor_count; i++) {
        const vx_actor *actor = &frame->actors[i];
        contact met = actor->world ? cast_at_model(actor, line) : cast_at_triangles(actor, line);
        met.hit[0] = met.found ? (int32_t)i : 0;
        met.hit[4] = met.found ? actor->material_id : VX_AIR;
        nearest = nearer_contact(nearest, met);
    }
    return nearest;
}

static vx_frame with_actors(const vx_world *world, vx_view view, const vx_actor *actors,
                            size_t count)
{
    vx_frame frame = plain_frame(world, view, VX_DRAFT);
    frame.actors = actors;
    frame.actor_count = count;
    return frame;
}

/* Returns how many pixels show an actor. */
static int check_frame(vx_frame frame)
{
    picture image = draw(&frame);
    ck_assert_int_eq(image.report.covered_pixels, assert_as_cast(image, &frame.view, cast, &frame));
    int count = 0;
    FOR_PIXELS(image)
        count += hit_at(image, x, y)[3] == VX_FACE_OF_ACTOR;
    free_picture(image);
    return count;
}

static void scatter_a_few_voxels(void)
{
    memset(&model, 0, sizeof model);
    scatter_dense(&model, 12);
}

/* Cameras stand among the boxes, so many triangles pass behind them. */
START_TEST(boxes_and_voxels_hide_each_other)
{
    scatter_a_few_voxels();
    const vx_world *world = world_of_dense(&model);
    int shown = 0;
    for (int round = 0; round < 8; round++) {
        vx_actor actors[5];
        for (size_t i = 0; i < VX_COUNT(actors); i++)
            actors[i] = (vx_actor){.mesh = vx_actor_box(),
                                   .material = *vx_builtin_material(VX_BRICK),
                                   .material_id = VX_BRICK,
                                   .placement = random_placement(18, 24)};
        vx_view view = random_view(30, _i);
        if (round % 2)
            view.near = random_real(1, 20), view.far = view.near + 25;
        shown += check_frame(with_actors(world, view, actors, VX_COUNT(actors)));
    }
    ck_assert_int_gt(shown, 3000);
    vx_drop(world);
}
END_TEST

START_TEST(voxel_models_are_turned_stretched_and_mirrored)
{
    scatter_a_few_voxels();
    const vx_world *empty = world_of_blocks(NULL, 0), *world = world_of_dense(&model);
    int shown = 0;
    for (int round = 0; round < 6; round++) {
        vx_actor actors[2];
        for (size_t i = 0; i < VX_COUNT(actors); i++)
            actors[i] = (vx_actor){.world = world, .placement = random_placement(12, 1.5)};
        shown += check_frame(with_actors(empty, random_view(45, _i), actors, VX_COUNT(actors)));
    }
    ck_assert_int_gt(shown, 3000);
    vx_drop(world);
    vx_drop(empty);
}
END_TEST

/* The mesh is translucent, so that a pixel drawn twice shows as plainly as one that is left out. */
START_TEST(a_mesh_covers_each_pixel_once)
{
    enum { SIDE = 13 };
    double vertices[SIDE * SIDE][3];
    uint32_t triangles[SIDE * SIDE][6];
    size_t squares = 0;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t column = i % SIDE, row = i / SIDE;
        vertices[i][0] = 2.0 * column - 4 + random_int(-3, 3) / 8.0;
        vertices[i][1] = 0;
        vertices[i][2] = 2.0 * row - 4 + random_int(-3, 3) / 8.0;
        if (column && row)
            memcpy(triangles[squares++],
                   (uint32_t[]){i, i - SIDE, i - 1, i - 1, i - SIDE, i - SIDE - 1},
                   sizeof *triangles);
    }
    vx_actor actor = {.mesh = {VX_COUNT(vertices), 2 * squares, *vertices, .triangles = *triangles},
                      .material = paint(0xffffff80),
                      .placement = vx_mat4_identity()};
    const vx_world *empty = world_of_blocks(NULL, 0);
    vx_view view =
        _i ? plan_view(16, 4) : perspective_view(vx_vec(7, 9, 10), vx_vec(8, 0, 8), 150, 150);
    vx_frame frame = with_actors(empty, view, &actor, 1);
    frame.look.shapes = true;
    picture image = draw(&frame);
    FOR_PIXELS(image)
        if (abs(color_at(image, x, y).a - 128) > 1)
            ck_abort_msg("(%d, %d) has the alpha %d", x, y, color_at(image, x, y).a);
    free_picture(image);
    vx_drop(empty);
}
END_TEST

static const double SQUARE[] = {0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1};
static const uint32_t SQUARE_TRIANGLES[] = {0, 3, 2, 0, 2, 1};

/* A floor that runs from behind the camera far ahead, 8 wide and 40 long. */
static vx_actor runway(void)
{
    return (vx_actor){.mesh = {4, 2, SQUARE, .triangles = SQUARE_TRIANGLES},
                      .material = paint(0xffffffff),
                      .placement = {{8, 0, 0, 0, 0, 2, 0, 0, 0, 0, 40, 0, 0, 0, 0, 1}}};
}

static vx_view down_the_runway(void)
{
    return perspective_view(vx_vec(4.2, 3, 38), vx_vec(4, 0, 28), 120, 120);
}

START_TEST(texture_coordinates_are_right_in_perspective)
{
    vx_texture *texture = vx_new(context, sizeof *texture + sizeof(vx_color[16][16]), NULL);
    texture->side = 16;
    for (int i = 0; i < 16 * 16; i++)
        texture->texels[i] = (vx_color){i % 16 < 8 ? 255 : 0, i / 16 < 8 ? 255 : 0, 0, 255};
    vx_actor actor = runway();
    actor.mesh.uvs = (const float[]){0, 0, 1, 0, 1, 1, 0, 1};
    for (int side = 0; side < VX_SIDES; side++)
        actor.material.surfaces[side].picture = texture;
    const vx_world *empty = world_of_blocks(NULL, 0);
    vx_frame frame = with_actors(empty, down_the_runway(), &actor, 1);
    frame.look.lighting = false;
    picture image = draw(&frame);
    FOR_PIXELS(image) {
        vx_vec3 point = point_on(ray_through(&frame.view, x + 0.5, y + 0.5), depth_at(image, x, y));
        if (depth_at(image, x, y) && fabs(point.x - 4) > 0.01 && fabs(point.z - 20) > 0.01)
            assert_color(color_at(image, x, y),
                         (vx_color){point.x < 4 ? 255 : 0, point.z < 20 ? 255 : 0, 0, 255}, 0);
    }
    ck_assert_int_gt(image.report.covered_pixels, 4000);
    free_picture(image);
    vx_drop(texture);
    vx_drop(empty);
}
END_TEST

START_TEST(given_normals_stay_square_to_a_stretched_or_mirrored_surface)
{
    vx_actor actor = runway();
    actor.mesh.normals =
        (const float[]){0.6f, 0.8f, 0, 0.6f, 0.8f, 0, 0.6f, 0.8f, 0, 0.6f, 0.8f, 0};
    if (_i)
        actor.placement.at[0] = -8, actor.placement.at[12] = 8;
    const vx_world *empty = world_of_blocks(NULL, 0);
    vx_frame frame = with_actors(empty, down_the_runway(), &actor, 1);
    vx_vec3 expected = vx_normalize(vx_vec(0.6 / actor.placement.at[0], 0.8 / 2, 0));
    frame.light.sun_direction = vx_vec(1, 0, 0);
    picture image = draw(&frame);
    assert_near(normal_at(image, 60, 100), expected, 1e-4);
    float light = 0.3f + 0.6f * (float)fmax(0, expected.x);
    assert_color(color_at(image, 60, 100), vx_color_from_linear((vx_rgb){light, light, light}), 6);
    free_picture(image);
    vx_drop(empty);
}
END_TEST

START_TEST(an_actor_is_drawn_where_it_has_bobbed_to)
{
    const vx_world *empty = world_of_blocks(NULL, 0);
    vx_actor actor = box_actor(vx_vec(0, 0, 0), vx_vec(4, 1, 4), paint(0xffffffff));
    actor.bob_height = 2;
    actor.bob_period = 40;
    vx_frame frame = with_actors(empty, plan_view(4, 2), &actor, 1);
    for (frame.light.ticks = 0; frame.light.ticks < 40; frame.light.ticks += 10) {
        picture image = draw(&frame);
        double top = 1 + vx_actor_placement(&actor, frame.light.ticks).at[13];
        ck_assert_double_eq_tol(depth_at(image, 3, 3), 100 - top, 1e-3);
        free_picture(image);
    }
    vx_drop(empty);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, boxes_and_voxels_hide_each_other, 0, 2);
    tcase_add_loop_test(all, voxel_models_are_turned_stretched_and_mirrored, 0, 2);
    tcase_add_loop_test(all, a_mesh_covers_each_pixel_once, 0, 2);
    tcase_add_test(all, texture_coordinates_are_right_in_perspective);
    tcase_add_loop_test(all, given_normals_stay_square_to_a_stretched_or_mirrored_surface, 0, 2);
    tcase_add_test(all, an_actor_is_drawn_where_it_has_bobbed_to);
}
