#include <stdlib.h>

#include "render/world/define.h"
#include "tests/support/dense.h"

static bool within(double squared, double radius, bool hollow)
{
    bool in_hole = hollow && radius >= 1 && squared <= (radius - 1) * (radius - 1);
    return squared <= radius * radius && !in_hole;
}

/* This uses integers, so that it does not share the edit's rounding. */
static bool in_cylinder(const vx_edit *edit, const int at[3])
{
    int64_t along = 0, length = 0, distance = 0;
    for (int axis = 0; axis < 3; axis++) {
        int64_t span = edit->to[axis] - edit->from[axis], offset = at[axis] - edit->from[axis];
        along += span * offset;
        length += span * span;
        distance += offset * offset;
    }
    double squared = (double)(distance * length - along * along) / (double)length;
    return along >= 0 && along <= length && within(squared, edit->radius, edit->hollow);
}

static bool covers(const vx_edit *edit, const int at[3], vx_material_id old)
{
    bool in_box = true, on_wall = false;
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        in_box = in_box && (at[axis] - edit->from[axis]) * (at[axis] - edit->to[axis]) <= 0;
        on_wall = on_wall || at[axis] == edit->from[axis] || at[axis] == edit->to[axis];
        squared += (at[axis] - edit->center.at[axis]) * (at[axis] - edit->center.at[axis]);
    }
    switch (edit->op) {
    case VX_EDIT_BOX:
        return in_box && (on_wall || !edit->hollow);
    case VX_EDIT_SPHERE:
        return within(squared, edit->radius, edit->hollow);
    case VX_EDIT_CYLINDER:
        return in_cylinder(edit, at);
    case VX_EDIT_REPLACE:
        return in_box && old == edit->find;
    default:
        return at[0] == edit->at[0] && at[1] == edit->at[1] && at[2] == edit->at[2];
    }
}

static vx_edit random_edit(void)
{
    static const vx_edit_op ops[] = {VX_EDIT_SET,    VX_EDIT_BOX,      VX_EDIT_BOX,
                                     VX_EDIT_SPHERE, VX_EDIT_CYLINDER, VX_EDIT_REPLACE};
    vx_edit edit = {.op = ops[random_int(0, 5)]};
    edit.material = (vx_material_id)random_int(0, 3);
    edit.find = (vx_material_id)random_int(0, 3);
    edit.hollow = random_int(0, 2) == 0;
    edit.radius = random_int(0, edit.op == VX_EDIT_SPHERE ? 60 : 28) / 2.0;
    bool aligned = random_int(0, 2) == 0, cylinder = edit.op == VX_EDIT_CYLINDER;
    int reach = cylinder ? 25 : DENSE_REACH - 1;
    for (int axis = 0; axis < 3; axis++) {
        edit.at[axis] = random_int(-reach, reach);
        edit.from[axis] = aligned && !cylinder ? -32 : random_int(-reach, reach);
        edit.to[axis] = aligned ? 16 * random_int(-1, 2 - cylinder) - 1 : random_int(-reach, reach);
        edit.center.at[axis] = random_int(-18, 18) / 2.0;
        if (cylinder && aligned && axis > 0)
            edit.to[axis] = edit.from[axis];
    }
    edit.to[0] += cylinder && edit.to[0] == edit.from[0] ? (edit.to[0] > 0 ? -1 : 1) : 0;
    return edit;
}

START_TEST(random_edits_match_a_dense_array)
{
    static dense model, before;
    const vx_world *world = world_of_dense(&model);
    for (int round = 0; round < 12; round++) {
        before = model;
        vx_builder *builder = vx_builder_new(context, world);
        for (int edits = random_int(1, 6); edits > 0; edits--) {
            vx_edit edit = random_edit();
            assert_ok(vx_builder_edit(builder, &edit));
            FOR_DENSE()
                if (covers(&edit, (int[]){x, y, z}, DENSE_AT(&model, x, y, z)))
                    DENSE_AT(&model, x, y, z) = edit.material;
        }
        const vx_world *edited = finish_world(builder), *direct = world_of_dense(&model);
        assert_world_is(edited, &model);
        assert_world_is(world, &before);
        ck_assert(worlds_are_equal(edited, direct));
        vx_drop(direct);
        vx_drop(world);
        world = edited;
    }
    vx_drop(world);
}

