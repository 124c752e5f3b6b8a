/* Tests the sun, ambient light, occlusion, emission, fog and the sky. */
#include "render/scene/environment.h"
#include "tests/support/random_scene.h"

/* Shading approximates the sRGB curve, in fixed point. */
enum { LEVELS = 6 };

static const vx_box FLOOR = {{0, -1, 0}, {15, -1, 15}}, CUBE = {{0, 0, 0}, {0, 0, 0}};

static vx_vec3 normal_of(int face)
{
    vx_vec3 normal = vx_vec(0, 0, 0);
    normal.at[face / 2] = face % 2 ? -1 : 1;
    return normal;
}

/* Returns the colour in the middle of a face of CUBE. */
static vx_color color_of_face(vx_frame frame, int face)
{
    vx_vec3 middle = vx_vec(0.5, 0.5, 0.5);
    frame.view = perspective_view(vx_add(middle, vx_scale(normal_of(face), 2)), middle, 21, 21);
    picture image = draw(&frame);
    vx_color color = color_at(image, 10, 10);
    free_picture(image);
    return color;
}

static vx_rgb random_rgb(double low, double high)
{
    vx_vec3 parts = random_vector(low, high);
    return (vx_rgb){(float)parts.x, (float)parts.y, (float)parts.z};
}

START_TEST(a_face_gets_its_ambient_light_and_the_cosine_of_the_sun)
{
    for (int round = 0; round < 10; round++) {
        vx_material material = paint((uint32_t)random_bits() | 0x404040ff);
        const vx_world *world = WORLD_OF({CUBE, material});
        vx_frame frame = plain_frame(world, plan_view(1, 1), (vx_quality)_i);
        frame.light.sun_direction = vx_normalize(random_vector(-1, 1));
        frame.light.sun = random_rgb(0, 0.55);
        for (int face = 0; face < VX_FACES; face++) {
            vx_rgb ambient = frame.light.ambient[face] = random_rgb(0.15, 0.4);
            vx_rgb sun = frame.light.sun, own = vx_color_to_linear(material.surfaces[0].color);
            float cosine = (float)fmax(0, vx_dot(normal_of(face), frame.light.sun_direction));
            vx_rgb lit = {own.r * (ambient.r + sun.r * cosine),
                          own.g * (ambient.g + sun.g * cosine),
                          own.b * (ambient.b + sun.b * cosine)};
            assert_color(color_of_face(frame, face), vx_color_from_linear(lit), LEVELS);
        }
        vx_drop(world);
    }
}
END_TEST

START_TEST(too_much_light_ends_at_white)
{
    const vx_world *world = WORLD_OF({CUBE, paint(0xe0d0c0ff)});
    vx_frame frame = plain_frame(world, plan_view(1, 1), (vx_quality)_i);
    for (int power = 2; power < 30; power += 3) {
        float sun = ldexpf(1, power);
        frame.light.sun = (vx_rgb){sun, sun, sun};
        assert_color(color_of_face(frame, VX_FACE_UP), (vx_color)VX_HEX(0xffffff), LEVELS);
    }
    vx_drop(world);
}
END_TEST

START_TEST(by_default_three_sides_of_a_cube_always_differ)
{
    const vx_world *world = WORLD_OF({CUBE, paint(0xb0b0b0ff)});
    vx_frame frame = plain_frame(world, plan_view(1, 1), (vx_quality)_i);
    frame.light = vx_environment_light(&(vx_environment){0});
    for (int a = 0; a < VX_FACES; a++)
        for (int b = a / 2 * 2 + 2; b < VX_FACES; b++)
            ck_assert_msg(color_distance(color_of_face(frame, a), color_of_face(frame, b)) >= 4,
                          "faces %d and %d look alike", a, b);
    vx_drop(world);
}
END_TEST

START_TEST(without_lighting_a_plain_colour_is_exact)
{
    block blocks[256];
    for (int i = 0; i < 256; i++)
        blocks[i] = (block){{{i % 16, 0, i / 16}, {i % 16, random_int(0, 3), i / 16}},
                            paint((uint32_t)i << 24 | (255 - i) << 16 | (i * 7 % 256) << 8 | 255)};
    const vx_world *world = world_of_blocks(blocks, 256);
    vx_frame frame = plain_frame(world, plan_view(16, 4), (vx_quality)_i);
    frame.light.sun_direction = vx_normalize(vx_vec(1, 1, 1));
    frame.look.lighting = false;
    picture image = draw(&frame);
    FOR_PIXELS(image)
        assert_color(color_at(image, x, y), blocks[y / 4 * 16 + x / 4].material.surfaces[0].color,
                     0);
    free_picture(image);
    vx_drop(world);
}
END_TEST

