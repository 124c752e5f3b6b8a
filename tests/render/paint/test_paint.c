#include <stdlib.h>

#include "render/base/font.h"
#include "render/paint/overlay.h"
#include "render/paint/rain.h"
#include "render/scene/camera.h"
#include "render/scene/environment.h"
#include "tests/support/unit.h"

enum { WIDTH = 120, HEIGHT = 90 };

typedef struct test_image {
    vx_color at[HEIGHT][WIDTH];
} test_image;

/* Paints the items on a transparent image, as seen from the origin toward -z. */
static test_image painted(const vx_overlay_item *items, size_t count)
{
    test_image paper = {0};
    vx_shot shot;
    assert_ok(vx_camera_resolve(context, &(vx_camera){.given[VX_CAMERA_POSITION] = true},
                                &(vx_framing){WIDTH, HEIGHT, .subject = VX_NO_BOUNDS}, &shot));
    assert_ok(vx_overlay_paint(context, &(vx_image){WIDTH, HEIGHT, paper.at[0]}, &shot.view, items,
                               count));
    return paper;
}

static int touched(test_image paper)
{
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        count += paper.at[i / WIDTH][i % WIDTH].a > 0;
    return count;
}

static test_image written(const char *text)
{
    vx_overlay_item item = vx_overlay_default(VX_OVERLAY_TEXT);
    item.text = text;
    return painted(&item, 1);
}

