/* Compares where the sun reaches with the ray caster. */
#include <string.h>

#include "tests/support/random_scene.h"
#include "tests/support/ray_caster.h"

enum { LEVELS = 3 };

/* Farther than this many pixels from a shadow's true edge, a pixel must be wholly lit or wholly
 * dark. */
#define BLUR 6.0

static dense model;

/* A frame as it is, and as it would be if the sun reached every pixel and if it reached none. */
typedef struct shadow_pictures {
    picture shadowed, lit, dark;
} shadow_pictures;

static shadow_pictures draw_three_ways(vx_frame frame)
{
    shadow_pictures taken;
    frame.look.ambient_occlusion = frame.look.textures = false;
    frame.look.shadows = true;
    taken.shadowed = draw(&frame);
    frame.look.shadows = false;
    taken.lit = draw(&frame);
    frame.light.sun = (vx_rgb){0};
    taken.dark = draw(&frame);
    return taken;
}

static void free_exposures(shadow_pictures taken)
{
    free_picture(taken.shadowed);
    free_picture(taken.lit);
    free_picture(taken.dark);
}

static void assert_sunlit(shadow_pictures taken, int x, int y, bool sunlit)
{
    vx_color expected = color_at(sunlit ? taken.lit : taken.dark, x, y);
    if (color_distance(color_at(taken.shadowed, x, y), expected) > LEVELS)
        ck_abort_msg("(%d, %d) should be %s", x, y, sunlit ? "lit" : "in shadow");
}

static vx_vec3 random_sun(double lowest)
{
    double yaw = random_real(0, 2 * M_PI), height = random_real(lowest, 1);
    double flat = sqrt(1 - height * height);
    return vx_vec(flat * sin(yaw), height, flat * cos(yaw));
}

static void build_boxes_over_a_floor(void)
{
    memset(&model, 0, sizeof model);
    FOR_DENSE()
        if (y == -9)
            DENSE_AT(&model, x, y, z) = VX_SNOW;
    for (int box = 0; box < 25; box++) {
        vx_vec3 middle = random_vector(-12, 12), reach = random_vector(0.6, 3);
        FOR_DENSE()
            if (fabs(x - middle.x) < reach.x && fabs(y - middle.y) < reach.y &&
                fabs(z - middle.z) < reach.z)
                DENSE_AT(&model, x, y, z) = VX_SNOW;
    }
}

static contact cast(const vx_actor *actor, ray line)
{
    return nearer_contact(cast_at_voxels(&model, false, line), cast_at_triangles(actor, line));
}

/* Returns the share of the points on and just above a surface, within `reach`, that see the sun. */
static double sunlit_share(const vx_actor *actor, vx_vec3 point, vx_vec3 normal, vx_vec3 sun,
                           double reach)
{
    vx_vec3 across = vx_normalize(vx_cross(sun, vx_vec(0.6, 0, 0.8))), down = vx_cross(across, sun);
    int sunlit = 0;
    for (int i = 0; i < 50; i++) {
        vx_vec3 aside = vx_add(vx_scale(across, (i % 5 - 2) * reach / 2),
                               vx_scale(down, (floor(i % 25 / 5.0) - 2) * reach / 2));
        double lift = (i < 25 ? 1e-4 : reach / 2) - vx_dot(aside, normal);
        vx_vec3 start = vx_add(vx_add(point, aside), vx_scale(sun, lift / vx_dot(sun, normal)));
        sunlit += !cast(actor, (ray){start, vx_scale(sun, -1), -200, 0}).found;
    }
    return sunlit / 50.0;
}

