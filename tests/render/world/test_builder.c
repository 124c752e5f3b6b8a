#include "tests/support/dense.h"

enum { COLORS = 600, LONGEST = 38 };

static vx_builder *builder_with_colors(void)
{
    vx_builder *builder = vx_builder_new(context, NULL);
    vx_material_id id;
    for (int color = 0; color < COLORS; color++)
        assert_ok(vx_builder_color(builder, (vx_color)VX_HEX(color), &id));
    return builder;
}

/* Picks any order of the axes and either direction along each, and sometimes whole chunks. */
static int64_t random_layout(vx_grid *grid)
{
    int slow = random_int(0, 2), middle = (slow + random_int(1, 2)) % 3;
    int order[3] = {3 - slow - middle, middle, slow};
    bool aligned = random_int(0, 3) == 0;
    int64_t stride = 1, first = 0;
    for (int i = 0; i < 3; i++) {
        int axis = order[i];
        bool backward = random_int(0, 4) == 0;
        grid->size[axis] = aligned ? 16 * random_int(1, 2) : random_int(1, LONGEST);
        grid->origin[axis] = aligned ? 16 * random_int(-2, 0) : random_int(-DENSE_REACH, 0);
        grid->strides[axis] = backward ? -stride : stride;
        first += backward ? (grid->size[axis] - 1) * stride : 0;
        stride *= grid->size[axis];
    }
    return first;
}

static void add_random_grid(vx_builder *builder, dense *model)
{
    static uint16_t wide[LONGEST * LONGEST * LONGEST];
    static uint8_t narrow[VX_COUNT(wide)];
    static const int varieties[] = {1, 2, 5, 20, 255, COLORS};
    int variety = varieties[random_int(0, 5)];
    vx_material_id palette[COLORS + 1];
    for (size_t i = 0; i < VX_COUNT(palette); i++)
        palette[i] = (vx_material_id)(random_int(0, 2) ? random_int(1, COLORS) : VX_AIR);
    for (size_t i = 0; i < VX_COUNT(wide); i++) {
        wide[i] = (uint16_t)(variety == 1 ? 1 : random_int(0, variety));
        narrow[i] = (uint8_t)wide[i];
    }
    vx_grid grid = {.cell_size = variety > 255 ? 2 : (size_t)random_int(1, 2),
                    .palette = random_int(0, 1) ? palette : NULL,
                    .palette_size = VX_COUNT(palette)};
    int64_t first = random_layout(&grid);
    grid.cells = grid.cell_size == 1 ? (void *)&narrow[first] : (void *)&wide[first];
    assert_ok(vx_builder_grid(builder, &grid));

    for (int64_t x = 0; x < grid.size[0]; x++) {
        for (int64_t y = 0; y < grid.size[1]; y++) {
            for (int64_t z = 0; z < grid.size[2]; z++) {
                int64_t index = x * grid.strides[0] + y * grid.strides[1] + z * grid.strides[2];
                vx_material_id id =
                    grid.palette ? palette[wide[first + index]] : wide[first + index];
                if (id != VX_AIR)
                    DENSE_AT(model, x + grid.origin[0], y + grid.origin[1], z + grid.origin[2]) =
                        id;
            }
        }
    }
}

START_TEST(grids_of_any_layout_match_a_dense_array)
{
    static dense model;
    for (int round = 0; round < 30; round++) {
        model = (dense){0};
        vx_builder *builder = builder_with_colors();
        for (int grid = 0; grid < 3; grid++)
            add_random_grid(builder, &model);
        const vx_world *world = finish_world(builder);
        assert_world_is(world, &model);
        vx_drop(world);
    }
}

START_TEST(a_grid_longer_than_a_strip_keeps_its_order)
{
    enum { LENGTH = 5000 };
    uint8_t cells[LENGTH];
    for (int i = 0; i < LENGTH; i++)
        cells[i] = (uint8_t)random_int(0, 15);
    int axis = 2 * _i;
    vx_grid grid = {cells, 1, {-7, -7, -7}, {1, 1, 1}, .strides = {LENGTH, LENGTH, LENGTH}};
    grid.size[axis] = LENGTH;
    grid.strides[axis] = 1;
    vx_builder *builder = vx_builder_new(context, NULL);
    assert_ok(vx_builder_grid(builder, &grid));
    const vx_world *world = finish_world(builder);
    int32_t at[3] = {-7, -7, -7};
    for (int i = 0; i < LENGTH; i++, at[axis]++)
        ck_assert_int_eq(vx_world_voxel(world, at), cells[i]);
    vx_drop(world);
}

START_TEST(values_without_a_material_are_refused)
{
    static uint8_t cells[VX_CHUNK_CELLS] = {VX_BUILTIN_MATERIALS};
    vx_grid grid = {cells, 1, .size = {16, _i ? 16 : 1, 16}, .strides = {1, 256, 16}};
    vx_builder *builder = vx_builder_new(context, NULL);
    assert_fails(vx_builder_grid(builder, &grid), VX_INVALID, "value 16");
    assert_fails(vx_builder_set(builder, 0, 0, 0, 99), VX_INVALID, "value 99");
    vx_builder_free(builder);
}