START_TEST(a_line_is_thin_unbroken_and_the_same_both_ways)
{
    for (int round = 0; round < 40; round++) {
        vx_edit edit = {VX_EDIT_LINE, .material = VX_METAL}, back = edit;
        int steps = 0, reach = round;
        for (int axis = 0; axis < 3; axis++) {
            edit.from[axis] = back.to[axis] = random_int(-reach, reach);
            edit.to[axis] = back.from[axis] = random_int(-reach, reach);
            int span = abs(edit.to[axis] - edit.from[axis]);
            steps = span > steps ? span : steps;
        }
        const vx_world *world = edited_world(NULL, edit), *reversed = edited_world(NULL, back);
        ck_assert_uint_eq(tally_of(world, NULL), steps + 1);
        ck_assert(vx_world_voxel(world, edit.from) && vx_world_voxel(world, edit.to));
        ck_assert(worlds_are_equal(world, reversed));
        vx_drop(world);
        vx_drop(reversed);
    }
    const vx_world *world = edited_world(NULL, (vx_edit){VX_EDIT_LINE, 1, .to = {4, -1, 3}});
    const int32_t voxels[][3] = {{1, 0, 1}, {2, -1, 2}, {3, -1, 2}};
    for (size_t i = 0; i < VX_COUNT(voxels); i++)
        ck_assert_int_eq(vx_world_voxel(world, voxels[i]), 1);
    vx_drop(world);
}

START_TEST(layers_and_lists_place_voxels)
{
    static dense model;
    const char *ground[] = {"#█", " é#"}, *upper[] = {".x"};
    vx_floor_plan layers[] = {{ground, 2}, {upper, 1}};
    vx_legend_entry legend[] = {{"#", VX_BRICK}, {"é", VX_SAND}, {"█", VX_SNOW}, {"x", VX_AIR}};
    vx_voxel voxels[] = {{{-1, 3, 5}, VX_LAMP}, {{0, 3, 5}, VX_LAMP}, {{-1, 2, 6}, VX_LAVA}};
    vx_edit list = {VX_EDIT_VOXELS, .voxels = voxels, .voxel_count = 3};
    vx_edit plan = {VX_EDIT_LAYERS,   .at = {-1, 2, 5}, .layers = layers,
                    .layer_count = 2, .legend = legend, .legend_size = 4};
    const vx_world *base = edited_world(NULL, list), *world = edited_world(base, plan);
    DENSE_AT(&model, -1, 2, 5) = DENSE_AT(&model, 1, 2, 6) = VX_BRICK;
    DENSE_AT(&model, 0, 2, 5) = VX_SNOW;
    DENSE_AT(&model, 0, 2, 6) = VX_SAND;
    DENSE_AT(&model, -1, 2, 6) = VX_LAVA;
    DENSE_AT(&model, -1, 3, 5) = VX_LAMP;
    assert_world_is(world, &model);

    vx_builder *builder = vx_builder_new(context, NULL);
    plan.legend_size = 2;
    assert_fails(vx_builder_edit(builder, &plan), VX_INVALID, "\"█\" in row 0 of layer 0");
    vx_builder_free(builder);
    vx_drop(base);
    vx_drop(world);
}

START_TEST(an_edit_shares_what_it_leaves_alone)
{
    static dense model;
    FOR_DENSE()
        DENSE_AT(&model, x, y, z) = (vx_material_id)random_int(0, 2);
    const vx_world *base = world_of_dense(&model);
    vx_builder *builder = vx_builder_new(context, base);
    assert_ok(vx_builder_set(builder, 1, 1, 1, VX_LAMP));
    assert_ok(vx_builder_set(builder, 17, 1, 1, DENSE_AT(&model, 17, 1, 1)));
    const vx_world *world = finish_world(builder);
    ck_assert_ptr_ne(chunk_at(world, 0, 0, 0), chunk_at(base, 0, 0, 0));
    ck_assert_ptr_eq(chunk_at(world, 1, 0, 0), chunk_at(base, 1, 0, 0));
    ck_assert_ptr_eq(world->root->children[0], base->root->children[0]);
    ck_assert_ptr_eq(world->materials, base->materials);
    vx_drop(base);
    vx_drop(world);
}

START_TEST(a_huge_solid_costs_its_surface_or_is_refused)
{
    context->budget->limit = 16 << 20;
    vx_edit box = {VX_EDIT_BOX, VX_STONE, .from = {-250, -250, -250}, .to = {249, 249, 249}};
    const vx_world *world = edited_world(NULL, box);
    ck_assert_uint_eq(tally_of(world, "stone"), 500 * 500 * 500);

    vx_edit upper_half = {VX_EDIT_BOX, VX_AIR, .from = {INT32_MIN, 0, INT32_MIN},
                          .to = {INT32_MAX, INT32_MAX, INT32_MAX}};
    const vx_world *cut = edited_world(world, upper_half);
    ck_assert_uint_eq(tally_of(cut, "stone"), 500 * 250 * 500);

    vx_builder *builder = vx_builder_new(context, NULL);
    const vx_edit absurd[] = {{VX_EDIT_SPHERE, 1, .radius = 1e8},
                              {VX_EDIT_SPHERE, 1, .radius = 2000},
                              {VX_EDIT_CYLINDER, 1, .radius = 1e6},
                              {VX_EDIT_LINE, 1, .to = {INT32_MIN, INT32_MAX, 5}},
                              {VX_EDIT_REPLACE, 1, VX_AIR, .to = {1 << 20, 0, 1 << 20}}};
    for (size_t i = 0; i < VX_COUNT(absurd); i++)
        assert_fails(vx_builder_edit(builder, &absurd[i]), VX_TOO_LARGE, "--max-memory");
    vx_edit beyond = {VX_EDIT_SPHERE, 1, .center = {{1e300, 0, 0}}, .radius = 1};
    assert_fails(vx_builder_edit(builder, &beyond), VX_INVALID, "toward the origin");
    vx_builder_free(builder);
    vx_drop(world);
    vx_drop(cut);
}

