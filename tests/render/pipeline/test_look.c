/* Tests the switches of a look, anti-aliasing, outlines, textures and shapes. */
#include "render/base/shared.h"
#include "tests/support/random_scene.h"
#include "tests/support/ray_caster.h"

static const vx_box CUBE = {{0, 0, 0}, {3, 3, 3}};

static vx_view at_the_cube(void)
{
    return perspective_view(vx_vec(9, 8, 11), vx_vec(2, 2, 2), 90, 90);
}

enum { SWITCHES = 6 };

/* It runs at draft quality, and then at high. */
START_TEST(each_switch_alone_changes_the_colour_and_nothing_else)
{
    static busy_scene scene;
    make_busy_scene(&scene, _i < SWITCHES ? VX_DRAFT : VX_HIGH, false);
    vx_look *look = &scene.frame.look;
    bool *switches[SWITCHES] = {&look->shadows,  &look->ambient_occlusion, &look->antialias,
                                &look->textures, &look->lighting,          &look->outline};
    picture before = draw(&scene.frame);
    *switches[_i % SWITCHES] ^= true;
    picture after = draw(&scene.frame);
    ck_assert_int_gt(count_changed_colors(before, after), 100);
    ck_assert(same_geometry(before, after));
    free_picture(before);
    free_picture(after);
    release_busy_scene(&scene);
}
END_TEST

static double share_of_cube(const vx_view *view, int x, int y)
{
    static dense model;
    for (int i = 0; i < 64; i++)
        DENSE_AT(&model, i % 4, i / 4 % 4, i / 16) = VX_STONE;
    int met = 0;
    for (int row = 0; row < 6; row++)
        for (int column = 0; column < 6; column++) {
            ray line = ray_through(view, x + column / 5.0, y + row / 5.0);
            line.far = 20;
            met += cast_at_voxels(&model, false, line).found;
        }
    return met / 36.0;
}

START_TEST(a_smooth_edge_has_its_coverage_as_alpha_and_its_own_colour)
{
    const vx_world *world = WORLD_OF({CUBE, paint(0xe08020ff)});
    vx_frame frame = plain_frame(world, at_the_cube(), (vx_quality)_i);
    frame.look.antialias = true;
    frame.look.lighting = false;
    picture image = draw(&frame);
    int partial = 0;
    FOR_PIXELS(image) {
        vx_color color = color_at(image, x, y);
        if (fabs(color.a / 255.0 - share_of_cube(&frame.view, x, y)) > 0.35)
            ck_abort_msg("(%d, %d) has the alpha %d", x, y, color.a);
        assert_color(color, color.a ? (vx_color){0xe0, 0x80, 0x20, color.a} : (vx_color){0}, 2);
        partial += color.a > 0 && color.a < 255;
    }
    ck_assert_int_gt(partial, 60);
    free_picture(image);
    vx_drop(world);
}
END_TEST

START_TEST(an_outline_darkens_edges_and_leaves_flat_faces)
{
    const vx_world *world = WORLD_OF({{{2, 0, 2}, {29, 0, 29}}, paint(0xe0e0e0ff)},
                                     {{{8, 1, 8}, {11, 6, 11}}, paint(0xe0e0e0ff)});
    vx_frame frame = plain_frame(world, plan_view(32, 4), VX_DRAFT);
    picture plain = draw(&frame);
    frame.look.outline = true;
    picture image = draw(&frame);
    for (int x = 0; x < image.width; x++) {
        bool edge = x == 2 * 4 || x == 8 * 4 || x == 12 * 4 - 1 || x == 30 * 4 - 1;
        int darkening = brightness(color_at(plain, x, 40)) - brightness(color_at(image, x, 40));
        ck_assert_msg(edge ? darkening > 100 : darkening == 0, "column %d lost %d", x, darkening);
    }
    free_picture(plain);
    free_picture(image);
    vx_drop(world);
}
END_TEST

/* A picture of 16 by 16 whose red counts columns and whose green counts rows. */
static vx_material graded(void)
{
    vx_texture *texture = vx_new(context, sizeof *texture + sizeof(vx_color[16][16]), NULL);
    texture->side = 16;
    for (int i = 0; i < 16 * 16; i++)
        texture->texels[i] = (vx_color){i % 16 * 16, i / 16 * 16, 0, 255};
    vx_material material = paint(0x787800ff);
    for (int side = 0; side < VX_SIDES; side++)
        material.surfaces[side].picture = texture;
    return material;
}

START_TEST(a_picture_is_upright_and_unmirrored_on_the_top_and_each_side)
{
    const vx_vec3 normals[] = {{{0, 1, 0}}, {{1, 0, 0}}, {{-1, 0, 0}}, {{0, 0, 1}}, {{0, 0, -1}}};
    vx_material material = graded();
    const vx_world *world = WORLD_OF({{{-18, -18, -18}, {-15, -15, -15}}, material});
    for (size_t i = 0; i < VX_COUNT(normals); i++) {
        vx_vec3 middle = vx_vec(-16, -16, -16);
        vx_view view =
            orthographic_view(vx_add(middle, vx_scale(normals[i], 9)), middle, 48, 96, 96);
        vx_frame frame = plain_frame(world, view, (vx_quality)_i);
        frame.look.lighting = false;
        picture image = draw(&frame);
        FOR_PIXELS(image)
            if (x % 3 == 1 && y % 3 == 1)
                assert_color(color_at(image, x, y),
                             (vx_color){x / 3 % 16 * 16, y / 3 % 16 * 16, 0, 255}, 1);
        free_picture(image);
    }
    vx_drop(material.surfaces[0].picture);
    vx_drop(world);
}
END_TEST

