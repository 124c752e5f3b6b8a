/* Compares what each pixel shows with the ray caster. Even rounds are at draft quality, and odd
 * ones at standard. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/random_scene.h"
#include "tests/support/ray_caster.h"

enum { ROUNDS = 24, VIEWS = 4 };

static dense model;

typedef struct placed_model {
    int32_t middle[3];
    vx_quality quality;
} placed_model;

static contact cast(const void *scene, ray line)
{
    const placed_model *placed = scene;
    contact met = cast_at_voxels(&model, placed->quality != VX_DRAFT, line);
    for (int axis = 0; met.found && axis < 3; axis++)
        met.hit[axis] += placed->middle[axis];
    return met;
}

/* The view is given from the model's middle. Returns how many pixels show a surface. */
static int check_view(const vx_world *world, placed_model placed, vx_view view)
{
    vx_frame frame = plain_frame(world, view, placed.quality);
    for (int axis = 0; axis < 3; axis++) {
        frame.view.position.at[axis] += placed.middle[axis];
        view.position.at[axis] = frame.view.position.at[axis] - placed.middle[axis];
    }
    picture image = draw(&frame);
    int covered = assert_as_cast(image, &view, cast, &placed);
    ck_assert_int_eq(image.report.covered_pixels, covered);
    FOR_PIXELS(image) {
        const int32_t *hit = hit_at(image, x, y);
        if ((color_at(image, x, y).a != 0) != (hit[4] != VX_AIR))
            ck_abort_msg("colour and hit disagree on whether (%d, %d) is covered", x, y);
        if (hit[4] != VX_AIR && vx_world_voxel(world, hit) != hit[4])
            ck_abort_msg("the voxel that (%d, %d) names is of another material", x, y);
    }
    free_picture(image);
    return covered;
}

static void check_random_worlds(vx_view (*next_view)(void), bool far_away)
{
    int covered = 0;
    for (int round = 0; round < ROUNDS / VIEWS; round++) {
        placed_model placed = {.quality = round % 2 ? VX_STANDARD : VX_DRAFT};
        for (int axis = 0; axis < 3; axis++)
            placed.middle[axis] = random_int(-20, 20);
        for (int axis = 0; far_away && axis < 3; axis++)
            placed.middle[axis] += random_int(0, 1) ? 2000000000 : -2000000000;
        random_voxels(&model);
        const vx_world *world = world_of_dense_at(&model, placed.middle);
        for (int i = 0; i < VIEWS; i++)
            covered += check_view(world, placed, next_view());
        vx_drop(world);
    }
    ck_assert_int_gt(covered, ROUNDS * 500);
}

static vx_view from_outside(void)
{
    return random_view(130, false);
}

static vx_view from_inside(void)
{
    return random_view(30, false);
}

static vx_view parallel(void)
{
    return random_view(70, true);
}

static vx_view clipped(void)
{
    vx_view view = random_view(45, random_int(0, 1));
    view.near = random_real(0.5, 15);
    view.far = view.near + random_real(5, 50);
    return view;
}

/* The camera is very close to three planes of the grid, so that faces cross the near plane. */
static vx_view against_a_wall(void)
{
    vx_view view = random_view(30, false);
    for (int axis = 0; axis < 3; axis++)
        view.position.at[axis] = round(view.position.at[axis]) + random_real(-0.1, 0.1);
    view.near = random_int(0, 1) ? 0.08 : 0.001;
    view.scale_x = view.scale_y = random_real(8, 60);
    return view;
}

/* The camera looks along an axis or a diagonal from a grid point, so that many pixels lie exactly
 * on an edge. */
static vx_view aligned_with_the_grid(void)
{
    vx_vec3 direction = vx_vec(0, 0, 0), position;
    for (int turn = random_int(1, 2); turn > 0; turn--)
        direction.at[random_int(0, 2)] = -1;
    for (int axis = 0; axis < 3; axis++)
        position.at[axis] = random_int(-20, 20) / 2.0 - 45 * direction.at[axis];
    vx_vec3 target = vx_add(position, direction);
    return random_int(0, 1) ? orthographic_view(position, target, 2, 97, 81)
                            : perspective_view(position, target, 97, 65);
}

static vx_view through_a_telescope(void)
{
    vx_view view = random_view(50, random_int(0, 1));
    double distance = random_real(500, 5000);
    view.position = vx_sub(view.position, vx_scale(view.forward, distance));
    if (!view.orthographic)
        view.scale_x = view.scale_y = 2 * distance;
    return view;
}

/* At this distance chunks begin to count as distant, so their approximate bounds have the least to
 * spare. */
static vx_view at_middle_distance(void)
{
    vx_view view = random_view(50, false);
    double distance = random_real(100, 400);
    view.position = vx_sub(view.position, vx_scale(view.forward, distance));
    view.scale_x = view.scale_y = random_real(0.5, 4) * distance;
    return view;
}

static vx_view (*const view_makers[])(void) = {
    from_outside,          from_inside,         parallel,          clipped, against_a_wall,
    aligned_with_the_grid, through_a_telescope, at_middle_distance};

START_TEST(pixels_show_what_their_rays_meet)
{
    check_random_worlds(view_makers[_i], false);
}
END_TEST

START_TEST(so_they_do_two_billion_voxels_away)
{
    check_random_worlds(view_makers[_i], true);
}
END_TEST