static vx_status past_deadline(vx_context *polled)
{
    return --*(int *)polled->job > 0 ? VX_OK : vx_fail(polled, VX_DEADLINE, "too late");
}

START_TEST(a_long_edit_heeds_the_deadline)
{
    static const vx_host host = {.poll = past_deadline};
    static int polls = 50;
    context->host = &host;
    context->job = &polls;
    vx_builder *builder = vx_builder_new(context, NULL);
    vx_edit sphere = {VX_EDIT_SPHERE, 1, .radius = 3000};
    assert_fails(vx_builder_edit(builder, &sphere), VX_DEADLINE, "too late");
    vx_builder_free(builder);
}

/* Stairs of "oak" that face north at the origin, and a cube of it far above. */
static const vx_world *oak_world(void)
{
    vx_builder *builder = vx_builder_new(context, NULL);
    vx_material oak = vx_plain_material("oak", (vx_color)VX_HEX(0x806040));
    vx_material_id cube, stairs;
    assert_ok(vx_builder_material(builder, &oak, &cube));
    oak.shape.kind = VX_SHAPE_STAIRS;
    assert_ok(vx_builder_material(builder, &oak, &stairs));
    assert_ok(vx_builder_set(builder, 0, 0, 0, stairs));
    assert_ok(vx_builder_set(builder, 0, 50, 0, cube));
    assert_ok(vx_builder_fill(builder, (vx_box){{0, 1, 0}, {2, 2, 0}}, VX_STONE));
    return finish_world(builder);
}

START_TEST(a_name_stands_for_all_its_materials)
{
    const vx_world *base = oak_world();
    ck_assert_uint_eq(tally_of(base, "oak"), 2);
    const vx_world *replaced =
        edited_world(base, (vx_edit){VX_EDIT_REPLACE, VX_SAND, 16, .to = {99, 99, 99}});
    ck_assert_uint_eq(tally_of(replaced, "sand"), 2);

    vx_builder *builder = vx_builder_new(context, base);
    assert_ok(vx_builder_define(builder, &(vx_material_change){"oak", .hidden = &(bool){true}}));
    const vx_world *hidden = finish_world(builder);
    ck_assert_ptr_eq(hidden->root, base->root);
    ck_assert_uint_eq(tally_of(hidden, "oak"), 2);
    ck_assert_int_eq(hidden->materials[17].shape.kind, VX_SHAPE_STAIRS);
    assert_box_eq(vx_world_visible_bounds(hidden), (vx_box){{0, 1, 0}, {2, 2, 0}});
    assert_box_eq(vx_world_visible_bounds(base), (vx_box){{0, 0, 0}, {2, 50, 0}});
    vx_drop(base);
    vx_drop(replaced);
    vx_drop(hidden);
}

START_TEST(a_definition_changes_only_what_it_gives)
{
    vx_builder *builder = vx_builder_new(context, NULL);
    const vx_surface *brick = &vx_builtin_material(VX_BRICK)->surfaces[VX_SIDE_SIDE];
    vx_color red = VX_HEX(0xff0000), tint = {0, 0, 255, 51};
    assert_ok(vx_builder_define(builder, &(vx_material_change){"water", .color = &red}));
    assert_ok(
        vx_builder_define(builder, &(vx_material_change){"ice", &tint, .textures[1] = brick}));
    assert_fails(vx_builder_define(builder, &(vx_material_change){.name = "air"}), VX_INVALID,
                 "air");
    size_t count;
    const vx_material *materials = vx_builder_materials(builder, &count);
    const vx_material *water = &materials[VX_WATER], *ice = &materials[count - 1];
    ck_assert_uint_eq(count, VX_BUILTIN_MATERIALS + 1);
    ck_assert(water->animated && water->opacity == vx_builtin_material(VX_WATER)->opacity);
    ck_assert(water->surfaces[0].pattern == VX_PATTERN_PLAIN && water->surfaces[0].color.r == 255);
    ck_assert_float_eq(ice->opacity, 0.2f);
    ck_assert(ice->surfaces[0].pattern == VX_PATTERN_PLAIN && ice->surfaces[1].color.b == 255);
    ck_assert_int_eq(ice->surfaces[1].pattern, VX_PATTERN_BRICK);
    vx_builder_free(builder);
}