START_TEST(a_distant_texture_is_its_mean)
{
    vx_material material = graded();
    const vx_world *world = WORLD_OF({{{-500, -1, -500}, {500, -1, 500}}, material});
    vx_view view = perspective_view(vx_vec(0.3, 150, 90.7), vx_vec(0, 0, 0), 64, 64);
    vx_frame frame = plain_frame(world, view, VX_STANDARD);
    frame.look.lighting = false;
    picture image = draw(&frame);
    assert_color(color_at(image, 0, 0), material.surfaces[0].color, 24);
    FOR_PIXELS(image)
        assert_color(color_at(image, x, y), color_at(image, 0, 0), 2);
    free_picture(image);
    vx_drop(material.surfaces[0].picture);
    vx_drop(world);
}
END_TEST

START_TEST(without_textures_a_face_is_its_side_s_colour)
{
    const vx_material *grass = vx_builtin_material(VX_GRASS);
    const vx_world *world = WORLD_OF({CUBE, *grass});
    vx_frame frame = plain_frame(world, at_the_cube(), VX_STANDARD);
    frame.look.lighting = frame.look.textures = false;
    picture image = draw(&frame);
    FOR_PIXELS(image)
        if (depth_at(image, x, y)) {
            vx_side side = hit_at(image, x, y)[3] == VX_FACE_UP ? VX_SIDE_TOP : VX_SIDE_SIDE;
            assert_color(color_at(image, x, y), grass->surfaces[side].color, 0);
        }
    ck_assert_int_gt(image.report.covered_pixels, 500);
    free_picture(image);
    vx_drop(world);
}
END_TEST

START_TEST(ticks_move_water_and_lava_with_a_period_of_100)
{
    const vx_material_id materials[] = {VX_WATER, VX_LAVA, VX_BRICK};
    const vx_world *world = WORLD_OF({CUBE, *vx_builtin_material(materials[_i])});
    vx_frame frame = plain_frame(world, at_the_cube(), VX_STANDARD);
    frame.light.ticks = 7;
    picture first = draw(&frame);
    const int64_t ticks[] = {32, 57, 107, -93, 4000000000007};
    for (size_t i = 0; i < VX_COUNT(ticks); i++) {
        frame.light.ticks = ticks[i];
        picture image = draw(&frame);
        bool moved = materials[_i] != VX_BRICK && (ticks[i] - 7) % 100;
        ck_assert_int_eq(count_changed_colors(first, image) > 0, moved);
        ck_assert_int_eq(image.report.chunks_rebuilt, 0);
        free_picture(image);
    }
    free_picture(first);
    vx_drop(world);
}
END_TEST

START_TEST(a_slab_is_half_as_high_but_a_cube_in_a_draft)
{
    vx_material slab = paint(0xffffffff), hidden = slab;
    slab.shape.kind = VX_SHAPE_SLAB;
    hidden.hidden = true;
    const vx_world *world =
        WORLD_OF({{{0, 0, 0}, {1, 0, 1}}, slab}, {{{0, 1, 0}, {1, 5, 1}}, hidden});
    vx_frame frame = plain_frame(world, plan_view(2, 4), (vx_quality)_i);
    picture image = draw(&frame);
    FOR_PIXELS(image) {
        ck_assert_double_eq_tol(depth_at(image, x, y), _i == VX_DRAFT ? 99 : 99.5, 1e-3);
        const int32_t *hit = hit_at(image, x, y);
        ck_assert(hit[0] == x / 4 && hit[1] == 0 && hit[2] == y / 4 && hit[3] == VX_FACE_UP);
    }
    free_picture(image);
    vx_drop(world);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, each_switch_alone_changes_the_colour_and_nothing_else, 0,
                        2 * SWITCHES);
    tcase_add_loop_test(all, a_smooth_edge_has_its_coverage_as_alpha_and_its_own_colour, VX_DRAFT,
                        VX_HIGH + 1);
    tcase_add_test(all, an_outline_darkens_edges_and_leaves_flat_faces);
    tcase_add_loop_test(all, a_picture_is_upright_and_unmirrored_on_the_top_and_each_side, VX_DRAFT,
                        VX_HIGH + 1);
    tcase_add_test(all, a_distant_texture_is_its_mean);
    tcase_add_test(all, without_textures_a_face_is_its_side_s_colour);
    tcase_add_loop_test(all, ticks_move_water_and_lava_with_a_period_of_100, 0, 3);
    tcase_add_loop_test(all, a_slab_is_half_as_high_but_a_cube_in_a_draft, VX_DRAFT, VX_HIGH + 1);
}
