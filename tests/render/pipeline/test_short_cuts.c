/* The kernels' short cuts give the very values of the long way. */
#include "tests/support/random_scene.h"

static dense model;

/* One tile, in which a voxel is less than a pixel wide. */
static vx_view distant_view(vx_vec3 position, double pixels_a_voxel)
{
    vx_view view = perspective_view(position, vx_vec(0, 0, 0), 75, 61);
    view.scale_x = view.scale_y = pixels_a_voxel * vx_length(position);
    return view;
}

/* A world's first frame is drawn chunk by chunk, and later ones as dust. */
static void assert_dust_changes_nothing(const vx_world *world, vx_view view)
{
    vx_frame frame = plain_frame(world, view, VX_DRAFT);
    for (vx_isa isa = VX_ISA_BASELINE; isa <= vx_isa_choose(VX_ISAS - 1); isa++) {
        vx_world_forget_drawing(world);
        picture first = draw_on(isa, &frame);
        ck_assert_int_gt(first.report.covered_pixels, 20);
        size_t without_dust = context->budget->used;
        picture second = draw_on(isa, &frame);
        ck_assert_uint_gt(context->budget->used, without_dust);
        ck_assert_uint_eq(second.report.chunks_rebuilt, 0);
        ck_assert_uint_eq(second.report.covered_pixels, first.report.covered_pixels);
        assert_same_picture(second, first);
        free_picture(second);
        free_picture(first);
    }
}

START_TEST(dust_is_drawn_as_its_chunks_are)
{
    random_voxels(&model);
    const vx_world *world = world_of_dense(&model);
    for (int round = 0; round < 6; round++) {
        double distance = random_real(600, round % 2 ? 2000 : 200000);
        vx_view view = distant_view(vx_scale(vx_normalize(random_vector(-1, 1)), distance),
                                    random_real(0.15, 0.45));
        view.center_x += random_real(-30, 30);
        if (round % 3 == 2)
            view.near = distance - random_real(5, 30), view.far = distance + random_real(5, 30);
        assert_dust_changes_nothing(world, view);
    }
    vx_drop(world);
}
END_TEST

/* Along an axis, whole rows of pixels lie on the edges between materials and between chunks. */
START_TEST(so_it_is_where_faces_tie)
{
    random_voxels(&model);
    const vx_world *world = world_of_dense(&model);
    const vx_vec3 places[] = {{.at = {0, 0, 1024}}, {.at = {-1024, 0, 0}}, {.at = {800, 800, 0}}};
    for (size_t i = 0; i < VX_COUNT(places); i++)
        assert_dust_changes_nothing(world, distant_view(places[i], 0.25));
    vx_drop(world);
}
END_TEST

/* The middle column of rays runs between two chunks, and grazes a block in each. */
START_TEST(so_it_is_where_the_earlier_chunk_lies_farther_off)
{
    const vx_world *world = WORLD_OF({{{16, 0, 2}, {30, 15, 5}}, paint(0xff0000ff)},
                                     {{{1, 0, 8}, {15, 15, 11}}, paint(0x0000ffff)});
    vx_view view = distant_view(vx_vec(0, 0, 1024), 0.25);
    view.position.x = 16;
    assert_dust_changes_nothing(world, view);
    vx_drop(world);
}
END_TEST

/* The kernel keeps a material in the high half of a word, where this one is the sign. */
START_TEST(so_it_is_with_the_material_32768)
{
    vx_builder *builder = vx_builder_new(context, NULL);
    for (int32_t id = VX_METAL + 1; id < 32768; id++) {
        int32_t x = id % 32, y = id / 32 % 32, z = id / 1024;
        add_block(builder, (block){{{x, y, z}, {x, y, z}}, paint((uint32_t)id << 8 | 255)});
    }
    add_block(builder, (block){{{-20, -20, 40}, {20, 20, 40}}, paint(0xff0000ff)});
    const vx_world *world = finish_world(builder);
    ck_assert_int_eq(vx_world_voxel(world, (int32_t[]){0, 0, 40}), 32768);
    assert_dust_changes_nothing(world, distant_view(vx_vec(300, 200, 1024), 0.25));
    vx_drop(world);
}
END_TEST

START_TEST(dust_without_memory_fails_cleanly)
{
    const vx_world *world = WORLD_OF({{{2, 2, 2}, {40, 20, 9}}, paint(0xff0000ff)});
    vx_view view = distant_view(vx_vec(300, 200, 1024), 0.25);
    assert_dust_changes_nothing(world, view);
    assert_draws_or_fails_cleanly(plain_frame(world, view, VX_DRAFT));
    vx_drop(world);
}
END_TEST

/* Fog sends every cell the long way, even where it begins beyond all that is seen. */
START_TEST(even_cells_are_shaded_as_the_others_are)
{
    busy_scene scene;
    make_busy_scene(&scene, VX_DRAFT, _i % 2);
    vx_frame *frame = &scene.frame;
    frame->view.scale_x *= 3, frame->view.scale_y *= 3;
    frame->look.sky = false;
    frame->light.fog_start = frame->light.fog_end = 1e6f;
    picture plain = draw(frame);
    frame->light.fog_end *= 2;
    picture foggy = draw(frame);
    ck_assert_int_gt(plain.report.covered_pixels, 1000);
    assert_same_picture(plain, foggy);
    free_picture(foggy);
    free_picture(plain);
    release_busy_scene(&scene);
}
END_TEST

START_TEST(so_they_are_with_more_textures_than_are_kept_lit)
{
    vx_builder *builder = vx_builder_new(context, NULL);
    for (int32_t x = 0; x < 8; x++)
        for (int32_t z = 0; z < 8; z++)
            add_block(builder,
                      (block){{{x, 0, z}, {x, 0, z}}, paint((uint32_t)random_bits() | 255)});
    const vx_world *world = finish_world(builder);
    vx_frame frame = plain_frame(world, plan_view(8, 16), VX_DRAFT);
    picture plain = draw(&frame);
    frame.light.fog_start = 1e6f, frame.light.fog_end = 2e6f;
    picture foggy = draw(&frame);
    ck_assert_int_eq(plain.report.covered_pixels, 128 * 128);
    assert_same_picture(plain, foggy);
    free_picture(foggy);
    free_picture(plain);
    vx_drop(world);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, dust_is_drawn_as_its_chunks_are, 0, 3);
    tcase_add_loop_test(all, so_it_is_where_faces_tie, 0, 3);
    tcase_add_test(all, so_it_is_where_the_earlier_chunk_lies_farther_off);
    tcase_add_test(all, so_it_is_with_the_material_32768);
    tcase_add_test(all, dust_without_memory_fails_cleanly);
    tcase_add_loop_test(all, even_cells_are_shaded_as_the_others_are, 0, 4);
    tcase_add_test(all, so_they_are_with_more_textures_than_are_kept_lit);
}