START_TEST(a_paste_turns_as_yaw_does)
{
    static dense source, model;
    scatter_dense(&source, 20);
    scatter_dense(&model, DENSE_REACH);
    const vx_world *stamp = world_of_dense(&source), *base = world_of_dense(&model);
    vx_box box = vx_world_bounds(stamp);
    vx_edit edit = {VX_EDIT_PASTE, .world = stamp, .at = {-3, -20, -36}, .turns = _i};
    FOR_DENSE() {
        int u = x - box.from[0], v = z - box.from[2];
        for (int turn = 0; turn < (_i + 4) % 4; turn++) {
            int east = (int)vx_box_side(box, turn % 2 ? 0 : 2) - 1 - v;
            v = u;
            u = east;
        }
        if (DENSE_AT(&source, x, y, z) != VX_AIR)
            DENSE_AT(&model, u - 3, y - box.from[1] - 20, v - 36) = DENSE_AT(&source, x, y, z);
    }
    const vx_world *world = edited_world(base, edit);
    assert_world_is(world, &model);
    vx_drop(stamp);
    vx_drop(base);
    vx_drop(world);
}

START_TEST(a_paste_brings_its_materials_and_turns_their_shapes)
{
    const vx_world *stamp = oak_world();
    vx_builder *builder = vx_builder_new(context, NULL);
    assert_ok(vx_builder_define(builder, &(vx_material_change){"stone", .emissive = &(float){1}}));
    assert_ok(vx_builder_define(builder, &(vx_material_change){.name = "gold"}));
    assert_ok(vx_builder_edit(builder, &(vx_edit){VX_EDIT_PASTE, .world = stamp, .turns = 1}));
    const vx_world *world = finish_world(builder);
    const vx_material *stairs = &world->materials[vx_world_voxel(world, (int32_t[]){0, 0, 0})];
    ck_assert_str_eq(stairs->name, "oak");
    ck_assert(stairs->shape.kind == VX_SHAPE_STAIRS && stairs->shape.turns == 1);
    ck_assert_int_eq(vx_world_voxel(world, (int32_t[]){0, 1, 2}), VX_STONE);
    vx_drop(stamp);
    vx_drop(world);
}

static vx_status edit_in_every_way(void *base)
{
    const vx_edit edits[] = {
        {VX_EDIT_BOX, VX_SAND, .from = {64, 64, 64}, .to = {95, 95, 95}},
        {VX_EDIT_SPHERE, VX_AIR, .center = {{72, 72, 72}}, .radius = 1},
        {VX_EDIT_REPLACE, VX_SNOW, VX_SAND, .to = {99, 99, 99}},
        {VX_EDIT_PASTE, .world = base, .at = {5, 0, 0}, .turns = 1},
    };
    const vx_world *world = NULL;
    vx_builder *builder = vx_builder_new(context, base);
    vx_status status =
        builder ? vx_builder_define(builder, &(vx_material_change){.name = "gold"}) : VX_NO_MEMORY;
    for (size_t i = 0; status == VX_OK && i < VX_COUNT(edits); i++)
        status = vx_builder_edit(builder, &edits[i]);
    if (status == VX_OK)
        status = vx_builder_finish(builder, NULL, &world);
    if (status == VX_OK)
        ck_assert_int_eq(vx_world_voxel(world, (int32_t[]){72, 72, 74}), VX_SNOW);
    vx_builder_free(builder);
    vx_drop(world);
    return status;
}

START_TEST(edits_survive_a_lack_of_memory)
{
    const vx_world *base = oak_world();
    fail_each_allocation(edit_in_every_way, (void *)base);
    vx_drop(base);
}

void tests(TCase *all)
{
    tcase_add_test(all, random_edits_match_a_dense_array);
    tcase_add_test(all, a_line_is_thin_unbroken_and_the_same_both_ways);
    tcase_add_test(all, layers_and_lists_place_voxels);
    tcase_add_test(all, an_edit_shares_what_it_leaves_alone);
    tcase_add_test(all, a_huge_solid_costs_its_surface_or_is_refused);
    tcase_add_test(all, a_long_edit_heeds_the_deadline);
    tcase_add_test(all, a_name_stands_for_all_its_materials);
    tcase_add_test(all, a_definition_changes_only_what_it_gives);
    tcase_add_loop_test(all, a_paste_turns_as_yaw_does, -1, 3);
    tcase_add_test(all, a_paste_brings_its_materials_and_turns_their_shapes);
    tcase_add_test(all, edits_survive_a_lack_of_memory);
}
