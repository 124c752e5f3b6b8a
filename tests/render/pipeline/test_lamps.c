/* Compares the light of lamps with a plain flood fill from cell to cell. */
#include <stdlib.h>
#include <string.h>

#include "render/pipeline/prepare/world_cache.h"
#include "render/pipeline/shade/lamp_flood.h"
#include "tests/support/random_scene.h"

static dense model, levels;

static bool is_inside(int x, int y, int z)
{
    return abs(x) < DENSE_REACH - 1 && abs(y) < DENSE_REACH - 1 && abs(z) < DENSE_REACH - 1;
}

static void build_a_maze(int walls_in_ten)
{
    FOR_DENSE() {
        const int roll = random_int(0, 9);
        DENSE_AT(&model, x, y, z) = roll < walls_in_ten ? VX_STONE : roll == 9 ? VX_GLASS : VX_AIR;
    }
    for (int i = 0; i < 6; i++)
        DENSE_AT(&model, random_int(-20, 20), random_int(-20, 20), random_int(-20, 20)) = VX_LAMP;
}

static void flood_cell_by_cell(void)
{
    FOR_DENSE()
        DENSE_AT(&levels, x, y, z) = DENSE_AT(&model, x, y, z) == VX_LAMP ? VX_LAMP_LEVELS : 0;
    for (vx_material_id level = VX_LAMP_LEVELS; level > 1; level--)
        FOR_DENSE()
            for (int face = 0; DENSE_AT(&levels, x, y, z) == level && face < VX_FACES; face++) {
                const int *step = vx_face_steps[face];
                const int at[] = {x + step[0], y + step[1], z + step[2]};
                ck_assert(is_inside(at[0], at[1], at[2]));
                if (DENSE_AT(&model, at[0], at[1], at[2]) != VX_STONE &&
                    !DENSE_AT(&levels, at[0], at[1], at[2]))
                    DENSE_AT(&levels, at[0], at[1], at[2]) = (vx_material_id)(level - 1);
            }
}

static int level_at_corner(int x, int y, int z)
{
    int level = 0;
    for (int i = 0; i < 8; i++) {
        const int own = DENSE_AT(&levels, x - (i & 1), y - (i >> 1 & 1), z - (i >> 2));
        level = own > level ? own : level;
    }
    return level;
}

/* Checks that a level always gives one red, which is noted in `reds` unless that is -1 still. */
static void compare_chunk(const vx_lamps *lamps, const int32_t corner[3], int *reds)
{
    enum { SIDE = VX_CORNERS_A_SIDE };
    const vx_chunk_light *light;
    assert_ok(vx_flood_chunk(context, lamps, corner, &light));
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const int level = level_at_corner(corner[0] + i % SIDE, corner[1] + i / SIDE / SIDE,
                                          corner[2] + i / SIDE % SIDE);
        const int red = light->dark ? 0 : light->corners[i].r;
        if (level > 0 && i / SIDE / SIDE >= vx_lit_layers(lamps, corner))
            ck_abort_msg("a lit corner lies above the lit layers");
        reds[level] = reds[level] < 0 ? red : reds[level];
        if (red != reds[level])
            ck_abort_msg("level %d gives both %d and %d", level, red, reds[level]);
    }
    vx_drop(light);
}

START_TEST(light_goes_as_far_as_steps_between_open_cells_take_it)
{
    build_a_maze(_i * 3);
    flood_cell_by_cell();
    const vx_world *world = world_of_dense(&model);
    const vx_draw_tree *tree;
    const vx_lamps *lamps;
    assert_ok(vx_cached_tree(context, world, NULL, true, &tree));
    assert_ok(vx_cached_lamps(context, tree, &lamps));
    int reds[VX_LAMP_LEVELS + 1];
    memset(reds, -1, sizeof reds);
    for (int i = 0; i < 64; i++)
        compare_chunk(lamps, (int32_t[]){i % 4 * 16 - 32, i / 4 % 4 * 16 - 32, i / 16 * 16 - 32},
                      reds);
    ck_assert_int_eq(reds[0], 0);
    for (int level = 1; level <= VX_LAMP_LEVELS; level++)
        ck_assert_int_gt(reds[level], reds[level - 1]);
    vx_drop(lamps);
    vx_drop(tree);
    vx_drop(world);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, light_goes_as_far_as_steps_between_open_cells_take_it, 0, 3);
}