START_TEST(the_first_and_last_coordinates_are_drawn)
{
    random_voxels(&model);
    placed_model placed = {
        {INT32_MAX - DENSE_REACH + 1, INT32_MIN + DENSE_REACH, INT32_MAX - DENSE_REACH + 1},
        VX_STANDARD};
    const vx_world *world = world_of_dense_at(&model, placed.middle);
    vx_view view = perspective_view(vx_vec(90.3, -80.1, 70.7), vx_vec(0, 0, 0), 120, 100);
    ck_assert_int_gt(check_view(world, placed, view), 1000);
    vx_drop(world);
}
END_TEST

/* A double holds the camera's position exactly in both places. The edges of shadows may differ by a
 * pixel, so test_shadows.c checks those. */
START_TEST(a_far_world_has_the_colours_of_a_near_one)
{
    random_voxels(&model);
    picture images[2];
    for (int far = 0; far < 2; far++) {
        int32_t shift = far * 2000000000 / 4096 * 4096;
        const vx_world *world = world_of_dense_at(&model, (int32_t[]){shift, -shift, shift});
        vx_view view = perspective_view(vx_vec(60.25, 70.5, 55.125), vx_vec(0, 0, 0), 160, 120);
        view.position = vx_add(view.position, vx_vec(shift, -shift, shift));
        vx_frame frame = plain_frame(world, view, (vx_quality)_i);
        frame.light.sun_direction = vx_normalize(vx_vec(0.5, 0.8, -0.3));
        frame.look.shadows = false;
        images[far] = draw(&frame);
        vx_drop(world);
    }
    int unlike = 0;
    FOR_PIXELS(images[0])
        unlike += color_distance(color_at(images[0], x, y), color_at(images[1], x, y)) > 8;
    ck_assert_int_gt(images[0].report.covered_pixels, 4000);
    ck_assert_int_le(unlike, 160 * 120 / 100);
    free_picture(images[0]);
    free_picture(images[1]);
}
END_TEST

/* Its walls are a patchwork, so the meshes are full of T-junctions. */
static void build_closed_room(void)
{
    FOR_DENSE() {
        bool wall =
            abs(x) > 30 || abs(y) > 20 || abs(z) > 35 || (y == -20 && random_int(0, 3) == 0);
        vx_material_id material = random_int(0, 9) ? VX_STONE : VX_BRICK;
        DENSE_AT(&model, x, y, z) = wall ? material : VX_AIR;
    }
}

START_TEST(no_sky_shows_through_a_closed_room)
{
    build_closed_room();
    const vx_world *world = world_of_dense(&model);
    for (int round = 0; round < ROUNDS; round++) {
        vx_vec3 position = random_vector(-15, 15), target = random_vector(-15, 15);
        for (int axis = 0; round % 2 && axis < 3; axis++) {
            position.at[axis] = floor(position.at[axis]);
            target.at[axis] = position.at[axis] + (axis == round % 3 ? 1 : random_int(-1, 1));
        }
        vx_frame frame = plain_frame(world, perspective_view(position, target, 321, 257), VX_DRAFT);
        frame.view.scale_x = frame.view.scale_y = 128;
        picture image = draw(&frame);
        ck_assert_int_eq(image.report.covered_pixels, 321 * 257);
        free_picture(image);
    }
    vx_drop(world);
}
END_TEST

START_TEST(a_chequered_chunk_keeps_every_face)
{
    memset(&model, 0, sizeof model);
    FOR_DENSE()
        if (abs(x) < 20 && abs(y) < 20 && abs(z) < 20)
            DENSE_AT(&model, x, y, z) = (x + y + z) % 2 ? VX_STONE : (x < 0 ? VX_AIR : VX_GLASS);
    const vx_world *world = world_of_dense(&model);
    int covered = 0;
    for (int round = 0; round < 8; round++) {
        placed_model placed = {.quality = round % 2 ? VX_STANDARD : VX_DRAFT};
        covered += check_view(world, placed, random_view(round < 4 ? 12 : 50, false));
    }
    ck_assert_int_gt(covered, 10000);
    vx_drop(world);
}
END_TEST

START_TEST(a_huge_box_is_drawn_to_the_horizon)
{
    const vx_world *world =
        edited_world(NULL, (vx_edit){VX_EDIT_BOX, VX_STONE, .from = {-4096, -4096, -4096},
                                     .to = {4095, -1, 4095}});
    vx_view view = perspective_view(vx_vec(3.3, 40, 7.1), vx_vec(50, 30, -70), 96, 64);
    vx_frame frame = plain_frame(world, view, VX_STANDARD);
    picture image = draw(&frame);
    FOR_PIXELS(image) {
        ray line = ray_through(&view, x + 0.5, y + 0.5);
        double depth = -line.origin.y / line.direction.y;
        bool met = depth > 0 && vx_largest_part(point_on(line, depth)) < 4096;
        if (fabs(depth_at(image, x, y) - (met ? depth : 0)) > 2e-4 * fabs(depth))
            ck_abort_msg("(%d, %d) is at %g, not %g", x, y, depth_at(image, x, y), depth);
    }
    free_picture(image);
    vx_drop(world);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, pixels_show_what_their_rays_meet, 0, VX_COUNT(view_makers));
    tcase_add_loop_test(all, so_they_do_two_billion_voxels_away, 0, VX_COUNT(view_makers));
    tcase_add_test(all, the_first_and_last_coordinates_are_drawn);
    tcase_add_loop_test(all, a_far_world_has_the_colours_of_a_near_one, VX_DRAFT, VX_HIGH + 1);
    tcase_add_test(all, no_sky_shows_through_a_closed_room);
    tcase_add_test(all, a_chequered_chunk_keeps_every_face);
    tcase_add_test(all, a_huge_box_is_drawn_to_the_horizon);
}
