/* Tests glass and water. Layers are seen from above and unlit, so that only their blending
 * counts. */
#include "tests/support/picture.h"

#define LAYER(height)    \
    {                    \
        {0, height, 0},  \
        {                \
            7, height, 7 \
        }                \
    }

enum { RED = 0xff0000, BLUE = 0x0000ff };

/* Translucent materials of one name run together, so red has a name of its own. */
static vx_material tinted(uint32_t rgb, int alpha)
{
    vx_material material = paint(rgb << 8 | (uint32_t)alpha);
    material.name = rgb == RED ? "red" : material.name;
    return material;
}

static vx_frame unlit_from_above(const vx_world *world, vx_quality quality)
{
    vx_frame frame = plain_frame(world, plan_view(8, 4), quality);
    frame.look.lighting = false;
    return frame;
}

/* Drops the frame's world. */
static vx_color middle_of(vx_frame frame)
{
    picture image = draw(&frame);
    vx_color color = color_at(image, 14, 14);
    free_picture(image);
    vx_drop(frame.world);
    return color;
}

static vx_color seen_from_above(const vx_world *world)
{
    return middle_of(unlit_from_above(world, VX_STANDARD));
}

START_TEST(more_opacity_hides_more)
{
    vx_color before = VX_HEX(BLUE);
    for (int alpha = 15; alpha <= 255; alpha += 40) {
        vx_color color = seen_from_above(
            WORLD_OF({LAYER(0), tinted(BLUE, 255)}, {LAYER(2), tinted(RED, alpha)}));
        ck_assert_int_gt(color.r, before.r);
        ck_assert_int_lt(color.b, before.b);
        ck_assert_int_eq(color.g, 0);
        ck_assert_int_eq(color.a, 255);
        before = color;
    }
    assert_color(before, (vx_color)VX_HEX(RED), 0);
}
END_TEST

/* The upper layer touches the lower one, lies in its chunk, or in one far above. */
START_TEST(the_nearer_layer_counts_for_more)
{
    const int heights[] = {2, 9, 70};
    vx_color colors[2];
    for (int red_above = 0; red_above < 2; red_above++)
        colors[red_above] = seen_from_above(
            WORLD_OF({LAYER(0), tinted(0, 255)}, {LAYER(1), tinted(red_above ? BLUE : RED, 128)},
                     {LAYER(heights[_i]), tinted(red_above ? RED : BLUE, 128)}));
    ck_assert_int_gt(colors[1].r, colors[1].b + 30);
    ck_assert_int_gt(colors[1].b, 40);
    assert_color(colors[0], (vx_color){colors[1].b, 0, colors[1].r, 255}, 1);
}
END_TEST

START_TEST(a_body_of_glass_is_one_layer_across_chunks)
{
    vx_color thin =
        seen_from_above(WORLD_OF({LAYER(0), tinted(BLUE, 255)}, {LAYER(1), tinted(RED, 90)}));
    vx_color thick = seen_from_above(
        WORLD_OF({LAYER(0), tinted(BLUE, 255)}, {{{0, 1, 0}, {7, 70, 7}}, tinted(RED, 90)}));
    assert_color(thick, thin, 0);
}
END_TEST

START_TEST(over_nothing_layers_keep_their_colour_and_add_their_alpha)
{
    block panes[12];
    double through = 1;
    for (int count = 1; count <= 12; count++) {
        panes[count - 1] = (block){LAYER(3 * count), tinted(0xc06020, 51)};
        through *= 0.8;
        vx_color expected = {0xc0, 0x60, 0x20, (uint8_t)lround(255 * (1 - through))};
        assert_color(seen_from_above(world_of_blocks(panes, count)), expected, 4);
    }
}
END_TEST