/* Odd rounds are orthographic, and the last ones two billion voxels from the origin. */
START_TEST(shadows_fall_where_rays_to_the_sun_are_stopped)
{
    const int32_t shift = _i >= 4 ? 2000000000 : 0;
    build_boxes_over_a_floor();
    const vx_world *world = world_of_dense_at(&model, (int32_t[]){shift, -shift, shift});
    vx_actor actor = box_actor(vx_vec(0, 0, 0), vx_vec(1, 1, 1), paint(0xe0e0e0ff));
    actor.placement = random_placement(8, 9);
    vx_vec3 eye = vx_scale(random_sun(0.5), 45), sun = random_sun(0.4);
    vx_view view = _i % 2 ? orthographic_view(eye, vx_vec(0, -5, 0), 12, 500, 400)
                          : perspective_view(eye, vx_vec(0, -5, 0), 500, 400);

    vx_actor shifted = actor;
    vx_frame frame = plain_frame(world, view, VX_STANDARD);
    for (int axis = 0; axis < 3; axis++) {
        frame.view.position.at[axis] += axis == 1 ? -shift : shift;
        shifted.placement.at[12 + axis] += axis == 1 ? -shift : shift;
    }
    frame.actors = &shifted;
    frame.actor_count = 1;
    frame.light.sun_direction = sun;
    shadow_pictures taken = draw_three_ways(frame);

    int judged[2] = {0};
    for (int round = 0; round < 4000; round++) {
        int x = random_int(0, 499), y = random_int(0, 399);
        ray line = ray_through(&view, x + 0.5, y + 0.5);
        contact met = cast(&actor, line);
        if (!met.found || vx_dot(met.normal, sun) < 0.2 ||
            fabs(depth_at(taken.lit, x, y) - met.depth) > 0.01 ||
            hit_at(taken.lit, x, y)[3] != met.hit[3])
            continue;
        double pixel = (view.orthographic ? 1 : met.depth) / view.scale_x;
        double share =
            sunlit_share(&actor, point_on(line, met.depth), met.normal, sun, BLUR * pixel);
        if (share == 0 || share == 1) {
            assert_sunlit(taken, x, y, share == 1);
            judged[share == 1]++;
        }
    }
    ck_assert_int_gt(judged[0], 5);
    ck_assert_int_gt(judged[1], 200);
    free_exposures(taken);
    vx_drop(world);
}
END_TEST

START_TEST(a_lone_solid_has_no_acne)
{
    const vx_world *world = WORLD_OF({{{-200, -20, -200}, {200, -1, 200}}, paint(0xe0e0e0ff)});
    for (int round = 0; round < 12; round++) {
        vx_vec3 eye = vx_scale(random_sun(0.05), round % 3 ? 20 : 600);
        vx_view view = round % 4 ? perspective_view(eye, vx_vec(0, 0, 0), 130, 90)
                                 : orthographic_view(eye, vx_vec(0, 0, 0), 0.7, 130, 90);
        vx_frame frame = plain_frame(world, view, (vx_quality)_i);
        frame.light.sun_direction = random_sun(round % 2 ? 0.1 : 0.9);
        shadow_pictures taken = draw_three_ways(frame);
        FOR_PIXELS(taken.lit)
            assert_sunlit(taken, x, y, true);
        free_exposures(taken);
    }
    vx_drop(world);
}
END_TEST

/* The view shows the ground up to (12, 12). It is slanted, because a view straight down would get
 * relief shading too. */
static vx_view from_above(int pixels_a_voxel)
{
    return orthographic_view(vx_vec(6, 100, 16), vx_vec(6, 0, 6), pixels_a_voxel,
                             12 * pixels_a_voxel, 12 * pixels_a_voxel);
}

/* A wall along x = 4, 4 high, seen from above with 16 pixels a voxel. The sun is 45 degrees up in
 * the west, so its shadow covers x from 5 to 9. */
static shadow_pictures draw_wall(vx_material wall, vx_quality quality)
{
    const vx_world *world =
        WORLD_OF({{{0, -1, 0}, {11, -1, 11}}, paint(0xe0e0e0ff)}, {{{4, 0, 0}, {4, 3, 11}}, wall});
    vx_frame frame = plain_frame(world, from_above(16), quality);
    frame.light.sun_direction = vx_normalize(vx_vec(-1, 1, 0));
    shadow_pictures taken = draw_three_ways(frame);
    vx_drop(world);
    return taken;
}

START_TEST(a_shadow_starts_at_the_foot_and_is_as_long_as_the_sun_makes_it)
{
    shadow_pictures taken = draw_wall(paint(0xe0e0e0ff), (vx_quality)_i);
    for (int x = 0; x < 12 * 16; x++)
        if (x < 9 * 16 - 7 || x > 9 * 16 + 6)
            assert_sunlit(taken, x, 100, x < 5 * 16 || x > 9 * 16);
    free_exposures(taken);
}
END_TEST

