#include "render/world/generate.h"
#include "tests/support/dense.h"

static const vx_world *generated(vx_generator generator)
{
    const vx_world *world = NULL;
    assert_ok(vx_generate(context, &generator, &world));
    return world;
}

START_TEST(the_seed_alone_decides)
{
    const vx_world *world = generated((vx_generator){_i, .seed = 7});
    const vx_world *again = generated((vx_generator){_i, .seed = 7});
    const vx_world *other = generated((vx_generator){_i, .seed = 8});
    assert_well_formed(world);
    ck_assert_str_eq(world->format, vx_generator_names[_i]);
    ck_assert(worlds_are_equal(world, again) && !worlds_are_equal(world, other));
    vx_drop(world);
    vx_drop(again);
    vx_drop(other);
}

START_TEST(any_size_is_filled_and_not_overrun)
{
    static const int32_t sizes[][3] = {{1, 1, 1},   {2, 300, 3},  {70, 5, 33},
                                       {40, 24, 1}, {90, 30, 70}, {300, 40, 90}};
    for (size_t i = 0; i < VX_COUNT(sizes); i++) {
        const int32_t *size = sizes[i];
        const vx_world *world =
            generated((vx_generator){_i, random_bits(), {size[0], size[1], size[2]}});
        vx_box bounds = vx_world_bounds(world);
        ck_assert_int_lt(bounds.to[1], size[1]);
        assert_box_eq(bounds, (vx_box){.to = {size[0] - 1, bounds.to[1], size[2] - 1}});
        vx_drop(world);
    }
    const vx_world *world;
    vx_generator huge = {_i, .size = {10000, 10000, 10000}}, flat = {_i, .size = {5, 0, 5}};
    assert_fails(vx_generate(context, &huge, &world), VX_TOO_LARGE, "smaller");
    assert_fails(vx_generate(context, &flat, &world), VX_INVALID, "at least 1");
}

START_TEST(the_sponge_keeps_twenty_cubes_of_twenty_seven)
{
    const vx_world *world = generated((vx_generator){.type = VX_GENERATE_MENGER});
    ck_assert_uint_eq(tally_of(world, NULL), 20 * 20 * 20 * 20);
    vx_drop(world);
}

START_TEST(every_village_has_all_its_parts)
{
    static const char *const parts[] = {"grass",  "water",     "leaves",  "planks", "cobble",
                                        "window", "blue_roof", "plaster", "banner", "lamp"};
    for (int round = 0; round < 8; round++) {
        const vx_world *world =
            generated((vx_generator){VX_GENERATE_VILLAGE, .seed = random_bits()});
        for (size_t i = 0; i < VX_COUNT(parts); i++)
            ck_assert_msg(tally_of(world, parts[i]) > 0, "no %s", parts[i]);
        vx_drop(world);
    }
}

static vx_status generate_small(void *type)
{
    const vx_world *world;
    vx_generator generator = {*(int *)type, 1, {20, 24, 30}};
    VX_TRY(vx_generate(context, &generator, &world));
    ck_assert_int_eq(vx_world_bounds(world).to[2], 29);
    vx_drop(world);
    return VX_OK;
}

START_TEST(generators_survive_a_lack_of_memory)
{
    fail_each_allocation(generate_small, &_i);
}

void tests(TCase *all)
{
    tcase_add_loop_test(all, the_seed_alone_decides, 0, VX_GENERATOR_TYPES);
    tcase_add_loop_test(all, any_size_is_filled_and_not_overrun, 0, VX_GENERATOR_TYPES);
    tcase_add_test(all, the_sponge_keeps_twenty_cubes_of_twenty_seven);
    tcase_add_test(all, every_village_has_all_its_parts);
    tcase_add_loop_test(all, generators_survive_a_lack_of_memory, 0, VX_GENERATOR_TYPES);
}
