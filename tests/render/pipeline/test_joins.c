/* Shapes that adapt to their neighbours, as they are drawn. The voxel under test lies in each
 * corner of a chunk in turn, so that its neighbours lie across every border. */
#include "tests/support/picture.h"

enum { SIXTEENTHS = 16, NORTH = 0, EAST, SOUTH };

typedef struct placed_shape {
    int32_t x, y, z; /* from the voxel under test */
    vx_shape shape;
} placed_shape;

/* The height of the voxel under test at each sixteenth, by z and x, or 0 where it is empty. */
typedef struct heights {
    int at[SIXTEENTHS][SIXTEENTHS];
} heights;

static heights draw_heights(int corner, const placed_shape *shapes, size_t count)
{
    const int32_t x = corner & 1 ? 15 : 16, y = 16, z = corner & 2 ? 15 : 16;
    vx_builder *builder = vx_builder_new(context, NULL);
    for (const placed_shape *one = shapes; one < shapes + count; one++) {
        block added = {{{x + one->x, y + one->y, z + one->z}, {x + one->x, y + one->y, z + one->z}},
                       paint(0x808080ff)};
        added.material.shape = one->shape;
        add_block(builder, added);
    }
    const vx_world *world = finish_world(builder);
    vx_view view = orthographic_view(vx_vec(x + 0.5, y + 2, z + 0.5), vx_vec(x + 0.5, y, z + 0.5),
                                     SIXTEENTHS, SIXTEENTHS, SIXTEENTHS);
    view.far = 2;
    vx_frame frame = plain_frame(world, view, VX_STANDARD);
    picture image = draw(&frame);
    heights found;
    for (int row = 0; row < SIXTEENTHS; row++)
        for (int column = 0; column < SIXTEENTHS; column++) {
            float depth = depth_at(image, column, row);
            found.at[row][column] = depth > 0 ? (int)lroundf((2 - depth) * SIXTEENTHS) : 0;
        }
    free_picture(image);
    vx_drop(world);
    return found;
}

#define HEIGHTS(...) \
    draw_heights(_i, (placed_shape[]){__VA_ARGS__}, VX_COUNT(((placed_shape[]){__VA_ARGS__})))

START_TEST(stairs_turn_the_corner_into_a_crossing_flight)
{
    const vx_shape north = {VX_SHAPE_STAIRS, NORTH, 0, 0}, east = {VX_SHAPE_STAIRS, EAST, 0, 0};
    heights outer = HEIGHTS({0, 0, 0, north}, {0, 0, -1, east});
    ck_assert(outer.at[0][15] == 16 && outer.at[0][0] == 8 && outer.at[15][15] == 8);
    heights inner = HEIGHTS({0, 0, 0, north}, {0, 0, 1, east});
    ck_assert(inner.at[15][15] == 16 && inner.at[0][0] == 16 && inner.at[15][0] == 8);

    heights in_a_flight = HEIGHTS({0, 0, 0, north}, {0, 0, -1, east}, {-1, 0, 0, north});
    ck_assert_int_eq(in_a_flight.at[0][0], 16);
    heights stated =
        HEIGHTS({0, 0, 0, {VX_SHAPE_STAIRS, NORTH, 0, VX_JOINS_STATED}}, {0, 0, -1, east});
    ck_assert_int_eq(stated.at[0][0], 16);
}
END_TEST

START_TEST(fences_and_walls_join_the_ends_of_a_gate)
{
    const vx_shape gate = {VX_SHAPE_GATE, NORTH, 0, 0};
    const uint8_t kinds[] = {VX_SHAPE_FENCE, VX_SHAPE_WALL};
    for (size_t i = 0; i < VX_COUNT(kinds); i++) {
        heights seen = HEIGHTS({0, 0, 0, {.kind = kinds[i]}}, {1, 0, 0, gate}, {-1, 0, 0, gate},
                               {0, 0, 1, gate});
        ck_assert(seen.at[8][15] && seen.at[8][0] && !seen.at[15][8] && !seen.at[0][8]);
    }
}
END_TEST

START_TEST(a_fence_joins_its_neighbours_unless_the_file_says_otherwise)
{
    vx_shape fence = {.kind = VX_SHAPE_FENCE, .turns = _i}, cube = {0};
    heights seen = HEIGHTS({0, 0, 0, fence}, {1, 0, 0, cube}, {0, 0, -1, fence});
    ck_assert(seen.at[8][15] && seen.at[0][8] && !seen.at[8][0]);
    fence.joins = VX_JOINS_STATED | 1 << VX_FACE_WEST;
    seen = HEIGHTS({0, 0, 0, fence}, {1, 0, 0, cube});
    ck_assert(seen.at[8][0] && !seen.at[8][15]);
}
END_TEST

START_TEST(the_upper_half_of_a_door_follows_the_lower)
{
    heights seen = HEIGHTS({0, 0, 0, {VX_SHAPE_DOOR, NORTH, 0, 1 << VX_FACE_DOWN}},
                           {0, -1, 0, {VX_SHAPE_DOOR, SOUTH, 0, 0}});
    ck_assert(seen.at[0][8] == 16 && !seen.at[15][8]);
}
END_TEST

START_TEST(a_rail_follows_the_rails_beside_it)
{
    const vx_shape rail = {.kind = VX_SHAPE_RAIL}, cube = {0};
    ck_assert_int_eq(HEIGHTS({0, 0, 0, rail}, {1, 0, 0, cube}).at[15][3], 2);
    ck_assert_int_eq(HEIGHTS({0, 0, 0, rail}, {1, 0, 0, rail}).at[3][0], 2);
    heights bend = HEIGHTS({0, 0, 0, rail}, {0, 0, 1, rail}, {-1, 0, 0, rail});
    ck_assert(bend.at[3][0] == 2 && bend.at[15][3] == 2 && bend.at[3][15] < 2);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, stairs_turn_the_corner_into_a_crossing_flight, 0, 4);
    tcase_add_loop_test(all, fences_and_walls_join_the_ends_of_a_gate, 0, 4);
    tcase_add_loop_test(all, a_fence_joins_its_neighbours_unless_the_file_says_otherwise, 0, 4);
    tcase_add_loop_test(all, the_upper_half_of_a_door_follows_the_lower, 0, 4);
    tcase_add_loop_test(all, a_rail_follows_the_rails_beside_it, 0, 4);
}
