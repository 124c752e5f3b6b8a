#include "render/world/transform.h"
#include "tests/support/dense.h"

static vx_transform random_transform(void)
{
    vx_transform transform = {.z_up = random_int(0, 2) == 0};
    transform.cropped = random_int(0, 1);
    bool by_chunks = random_int(0, 1);
    for (int axis = 0; axis < 3; axis++) {
        transform.offset[axis] = by_chunks ? 16 * random_int(-1, 1) : random_int(-16, 16);
        transform.crop.from[axis] = random_int(-40, 0);
        transform.crop.to[axis] = random_int(0, 4) ? random_int(0, 40) : transform.crop.from[axis];
    }
    return transform;
}

START_TEST(transforms_match_a_dense_array)
{
    static dense source, model;
    scatter_dense(&source, 24);
    const vx_world *base = world_of_dense(&source);
    for (int round = 0; round < 24; round++) {
        vx_transform transform = random_transform();
        model = (dense){0};
        FOR_DENSE() {
            int at[3] = {x, transform.z_up ? z : y, transform.z_up ? -1 - y : z};
            bool kept = DENSE_AT(&source, x, y, z) != VX_AIR;
            for (int axis = 0; kept && axis < 3; axis++) {
                at[axis] += (int)transform.offset[axis];
                kept = !transform.cropped || (at[axis] >= transform.crop.from[axis] &&
                                              at[axis] <= transform.crop.to[axis]);
            }
            if (kept)
                DENSE_AT(&model, at[0], at[1], at[2]) = DENSE_AT(&source, x, y, z);
        }
        const vx_world *world;
        assert_ok(vx_world_transform(context, base, &transform, &world));
        assert_world_is(world, &model);
        vx_drop(world);
    }
    vx_drop(base);
}

START_TEST(a_move_by_chunks_shares_them_and_stays_in_range)
{
    const vx_world *base = edited_world(NULL, (vx_edit){VX_EDIT_BOX, 1, .to = {20, 3, 3}}), *world;
    vx_transform transform = {.offset = {INT32_MAX - 31, 0, INT32_MIN}, .cropped = true};
    transform.crop = VX_ALL_SPACE;
    assert_ok(vx_world_transform(context, base, &transform, &world));
    ck_assert_ptr_eq(chunk_at(world, (1 << 27) - 1, 0, -(1 << 27)), chunk_at(base, 1, 0, 0));
    vx_drop(world);
    transform.offset[0] += 12;
    assert_fails(vx_world_transform(context, base, &transform, &world), VX_INVALID, "2147483648");
    transform.offset[0] = INT64_MIN;
    assert_fails(vx_world_transform(context, base, &transform, &world), VX_INVALID, "x = -");
    vx_drop(base);
}

void tests(TCase *all)
{
    tcase_add_test(all, transforms_match_a_dense_array);
    tcase_add_test(all, a_move_by_chunks_shares_them_and_stays_in_range);
}