/* The red layer at the back is the world's, and then an actor's. */
START_TEST(no_number_of_layers_hides_what_they_let_through)
{
    const int count = (int[]){25, 100, 2000}[_i / 2];
    block red = {LAYER(-2 * count - 2), tinted(RED, 240)};
    vx_builder *builder = vx_builder_new(context, NULL);
    for (int i = 0; i < count; i++)
        add_block(builder, (block){LAYER(-2 * i), tinted(BLUE, 2)});
    vx_actor actor = {.world = WORLD_OF(red), .placement = vx_mat4_identity()};
    if (_i % 2 == 0)
        add_block(builder, red);
    vx_frame frame = unlit_from_above(finish_world(builder), VX_STANDARD);
    frame.actors = &actor, frame.actor_count = (size_t)_i % 2;
    frame.look.background = (vx_color)VX_HEX(0x00ff00);
    double through = pow(1 - 2 / 255.0, count);
    vx_color expected = {(uint8_t)lround(240 * through), (uint8_t)lround(15 * through),
                         (uint8_t)lround(255 * (1 - through)), 255};
    assert_color(middle_of(frame), expected, 2);
    vx_drop(actor.world);
}
END_TEST

START_TEST(glass_behind_a_wall_is_not_seen)
{
    vx_color color =
        seen_from_above(WORLD_OF({LAYER(0), tinted(RED, 128)}, {LAYER(5), tinted(BLUE, 255)}));
    assert_color(color, (vx_color)VX_HEX(BLUE), 0);
}
END_TEST

START_TEST(a_draft_draws_glass_opaque)
{
    const vx_world *world = WORLD_OF({LAYER(0), tinted(BLUE, 255)}, {LAYER(2), tinted(RED, 40)});
    assert_color(middle_of(unlit_from_above(world, VX_DRAFT)), (vx_color)VX_HEX(RED), 0);
}
END_TEST

/* The blue layer is a box actor, then a voxel model; it lies under the red one, then over it. */
START_TEST(a_translucent_actor_blends_as_voxels_do)
{
    const int height = _i % 2 ? 6 : 2;
    block floor = {LAYER(0), tinted(0x00ff00, 255)}, red = {LAYER(4), tinted(RED, 100)},
          blue = {LAYER(height), tinted(BLUE, 150)};
    vx_actor actor = box_actor(vx_vec(0, height, 0), vx_vec(8, height + 1, 8), blue.material);
    if (_i >= 2)
        actor = (vx_actor){.world = WORLD_OF(blue), .placement = vx_mat4_identity()};
    vx_frame frame = unlit_from_above(WORLD_OF(floor, red), VX_STANDARD);
    frame.actors = &actor;
    frame.actor_count = 1;
    assert_color(middle_of(frame), seen_from_above(WORLD_OF(floor, red, blue)), 2);
    vx_drop(actor.world);
}
END_TEST

static vx_color through_water(uint32_t bed, int depth)
{
    const vx_world *world =
        WORLD_OF({LAYER(-depth - 1), tinted(bed, 255)},
                 {{{0, -depth, 0}, {7, -1, 7}}, *vx_builtin_material(VX_WATER)});
    return middle_of(plain_frame(world, plan_view(8, 4), VX_STANDARD));
}

START_TEST(water_is_blue_and_hides_a_deep_bed_more)
{
    int shallow = color_distance(through_water(0xffffff, 1), through_water(0, 1));
    int deep = color_distance(through_water(0xffffff, 20), through_water(0, 20));
    ck_assert_int_gt(shallow, 40);
    ck_assert_int_lt(deep, shallow / 2);
    vx_color color = through_water(0x808080, 3);
    ck_assert_int_gt(color.b, color.r + 30);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, more_opacity_hides_more);
    tcase_add_loop_test(all, the_nearer_layer_counts_for_more, 0, 3);
    tcase_add_test(all, a_body_of_glass_is_one_layer_across_chunks);
    tcase_add_test(all, over_nothing_layers_keep_their_colour_and_add_their_alpha);
    tcase_add_loop_test(all, no_number_of_layers_hides_what_they_let_through, 0, 6);
    tcase_add_test(all, glass_behind_a_wall_is_not_seen);
    tcase_add_test(all, a_draft_draws_glass_opaque);
    tcase_add_loop_test(all, a_translucent_actor_blends_as_voxels_do, 0, 4);
    tcase_add_test(all, water_is_blue_and_hides_a_deep_bed_more);
}