START_TEST(an_emissive_material_shines_in_the_dark)
{
    vx_material material = paint(0xf0c060ff);
    vx_color seen[3];
    for (int halves = 0; halves < 3; halves++) {
        material.emissive = (float)halves / 2;
        const vx_world *world = WORLD_OF({CUBE, material});
        vx_frame frame = plain_frame(world, plan_view(1, 1), (vx_quality)_i);
        frame.light = (vx_light){.sun_direction = vx_vec(0, 1, 0)};
        seen[halves] = color_of_face(frame, VX_FACE_SOUTH);
        vx_drop(world);
    }
    assert_color(seen[0], (vx_color)VX_HEX(0), LEVELS);
    assert_color(seen[2], material.surfaces[0].color, LEVELS);
    ck_assert_int_gt(seen[1].r, 100);
    ck_assert_int_lt(seen[1].r, 220);
}
END_TEST

/* Two walls meet at (_i, _i), which in one round is the corner of four chunks. */
START_TEST(occlusion_darkens_toward_a_wall_and_most_in_a_corner)
{
    const int at = _i, side = 8, last = side * at + side;
    vx_material white = paint(0xe0e0e0ff);
    const vx_world *world =
        WORLD_OF({{{0, -1, 0}, {31, -1, 31}}, white}, {{{at, 0, at}, {at, 2, 31}}, white},
                 {{{at, 0, at}, {31, 2, at}}, white});
    vx_frame frame = plain_frame(world, plan_view(32, side), VX_DRAFT);
    picture flat = draw(&frame);
    frame.look.ambient_occlusion = true;
    picture image = draw(&frame);

    const int open = 26 * side;
    assert_color(color_at(image, open, open), color_at(flat, open, open), 1);
    assert_color(color_at(image, last - 1, open), color_at(flat, last - 1, open), 1);
    int by_the_wall = brightness(color_at(image, last, open));
    ck_assert_int_lt(by_the_wall, brightness(color_at(flat, last, open)) - 30);
    ck_assert_int_lt(brightness(color_at(image, last, last)), by_the_wall - 10);
    for (int step = last; step < open; step++) {
        ck_assert_int_le(brightness(color_at(image, step, open)),
                         brightness(color_at(image, step + 1, open)) + 3);
        assert_color(color_at(image, step, open), color_at(image, open, step), 2);
    }
    for (int along = last + 5 * side; along < open; along++)
        assert_color(color_at(image, last, along), color_at(image, last, open), 1);
    free_picture(flat);
    free_picture(image);
    vx_drop(world);
}
END_TEST

START_TEST(occlusion_never_brightens)
{
    static dense model;
    random_voxels(&model);
    const vx_world *world = world_of_dense(&model);
    vx_view view = perspective_view(vx_vec(50, 60, 70), vx_vec(0, 0, 0), 200, 200);
    vx_frame frame = plain_frame(world, view, VX_DRAFT);
    picture flat = draw(&frame);
    frame.look.ambient_occlusion = true;
    picture image = draw(&frame);
    FOR_PIXELS(image)
        if (brightness(color_at(image, x, y)) > brightness(color_at(flat, x, y)) + 3)
            ck_abort_msg("(%d, %d) is brighter", x, y);
    ck_assert_int_gt(count_changed_colors(flat, image), 200);
    free_picture(flat);
    free_picture(image);
    vx_drop(world);
}
END_TEST

START_TEST(on_a_map_a_slope_toward_the_sun_is_brighter)
{
    block steps[8];
    for (int i = 0; i < 8; i++)
        steps[i] = (block){{{i, i, 0}, {15 - i, i, 15}}, paint(0xa0a0a0ff)};
    const vx_world *world = world_of_blocks(steps, 8);
    vx_frame frame = plain_frame(world, plan_view(16, 1), VX_DRAFT);
    frame.light.sun_direction = vx_normalize(vx_vec(-1, 1, 0));
    picture image = draw(&frame);
    ck_assert_int_gt(brightness(color_at(image, 4, 8)), brightness(color_at(image, 12, 8)) + 30);
    frame.window = (vx_window){4, 3, 9, 6};
    picture part = draw(&frame);
    assert_part_of(part, image, 4, 3);
    free_picture(part);
    free_picture(image);
    vx_drop(world);
}
END_TEST