START_TEST(the_ends_of_the_coordinates_hold_voxels)
{
    vx_builder *builder = vx_builder_new(context, NULL);
    assert_ok(vx_builder_set(builder, INT32_MIN, INT32_MIN, INT32_MIN, VX_SAND));
    vx_box corner = {{INT32_MAX - 40, INT32_MAX - 40, INT32_MAX},
                     {INT32_MAX, INT32_MAX, INT32_MAX}};
    assert_ok(vx_builder_fill(builder, corner, VX_SNOW));
    assert_fails(vx_builder_set(builder, 0, INT32_MAX + 1LL, 0, VX_SAND), VX_INVALID,
                 "y = 2147483648");
    assert_fails(vx_builder_chunk(builder, 1 << 27, 0, 0, NULL), VX_INVALID, "x = 2147483648");
    const vx_world *world = finish_world(builder);
    assert_well_formed(world);
    assert_box_eq(vx_world_bounds(world), VX_ALL_SPACE);
    ck_assert_uint_eq(tally_of(world, NULL), 1 + 41 * 41);
    ck_assert_int_eq(vx_world_voxel(world, corner.to), VX_SNOW);
    ck_assert_ptr_nonnull(chunk_at(world, -(1 << 27), -(1 << 27), -(1 << 27)));
    vx_octree_path path;
    vx_world_path(world, (int32_t[]){INT32_MAX, INT32_MAX, INT32_MAX}, &path);
    ck_assert_ptr_null(vx_path_chunk(&path, (int[]){1, 1, 1}));
    vx_drop(world);
}

START_TEST(scattered_voxels_fit_a_small_budget)
{
    static dense model;
    context->budget->limit = 1 << 20; /* room for 8 open chunks, of the 216 that are touched */
    vx_builder *builder = vx_builder_new(context, NULL);
    for (int i = 0; i < 3000; i++) {
        int x = random_int(-40, 39), y = random_int(-40, 39), z = random_int(-40, 39);
        DENSE_AT(&model, x, y, z) = (vx_material_id)random_int(0, 3);
        assert_ok(vx_builder_set(builder, x, y, z, DENSE_AT(&model, x, y, z)));
    }
    const vx_world *world = finish_world(builder);
    assert_world_is(world, &model);
    vx_drop(world);
}

START_TEST(equal_materials_share_a_number_until_the_table_is_full)
{
    vx_builder *builder = vx_builder_new(context, NULL);
    vx_material_id id;
    assert_ok(vx_builder_material(builder, vx_builtin_material(VX_LAMP), &id));
    ck_assert_int_eq(id, VX_LAMP);
    vx_status status = VX_OK;
    for (int color = 0; status == VX_OK && id < 65535; color++)
        status = vx_builder_color(builder, (vx_color)VX_HEX(color), &id);
    ck_assert_int_eq(id, 65535);
    assert_fails(vx_builder_color(builder, (vx_color){1, 2, 3, 4}, &id), VX_TOO_LARGE, "65,535");
    assert_ok(vx_builder_color(builder, (vx_color)VX_HEX(0x000102), &id));
    ck_assert_int_eq(id, VX_BUILTIN_MATERIALS + 0x102);
    ck_assert(vx_builder_find(builder, "#000102", &id) && id == VX_BUILTIN_MATERIALS + 0x102);
    ck_assert(vx_builder_find(builder, "air", &id) && id == VX_AIR);
    ck_assert(!vx_builder_find(builder, "gold", &id));
    vx_builder_free(builder);
}

START_TEST(a_world_lets_go_of_what_was_drawn)
{
    const vx_world *world = edited_world(NULL, (vx_edit){VX_EDIT_SET, .material = VX_SAND});
    const vx_slot *mesh = &chunk_at(world, 0, 0, 0)->meshes[1];
    void *drawn = vx_new(context, 1, NULL);
    for (int round = 0; round < 2; round++) {
        vx_slot_set(mesh, drawn);
        vx_slot_set(&world->drawing, drawn);
        if (round == 0)
            vx_world_forget_drawing(world);
        else
            vx_drop(world);
        ck_assert(vx_is_sole_owner(drawn));
    }
    vx_drop(drawn);
}

void tests(TCase *all)
{
    tcase_add_test(all, grids_of_any_layout_match_a_dense_array);
    tcase_add_loop_test(all, a_grid_longer_than_a_strip_keeps_its_order, 0, 2);
    tcase_add_loop_test(all, values_without_a_material_are_refused, 0, 2);
    tcase_add_test(all, the_ends_of_the_coordinates_hold_voxels);
    tcase_add_test(all, scattered_voxels_fit_a_small_budget);
    tcase_add_test(all, equal_materials_share_a_number_until_the_table_is_full);
    tcase_add_test(all, a_world_lets_go_of_what_was_drawn);
}
