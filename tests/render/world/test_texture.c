#include <stdlib.h>

#include "render/world/material.h"
#include "render/world/pattern.h"
#include "tests/support/unit.h"

enum { TEXELS = VX_PATTERN_SIDE * VX_PATTERN_SIDE };

static vx_color mean_of(const vx_color texels[TEXELS])
{
    int r = 0, g = 0, b = 0;
    for (int i = 0; i < TEXELS; i++) {
        r += texels[i].r;
        g += texels[i].g;
        b += texels[i].b;
    }
    return (vx_color){r / TEXELS, g / TEXELS, b / TEXELS, 255};
}

static int distinct_colors(const vx_color texels[TEXELS])
{
    int count = 0;
    for (int i = 0; i < TEXELS; i++) {
        int first = 0;
        while (memcmp(&texels[first], &texels[i], sizeof *texels) != 0)
            first++;
        count += first == i;
    }
    return count;
}

START_TEST(a_pattern_keeps_the_mean_colour_in_a_few_shades)
{
    vx_color color = {random_int(70, 170), random_int(70, 170), random_int(70, 170), 255};
    vx_color texels[TEXELS];
    vx_pattern_paint(&(vx_surface){.color = color, .pattern = _i}, texels);
    vx_color mean = mean_of(texels);
    ck_assert_int_le(abs(mean.r - color.r) + abs(mean.g - color.g) + abs(mean.b - color.b), 6);
    ck_assert_int_le(distinct_colors(texels), 12);
    ck_assert_int_eq(distinct_colors(texels) == 1, _i == VX_PATTERN_PLAIN);
}
END_TEST

START_TEST(turf_hangs_over_the_top_of_a_side)
{
    vx_color texels[TEXELS];
    vx_pattern_paint(&vx_builtin_material(VX_GRASS)->surfaces[VX_SIDE_SIDE], texels);
    for (int x = 0; x < VX_PATTERN_SIDE; x++) {
        ck_assert_int_gt(texels[x].g, texels[x].r);
        ck_assert_int_lt(texels[TEXELS - 1 - x].g, texels[TEXELS - 1 - x].r);
    }
}
END_TEST

START_TEST(glass_is_solid_at_its_frame_and_water_nowhere)
{
    vx_color texels[TEXELS];
    vx_pattern_paint(&vx_builtin_material(VX_GLASS)->surfaces[VX_SIDE_SIDE], texels);
    ck_assert_int_gt(texels[8].a, 128);
    ck_assert_int_eq(texels[8 * VX_PATTERN_SIDE + 8].a, 0);
    vx_pattern_paint(&vx_builtin_material(VX_WATER)->surfaces[VX_SIDE_TOP], texels);
    for (int i = 0; i < TEXELS; i++)
        ck_assert_int_eq(texels[i].a, 0);
}
END_TEST

START_TEST(the_builtins_keep_their_numbers_and_natures)
{
    static const char *const names[] = {"air",    "grass", "dirt",   "stone", "wood",   "water",
                                        "brick",  "sand",  "leaves", "snow",  "planks", "glass",
                                        "gravel", "lamp",  "lava",   "metal"};
    const vx_material *material = vx_builtin_material(_i);
    ck_assert_str_eq(material->name, names[_i]);
    ck_assert_int_eq(material->shape.kind, VX_SHAPE_CUBE);
    ck_assert_int_eq(material->opacity < 1, _i == VX_WATER || _i == VX_GLASS);
    ck_assert_int_eq(material->emissive > 0, _i == VX_LAMP || _i == VX_LAVA);
    ck_assert_int_eq(material->animated, _i == VX_WATER || _i == VX_LAVA);
}
END_TEST

START_TEST(a_plain_material_is_its_colour_exactly)
{
    vx_material material = vx_plain_material("#01fe8033", (vx_color){1, 254, 128, 51});
    ck_assert_float_eq(material.opacity, 0.2f);
    vx_color texels[TEXELS];
    vx_pattern_paint(&material.surfaces[VX_SIDE_BOTTOM], texels);
    ck_assert_mem_eq(&texels[77], "\x01\xfe\x80", 3);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, a_pattern_keeps_the_mean_colour_in_a_few_shades, 0, VX_PATTERNS);
    tcase_add_test(all, turf_hangs_over_the_top_of_a_side);
    tcase_add_test(all, glass_is_solid_at_its_frame_and_water_nowhere);
    tcase_add_loop_test(all, the_builtins_keep_their_numbers_and_natures, 1, VX_BUILTIN_MATERIALS);
    tcase_add_test(all, a_plain_material_is_its_colour_exactly);
}