START_TEST(fog_grows_from_its_start_to_its_end)
{
    const vx_world *world = WORLD_OF({{{-4, -1, -200}, {4, -1, 0}}, paint(0x204020ff)});
    vx_view view = perspective_view(vx_vec(0.5, 6, 0), vx_vec(0.5, 0, -20), 101, 301);
    vx_frame frame = plain_frame(world, view, (vx_quality)_i);
    picture clear = draw(&frame);
    const vx_color fog = VX_HEX(0xe0d0f0);
    frame.light.fog_color = vx_color_to_linear(fog);
    frame.light.fog_start = 15;
    frame.light.fog_end = 60;
    picture image = draw(&frame);

    vx_color before = color_toward(image, &view, vx_vec(0.5, 0, -12));
    assert_color(before, color_toward(clear, &view, vx_vec(0.5, 0, -12)), 1);
    for (int z = -22; z > -55; z -= 8) {
        vx_color further = color_toward(image, &view, vx_vec(0.5, 0, z));
        ck_assert_int_gt(brightness(further), brightness(before));
        before = further;
    }
    assert_color(color_toward(image, &view, vx_vec(0.5, 0, -80)), fog, 2);
    ck_assert(same_geometry(clear, image));
    free_picture(clear);
    free_picture(image);
    vx_drop(world);
}
END_TEST

static vx_color sky_toward(vx_frame frame, vx_vec3 direction)
{
    frame.view = perspective_view(vx_vec(0, 0, 0), direction, 41, 41);
    picture image = draw(&frame);
    vx_color color = color_at(image, 20, 20);
    ck_assert_int_eq(image.report.covered_pixels, 0);
    free_picture(image);
    return color;
}

START_TEST(the_sky_runs_from_zenith_to_nadir)
{
    const vx_color zenith = VX_HEX(0x2050c0), horizon = VX_HEX(0xc0d0e0), nadir = VX_HEX(0x606060);
    const vx_world *world = world_of_blocks(NULL, 0);
    vx_frame frame = plain_frame(world, plan_view(1, 1), (vx_quality)_i);
    frame.look.sky = true;
    frame.light.sun_direction = vx_normalize(vx_vec(0, 1, 1));
    frame.light.zenith = vx_color_to_linear(zenith);
    frame.light.horizon = vx_color_to_linear(horizon);
    frame.light.nadir = vx_color_to_linear(nadir);
    assert_color(sky_toward(frame, vx_vec(0, 1, 0)), zenith, LEVELS);
    assert_color(sky_toward(frame, vx_vec(0, 0, -1)), horizon, LEVELS);
    assert_color(sky_toward(frame, vx_vec(0, -1, 0)), nadir, LEVELS);
    vx_drop(world);
}
END_TEST

START_TEST(a_background_colour_is_exact)
{
    const vx_world *world = WORLD_OF({FLOOR, paint(0x808080ff)});
    vx_frame frame = plain_frame(world, plan_view(40, 2), (vx_quality)_i);
    const vx_color backgrounds[] = {{0}, {1, 128, 254, 255}, {200, 30, 90, 77}};
    for (size_t i = 0; i < VX_COUNT(backgrounds); i++) {
        frame.look.background = backgrounds[i];
        picture image = draw(&frame);
        FOR_PIXELS(image)
            if (x >= 32 || y >= 32)
                assert_color(color_at(image, x, y), backgrounds[i], 0);
        ck_assert_int_eq(color_at(image, 31, 31).a, 255);
        free_picture(image);
    }
    vx_drop(world);
}
END_TEST

void tests(TCase *all)
{
    const TTest *at_each_quality[] = {a_face_gets_its_ambient_light_and_the_cosine_of_the_sun,
                                      too_much_light_ends_at_white,
                                      by_default_three_sides_of_a_cube_always_differ,
                                      without_lighting_a_plain_colour_is_exact,
                                      an_emissive_material_shines_in_the_dark,
                                      fog_grows_from_its_start_to_its_end,
                                      the_sky_runs_from_zenith_to_nadir,
                                      a_background_colour_is_exact};
    for (size_t i = 0; i < VX_COUNT(at_each_quality); i++)
        tcase_add_loop_test(all, at_each_quality[i], VX_DRAFT, VX_HIGH + 1);
    tcase_add_loop_test(all, occlusion_darkens_toward_a_wall_and_most_in_a_corner, 13, 17);
    tcase_add_test(all, occlusion_never_brightens);
    tcase_add_test(all, on_a_map_a_slope_toward_the_sun_is_brighter);
}
