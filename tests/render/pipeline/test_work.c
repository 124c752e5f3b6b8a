/* Tests which meshes a frame builds, and how it fails when memory or time runs out. */
#include "tests/support/random_scene.h"

static uint64_t chunks_built_for(const vx_world *world, vx_view view)
{
    vx_frame frame = plain_frame(world, view, VX_DRAFT);
    picture image = draw(&frame);
    free_picture(image);
    return image.report.chunks_rebuilt;
}

START_TEST(an_edit_rebuilds_its_chunk_and_at_a_border_the_neighbour)
{
    const vx_world *world = WORLD_OF({{{0, 2, 0}, {63, 8, 63}}, paint(0x808080ff)});
    vx_view view = plan_view(64, 2);
    ck_assert_int_eq(chunks_built_for(world, view), 16);
    ck_assert_int_eq(chunks_built_for(world, view), 0);

    const vx_world *inside = edited_world(world, (vx_edit){VX_EDIT_SET, VX_AIR, .at = {24, 8, 24}});
    const vx_world *border = edited_world(world, (vx_edit){VX_EDIT_SET, VX_AIR, .at = {31, 8, 24}});
    ck_assert_int_eq(chunks_built_for(inside, view), 1);
    ck_assert_int_eq(chunks_built_for(border, view), 2);
    vx_drop(inside);
    vx_drop(border);
    vx_drop(world);
}
END_TEST

START_TEST(an_edited_world_looks_like_one_that_was_never_drawn)
{
    static busy_scene scene;
    make_busy_scene(&scene, VX_STANDARD, false);
    for (int round = 0; round < 6; round++) {
        free_picture(draw(&scene.frame));
        const vx_world *base = scene.frame.world;
        int32_t x = random_int(0, 1) * 16 + random_int(14, 17), z = random_int(14, 33);
        scene.frame.world =
            edited_world(base, (vx_edit){VX_EDIT_BOX, round % 2 ? VX_AIR : VX_SNOW,
                                         .from = {x, 5, z}, .to = {x, random_int(14, 17), z + 6}});
        picture warm = draw(&scene.frame);
        vx_drop(base);
        vx_world_forget_drawing(scene.frame.world);
        picture cold = draw(&scene.frame);
        assert_same_picture(warm, cold);
        free_picture(warm);
        free_picture(cold);
    }
    release_busy_scene(&scene);
}
END_TEST

START_TEST(chunks_behind_a_wall_or_the_camera_are_not_meshed)
{
    vx_builder *builder = vx_builder_new(context, NULL);
    add_block(builder, (block){{{-16, -16, -8}, {15, 15, -8}}, paint(0x808080ff)});
    for (int32_t z = 40; z < 2000; z += 16) {
        add_block(builder, (block){{{1, 1, z}, {2, 2, z}}, paint(0x808080ff)});
        add_block(builder, (block){{{1, 1, -z}, {2, 2, -z}}, paint(0x808080ff)});
    }
    const vx_world *world = finish_world(builder);
    ck_assert_int_eq(
        chunks_built_for(world, perspective_view(vx_vec(0.3, 0.2, 4), vx_vec(0, 0, -8), 90, 90)),
        4);
    vx_drop(world);
}
END_TEST

START_TEST(a_frame_without_memory_fails_cleanly)
{
    vx_material stairs = *vx_builtin_material(VX_PLANKS);
    stairs.shape.kind = VX_SHAPE_STAIRS;
    const vx_world *world = WORLD_OF({{{-4, 0, 1}, {4, 1, 8}}, *vx_builtin_material(VX_GRASS)},
                                     {{{1, 2, 2}, {2, 3, 3}}, *vx_builtin_material(VX_WATER)},
                                     {{{-2, 2, 2}, {-2, 2, 4}}, stairs});
    vx_actor actors[] = {{.world = WORLD_OF({{{1, 4, 5}, {2, 4, 5}}, paint(0xff0000ff)}),
                          .placement = vx_mat4_identity()},
                         box_actor(vx_vec(0, 2, 6), vx_vec(1, 3, 7), paint(0x0000ff80))};
    vx_view view = perspective_view(vx_vec(6, 9, 14), vx_vec(0, 2, 4), 40, 30);
    vx_frame frame = plain_frame(world, view, (vx_quality)_i);
    frame.actors = actors;
    frame.actor_count = VX_COUNT(actors);
    frame.look.outline = true;
    assert_draws_or_fails_cleanly(frame);
    vx_drop(actors[0].world);
    vx_drop(world);
}
END_TEST

static vx_status stop_when_out_of_polls(vx_context *polled)
{
    int *left = polled->job;
    return (*left)-- > 0 ? VX_OK : vx_fail(polled, VX_DEADLINE, "out of time");
}

START_TEST(a_frame_that_was_stopped_spoils_no_later_one)
{
    static busy_scene scene;
    static const vx_host host = {.poll = stop_when_out_of_polls};
    make_busy_scene(&scene, VX_STANDARD, false);
    picture expected = draw(&scene.frame), image = blank_picture(&scene.frame);
    vx_world_forget_drawing(scene.frame.world);
    context->worker = vx_worker_new(context, vx_isa_choose(VX_ISAS - 1));
    context->host = &host;
    int polls = 0;
    for (vx_status status = VX_DEADLINE; status != VX_OK; polls = 2 * polls + 1) {
        int left = polls;
        context->job = &left;
        status = vx_frame_draw(context, &scene.frame, &image.buffers, &image.report);
        context->job = NULL;
        ck_assert_int_eq(status, left < 0 ? VX_DEADLINE : VX_OK);
    }
    ck_assert_int_gt(polls, 1);
    assert_same_picture(image, expected);
    vx_worker_free(context->worker);
    free_picture(image);
    free_picture(expected);
    release_busy_scene(&scene);
}
END_TEST

/* The frame is one tile and the actors' world is one chunk, so nothing else would poll. */
START_TEST(many_small_actors_are_drawn_with_looks_at_the_deadline)
{
    enum { ACTORS = 200 };
    static vx_actor actors[ACTORS];
    static const vx_host host = {.poll = stop_when_out_of_polls};
    const vx_world *world = WORLD_OF({{{0, 0, 0}, {3, 3, 3}}, paint(0x808080ff)});
    for (int i = 0; i < ACTORS; i++)
        actors[i] = (vx_actor){.world = world, .placement = vx_mat4_identity()};
    vx_frame frame = plain_frame(world, plan_view(4, 4), VX_DRAFT);
    frame.actors = actors, frame.actor_count = ACTORS;
    picture image = draw(&frame);
    int left = ACTORS + ACTORS / 2; /* preparing the actors takes one each */
    context->worker = vx_worker_new(context, VX_ISA_BASELINE);
    context->host = &host, context->job = &left;
    ck_assert_int_eq(vx_frame_draw(context, &frame, &image.buffers, &image.report), VX_DEADLINE);
    context->job = NULL;
    vx_worker_free(context->worker);
    free_picture(image);
    vx_drop(world);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, an_edit_rebuilds_its_chunk_and_at_a_border_the_neighbour);
    tcase_add_test(all, an_edited_world_looks_like_one_that_was_never_drawn);
    tcase_add_test(all, chunks_behind_a_wall_or_the_camera_are_not_meshed);
    tcase_add_loop_test(all, a_frame_without_memory_fails_cleanly, VX_DRAFT, VX_HIGH + 1);
    tcase_add_test(all, many_small_actors_are_drawn_with_looks_at_the_deadline);
    tcase_add_test(all, a_frame_that_was_stopped_spoils_no_later_one);
}
