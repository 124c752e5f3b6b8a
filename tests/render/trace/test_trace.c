/* The tracer's rays against the rasteriser, its skipping against a plain search, and its failures.
 */
#include <stdlib.h>

#include "render/base/shared.h"
#include "render/trace/scene/reach.h"
#include "tests/support/picture.h"

static bool box_is_of_one_class(const uint8_t *classes, const int at[3], int reach, bool upward)
{
    for (int i = 0; i < VX_CHUNK_CELLS; i++) {
        int rise = (i / 256 - at[1]) * (upward ? 1 : -1);
        bool is_inside = abs(i % 16 - at[0]) <= reach && abs(i / 16 % 16 - at[2]) <= reach &&
                         rise >= 0 && rise <= reach;
        if (is_inside && classes[i] != classes[at[1] * 256 + at[2] * 16 + at[0]])
            return false;
    }
    return true;
}

START_TEST(a_reach_is_the_largest_box_of_one_class)
{
    uint8_t classes[VX_CHUNK_CELLS], bytes[VX_CHUNK_CELLS];
    for (int i = 0; i < VX_CHUNK_CELLS; i++)
        classes[i] = (uint8_t)((i / 256 < 2 * _i ? VX_WATER_CELL : VX_AIR_CELL) << VX_CLASS_SHIFT);
    for (int i = 0; i <= _i; i++)
        classes[random_int(0, VX_CHUNK_CELLS - 1)] = (uint8_t)(random_int(2, 3) << VX_CLASS_SHIFT);
    memcpy(bytes, classes, sizeof bytes);
    vx_add_reaches(bytes);
    for (int round = 0; round < 200; round++) {
        const int i = random_int(0, VX_CHUNK_CELLS - 1), at[3] = {i % 16, i / 256, i / 16 % 16};
        const bool upward = round % 2;
        int expected = 0;
        while (classes[i] >> VX_CLASS_SHIFT <= VX_WATER_CELL && expected < VX_WHOLE_REACH &&
               box_is_of_one_class(classes, at, expected + 1 < VX_WHOLE_REACH ? expected + 1 : 15,
                                   upward))
            expected++;
        ck_assert_int_eq(bytes[i] >> upward * VX_REACH_BITS & VX_WHOLE_REACH, expected);
    }
}
END_TEST

/* Boxes that glow in their own colours, spread over about 40 << `spread` voxels. */
static vx_frame glowing_boxes(int spread)
{
    const int far = 1 << (4 + 3 * spread % 26), size = 40 << spread;
    vx_builder *builder = vx_builder_new(context, NULL);
    for (uint32_t i = 1; i < 12; i++) {
        block added = {.material = paint(i * 0x0d170b00u | 0xff)};
        added.material.emissive = 1;
        for (int axis = 0; axis < 3; axis++) {
            added.box.from[axis] = far + random_int(0, size);
            added.box.to[axis] = added.box.from[axis] + random_int(0, size / 3);
        }
        add_block(builder, added);
    }
    vx_vec3 middle = vx_vec(far + size * 0.6, far + size * 0.6, far + size * 0.6);
    vx_vec3 eye = vx_add(middle, vx_scale(vx_vec(spread % 2 ? 1 : -1, 0.7, 1.3), size));
    vx_frame frame =
        plain_frame(finish_world(builder), perspective_view(eye, middle, 64, 48), VX_PHOTO);
    frame.look.samples = 8;
    frame.look.bounces = 0;
    return frame;
}

static bool is_flat_around(picture image, int x, int y)
{
    bool is_flat = x > 0 && y > 0 && x + 1 < image.width && y + 1 < image.height;
    for (int i = 0; i < 9 && is_flat; i++)
        is_flat = same_color(color_at(image, x + i % 3 - 1, y + i / 3 - 1), color_at(image, x, y));
    return is_flat;
}

START_TEST(rays_meet_what_the_rasteriser_draws)
{
    vx_frame frame = glowing_boxes(_i);
    picture traced = draw(&frame);
    frame.look.traced = frame.look.lighting = false;
    picture drawn = draw(&frame);
    int compared = 0, different = 0;
    FOR_PIXELS(drawn) {
        compared += is_flat_around(drawn, x, y) && color_at(drawn, x, y).a;
        different += is_flat_around(drawn, x, y) &&
                     color_distance(color_at(traced, x, y), color_at(drawn, x, y)) > 24;
    }
    ck_assert_msg(compared > 20 && different <= 2, "%d of %d differ", different, compared);
    free_picture(traced);
    free_picture(drawn);
    vx_drop(frame.world);
}
END_TEST

static vx_frame lit_room(void)
{
    vx_material lamp = paint(0xffe0a0ff), fence = paint(0x806040ff), glass = paint(0x80c0ff60);
    lamp.emissive = 9;
    fence.shape.kind = VX_SHAPE_FENCE;
    glass.finish = VX_GLASS_FINISH;
    const vx_world *world =
        WORLD_OF({{{-9, -1, -9}, {9, -1, 9}}, paint(0xc0c0c0ff)}, {{{-3, 0, 0}, {3, 0, 0}}, fence},
                 {{{-1, 2, -2}, {1, 2, -2}}, lamp}, {{{2, 0, 2}, {3, 1, 3}}, glass});
    vx_frame frame =
        plain_frame(world, perspective_view(vx_vec(5, 5, 9), vx_vec(0, 0, 0), 56, 40), VX_PHOTO);
    frame.look.samples = 2;
    return frame;
}

START_TEST(every_instruction_set_and_window_gives_the_same_pixels)
{
    vx_frame frame = lit_room();
    picture whole = draw_on(VX_ISA_BASELINE, &frame);
    frame.window = (vx_window){19, 17, 21, 5};
    for (vx_isa isa = VX_ISA_BASELINE; isa < VX_ISAS; isa++) {
        picture part = draw_on(isa, &frame);
        assert_part_of(part, whole, 19, 17);
        free_picture(part);
    }
    free_picture(whole);
    vx_drop(frame.world);
}
END_TEST

START_TEST(any_allocation_may_fail)
{
    vx_frame frame = lit_room();
    const vx_actor actor = box_actor(vx_vec(-4, 0, 2), vx_vec(-3, 1, 3), paint(0xff0000ff));
    frame.actors = &actor;
    frame.actor_count = 1;
    frame.view = perspective_view(vx_vec(5, 5, 9), vx_vec(0, 0, 0), 8, 8);
    assert_draws_or_fails_cleanly(frame);
    vx_drop(frame.world);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, a_reach_is_the_largest_box_of_one_class, 0, 6);
    tcase_add_loop_test(all, rays_meet_what_the_rasteriser_draws, 0, 6);
    tcase_add_test(all, every_instruction_set_and_window_gives_the_same_pixels);
    tcase_add_test(all, any_allocation_may_fail);
}