static bool are_alike(test_image a, test_image b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

START_TEST(rectangles_blend_with_straight_alpha_and_are_cut_off)
{
    const vx_overlay_item items[] = {
        {VX_OVERLAY_RECT, {255, 0, 0, 128}, .at = {-5, 2}, .size = {8, 4}},
        {VX_OVERLAY_RECT, {0, 0, 255, 128}, .at = {2, 2}, .size = {1, 1}}};
    test_image paper = painted(items, 2);
    ck_assert_int_eq(touched(paper), 12);
    ck_assert_mem_eq(&paper.at[2][0], (&(vx_color){255, 0, 0, 128}), 4);
    ck_assert_mem_eq(&paper.at[2][2], (&(vx_color){85, 0, 170, 192}), 4);
}
END_TEST

START_TEST(a_thin_line_has_one_pixel_a_step_and_both_ends)
{
    for (int i = 0; i < 300; i++) {
        int x0 = random_int(0, 30), y0 = random_int(0, 30), x1 = random_int(0, 30),
            y1 = random_int(0, 30);
        test_image paper = painted(&(vx_overlay_item){VX_OVERLAY_LINE, VX_HEX(0), .from = {x0, y0},
                                                      .to = {x1, y1}, .width = 1},
                                   1);
        ck_assert(paper.at[y0][x0].a && paper.at[y1][x1].a);
        ck_assert_int_eq(touched(paper), 1 + (int)vx_max(abs(x1 - x0), abs(y1 - y0)));
    }
    vx_overlay_item wide = {VX_OVERLAY_LINE, VX_HEX(0), .from = {-1e9, 9}, .to = {1e9, 9},
                            .width = 4};
    ck_assert_int_eq(touched(painted(&wide, 1)), 4 * WIDTH);
}
END_TEST

START_TEST(any_finite_number_is_safe)
{
    const double numbers[] = {0, 1e-300, 0.5, 7, 3e9, 1.7e308};
    vx_color dot = VX_HEX(0xffffff);
    for (int i = 0; i < 1000; i++) {
        vx_overlay_item item = vx_overlay_default(i % VX_OVERLAY_TYPES);
        double *signed_ones[] = {item.at, item.from, item.to, item.position.at,
                                 item.position.at + 1};
        for (size_t j = 0; j < 2 * VX_COUNT(signed_ones); j++)
            signed_ones[j / 2][j % 2] = numbers[random_int(0, 5)] * random_int(-1, 1);
        item.size[0] = item.size[1] = item.width = numbers[random_int(1, 5)];
        item.scale = random_int(1, VX_MAX_OVERLAY_SCALE);
        item.text = "a\nb";
        item.image = (vx_image){1, 1, &dot};
        painted(&item, 1); /* asserts that it succeeds; the sanitizers watch the rest */
    }
}
END_TEST

START_TEST(every_letter_of_latin_1_has_a_glyph_of_its_own)
{
    vx_glyph box = vx_font_glyph(0x4e16);
    for (uint32_t code = '!'; code <= 0xff; code = code == '~' ? 0xa1 : code + 1) {
        vx_glyph glyph = vx_font_glyph(code);
        ck_assert_mem_ne(&glyph, &box, sizeof glyph);
        for (uint32_t earlier = ' '; earlier < code; earlier++) {
            vx_glyph other = vx_font_glyph(earlier);
            if (memcmp(&glyph, &other, sizeof glyph) == 0)
                ck_abort_msg("U+%04X looks like U+%04X", code, earlier);
        }
    }
}
END_TEST

START_TEST(text_is_utf_8_with_lines_and_a_box_for_the_rest)
{
    ck_assert(are_alike(written("a\r\n\tb"), written("a\n    b")));
    ck_assert(are_alike(written("\xe4\xb8\x96x"), written("\xf0\x9f\x98\x80x")));
    ck_assert(are_alike(written("\xe4\xb8\x96x"), written("\xc3x")));
    ck_assert_int_gt(touched(written("\xc3\xa1")), touched(written("a")));
    ck_assert(are_alike(written("e\u0301C\u0327"), written("\u00e9\u00c7")));
    ck_assert(are_alike(written("x\u0301"), written("x\u4e16")));
    ck_assert_int_eq(touched(written("a\na")), 2 * touched(written("a")));
}
END_TEST

START_TEST(an_image_is_stretched_and_tinted)
{
    vx_color two[] = {VX_HEX(0xffffff), {0}};
    test_image paper = painted(&(vx_overlay_item){VX_OVERLAY_IMAGE, VX_HEX(0x102030),
                                                  .size = {6, 2}, .image = {2, 1, two}},
                               1);
    ck_assert_int_eq(touched(paper), 6);
    ck_assert_int_eq(paper.at[1][2].g, 0x20);
}
END_TEST

START_TEST(the_crosshair_the_hotbar_and_a_label_find_their_places)
{
    vx_overlay_item item = vx_overlay_default(VX_OVERLAY_CROSSHAIR);
    ck_assert_int_eq(painted(&item, 1).at[HEIGHT / 2][WIDTH / 2].a, 255);

    vx_material red = vx_plain_material("red", (vx_color)VX_HEX(0xff0000));
    item = (vx_overlay_item){VX_OVERLAY_HOTBAR, VX_HEX(0x00ff00), .scale = 1,
                             .slots = {&red},   .slot_count = 2,  .selected = 1};
    test_image paper = painted(&item, 1);
    ck_assert_int_eq(paper.at[HEIGHT - 15][WIDTH / 2 - 11].r, 255);
    ck_assert_int_eq(paper.at[HEIGHT - 15][WIDTH / 2].g, 255);

    item = (vx_overlay_item){VX_OVERLAY_LABEL, VX_HEX(0), .scale = 1, .text = "Hi",
                             .position = {{0, 0, -5}}};
    paper = painted(&item, 1);
    ck_assert(paper.at[HEIGHT / 2 - 1][WIDTH / 2].a && !paper.at[HEIGHT / 2][WIDTH / 2].a);
    item.position.z = 5;
    ck_assert_int_eq(touched(painted(&item, 1)), 0);
}
END_TEST

static test_image rained_on(vx_weather weather, int64_t ticks)
{
    test_image paper = {0};
    vx_light light = vx_environment_light(&(vx_environment){.weather = weather, .ticks = ticks});
    vx_rain_paint(&(vx_image){WIDTH, HEIGHT, paper.at[0]}, &light);
    return paper;
}

START_TEST(rain_moves_with_the_ticks_and_loops)
{
    ck_assert_int_eq(touched(rained_on(VX_WEATHER_CLEAR, 0)), 0);
    ck_assert(!are_alike(rained_on(VX_WEATHER_RAIN, 3), rained_on(VX_WEATHER_RAIN, 4)));
    ck_assert(are_alike(rained_on(VX_WEATHER_RAIN, 3), rained_on(VX_WEATHER_RAIN, -97)));
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, rectangles_blend_with_straight_alpha_and_are_cut_off);
    tcase_add_test(all, a_thin_line_has_one_pixel_a_step_and_both_ends);
    tcase_add_test(all, any_finite_number_is_safe);
    tcase_add_test(all, every_letter_of_latin_1_has_a_glyph_of_its_own);
    tcase_add_test(all, text_is_utf_8_with_lines_and_a_box_for_the_rest);
    tcase_add_test(all, an_image_is_stretched_and_tinted);
    tcase_add_test(all, the_crosshair_the_hotbar_and_a_label_find_their_places);
    tcase_add_test(all, rain_moves_with_the_ticks_and_loops);
}