static int width_of_penumbra(vx_quality quality)
{
    const vx_world *world = WORLD_OF({{{0, -1, 0}, {11, -1, 11}}, paint(0xe0e0e0ff)},
                                     {{{-60, 40, -40}, {-35, 40, 50}}, paint(0xe0e0e0ff)});
    vx_frame frame = plain_frame(world, from_above(8), quality);
    frame.light.sun_direction = vx_normalize(vx_vec(-1, 1, 0));
    shadow_pictures taken = draw_three_ways(frame);
    int width = 0;
    for (int x = 0; x < taken.lit.width; x++) {
        vx_color color = color_at(taken.shadowed, x, 50);
        width += color_distance(color, color_at(taken.lit, x, 50)) > LEVELS &&
                 color_distance(color, color_at(taken.dark, x, 50)) > LEVELS;
    }
    assert_sunlit(taken, 0, 50, false);
    assert_sunlit(taken, taken.lit.width - 1, 50, true);
    free_exposures(taken);
    vx_drop(world);
    return width;
}

START_TEST(a_caster_out_of_view_has_a_soft_shadow_at_high_quality)
{
    ck_assert_int_le(width_of_penumbra(VX_STANDARD), BLUR);
    ck_assert_int_gt(width_of_penumbra(VX_HIGH), 1.5 * BLUR);
}
END_TEST

/* The wall shades the surface as far as x = 3. Through glass, it would shade the bed up to 7. */
START_TEST(a_bed_under_water_has_the_shadow_of_the_surface)
{
    const bool is_water = _i;
    const vx_world *world =
        WORLD_OF({{{0, -1, 0}, {11, -1, 11}}, paint(0xe0e0e0ff)},
                 {{{1, 0, 0}, {11, 3, 11}}, *vx_builtin_material(is_water ? VX_WATER : VX_GLASS)},
                 {{{0, 0, -9}, {0, 5, 20}}, paint(0xe0e0e0ff)});
    vx_frame frame = plain_frame(world, from_above(16), VX_STANDARD);
    frame.light.sun_direction = vx_normalize(vx_vec(-1, 1, 0));
    shadow_pictures taken = draw_three_ways(frame);
    assert_sunlit(taken, 2 * 16, 100, false);
    ck_assert_int_eq(
        same_color(color_at(taken.shadowed, 5 * 16, 100), color_at(taken.lit, 5 * 16, 100)),
        is_water);
    free_exposures(taken);
    vx_drop(world);
}
END_TEST

START_TEST(glass_and_hidden_voxels_let_the_sun_through)
{
    vx_material hidden = paint(0xe0e0e0ff);
    hidden.hidden = true;
    shadow_pictures taken = draw_wall(_i ? hidden : *vx_builtin_material(VX_GLASS), VX_STANDARD);
    assert_sunlit(taken, 7 * 16, 100, true);
    free_exposures(taken);
}
END_TEST

START_TEST(a_voxel_model_casts_a_shadow_that_follows_it)
{
    const vx_world *world = WORLD_OF({{{0, -1, 0}, {11, -1, 11}}, paint(0xe0e0e0ff)});
    vx_actor actor = {.world = WORLD_OF({{{0, 0, 0}, {1, 0, 1}}, paint(0xe0e0e0ff)}),
                      .placement = vx_mat4_identity()};
    vx_frame frame = plain_frame(world, from_above(8), VX_STANDARD);
    frame.light.sun_direction = vx_normalize(vx_vec(-1, 1, 0));
    frame.actors = &actor;
    frame.actor_count = 1;
    actor.placement.at[13] = 4;
    for (int z = 1; z < 10; z += 6) {
        actor.placement.at[14] = z;
        shadow_pictures taken = draw_three_ways(frame);
        assert_sunlit(taken, 44, 2 * 8, z != 1);
        assert_sunlit(taken, 44, 8 * 8, z != 7);
        free_exposures(taken);
    }
    vx_drop(actor.world);
    vx_drop(world);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, shadows_fall_where_rays_to_the_sun_are_stopped, 0, 6);
    tcase_add_loop_test(all, a_lone_solid_has_no_acne, VX_DRAFT, VX_HIGH + 1);
    tcase_add_loop_test(all, a_shadow_starts_at_the_foot_and_is_as_long_as_the_sun_makes_it,
                        VX_DRAFT, VX_HIGH + 1);
    tcase_add_test(all, a_caster_out_of_view_has_a_soft_shadow_at_high_quality);
    tcase_add_loop_test(all, glass_and_hidden_voxels_let_the_sun_through, 0, 2);
    tcase_add_loop_test(all, a_bed_under_water_has_the_shadow_of_the_surface, 0, 2);
    tcase_add_test(all, a_voxel_model_casts_a_shadow_that_follows_it);
}
