#include "render/world/shape.h"
#include "tests/support/unit.h"

enum { EAST = 1 << VX_FACE_EAST, WEST = 1 << VX_FACE_WEST };

static size_t parts_among(vx_shape shape, vx_shape_neighbours neighbours, vx_shape_part *parts)
{
    return vx_shape_parts(vx_shape_in_case(shape, vx_shape_case(shape, &neighbours)), parts);
}

/* How many parts cover the sixteenth at (x, y, z). */
static int cover(vx_shape shape, int x, int y, int z)
{
    vx_shape_part parts[VX_MAX_SHAPE_PARTS];
    size_t count = parts_among(shape, (vx_shape_neighbours){0}, parts);
    int covering = 0;
    for (const vx_shape_part *p = parts; p < parts + count; p++)
        covering += p->low[0] <= x && x < p->high[0] && p->low[1] <= y && y < p->high[1] &&
                    p->low[2] <= z && z < p->high[2];
    return covering;
}

static vx_shape random_shape(vx_shape_kind kind)
{
    vx_shape shape;
    do
        shape = (vx_shape){kind, random_int(0, 3), random_int(0, 255), random_int(0, 127)};
    while (!vx_shape_is_valid(shape));
    return shape;
}

static bool overlap(const vx_shape_part *a, const vx_shape_part *b)
{
    for (int axis = 0; axis < 3; axis++)
        if (a->high[axis] <= b->low[axis] || b->high[axis] <= a->low[axis])
            return false;
    return true;
}

static bool is_sound(const vx_shape_part *parts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++)
            if (parts[i].low[axis] >= parts[i].high[axis] || parts[i].high[axis] > 16)
                return false;
        for (size_t other = 0; other < i; other++)
            if (overlap(&parts[i], &parts[other]))
                return false;
    }
    return count >= 1 && count <= VX_MAX_SHAPE_PARTS;
}

START_TEST(parts_lie_in_the_voxel_and_never_overlap)
{
    for (int round = 0; round < 300; round++) {
        vx_shape_part parts[VX_MAX_SHAPE_PARTS];
        vx_shape_neighbours neighbours = {.solid = random_int(0, 63),
                                          .same_kind = random_int(0, 63)};
        for (int face = 0; face < VX_FACES; face++)
            neighbours.beside[face] = random_shape(_i);
        size_t count = parts_among(random_shape(_i), neighbours, parts);
        ck_assert_msg(is_sound(parts, count), "%s", vx_shape_name(_i));
    }
}
END_TEST

START_TEST(a_turned_shape_fills_the_turned_space)
{
    vx_shape shape = random_shape(_i), turned = vx_shape_turned(shape, 1);
    int differences = 0;
    for (int i = 0; i < 16 * 16 * 16; i++) {
        int x = i % 16, y = i / 16 % 16, z = i / 256;
        differences += cover(shape, x, y, z) != cover(turned, 15 - z, y, x);
    }
    ck_assert_msg(differences == 0, "%s", vx_shape_name(_i));
    turned = vx_shape_turned(turned, -1);
    ck_assert_mem_eq(&turned, &shape, sizeof shape);
}
END_TEST

START_TEST(stairs_rise_toward_where_they_face)
{
    vx_shape east = {.kind = VX_SHAPE_STAIRS, .turns = 1};
    ck_assert(cover(east, 15, 15, 8) && !cover(east, 0, 15, 8));
    east.variant = VX_SHAPE_HANGING;
    ck_assert(cover(east, 15, 0, 8) && !cover(east, 0, 0, 8));
}
END_TEST

START_TEST(a_tipped_slab_stands_against_the_wall_behind)
{
    vx_shape slab = {.kind = VX_SHAPE_SLAB, .variant = VX_SHAPE_TIPPED};
    ck_assert(cover(slab, 3, 15, 8) && !cover(slab, 3, 0, 7));
}
END_TEST

START_TEST(a_level_is_a_height)
{
    vx_shape layer = {.kind = VX_SHAPE_LAYER, .variant = 6};
    ck_assert(cover(layer, 0, 5, 0) && !cover(layer, 0, 6, 0));
}
END_TEST

START_TEST(a_straight_pane_has_no_joint)
{
    vx_shape_part parts[VX_MAX_SHAPE_PARTS];
    vx_shape_neighbours run = {.same_kind = EAST | WEST};
    ck_assert_uint_eq(parts_among((vx_shape){.kind = VX_SHAPE_PANE}, run, parts), 1);
    ck_assert_int_eq(parts[0].high[0] - parts[0].low[0], 16);
}
END_TEST

START_TEST(numbers_that_no_shape_has_are_invalid)
{
    ck_assert(vx_shape_is_valid((vx_shape){0}));
    ck_assert(!vx_shape_is_valid((vx_shape){.kind = VX_SHAPE_KINDS}));
    ck_assert(!vx_shape_is_valid((vx_shape){.turns = 4}));
    ck_assert(!vx_shape_is_valid((vx_shape){.variant = 17}));
    ck_assert(!vx_shape_is_valid((vx_shape){.variant = VX_SHAPE_HANGING | VX_SHAPE_TIPPED}));
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, parts_lie_in_the_voxel_and_never_overlap, 0, VX_SHAPE_KINDS);
    tcase_add_loop_test(all, a_turned_shape_fills_the_turned_space, 0, VX_SHAPE_KINDS);
    tcase_add_test(all, stairs_rise_toward_where_they_face);
    tcase_add_test(all, a_tipped_slab_stands_against_the_wall_behind);
    tcase_add_test(all, a_level_is_a_height);
    tcase_add_test(all, a_straight_pane_has_no_joint);
    tcase_add_test(all, numbers_that_no_shape_has_are_invalid);
}
