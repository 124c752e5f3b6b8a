/* Equal inputs give equal values: on any code path, in any window, after any other frame. Each
 * loop runs through the qualities in perspective, and then through them in an orthographic view. */
#include <pthread.h>

#include "tests/support/random_scene.h"

enum { QUALITIES = VX_HIGH + 1, KINDS = 2 * QUALITIES };

static busy_scene scene;

static picture draw_busy_scene(int kind)
{
    make_busy_scene(&scene, (vx_quality)(kind % QUALITIES), kind >= QUALITIES);
    picture image = draw_on(VX_ISA_BASELINE, &scene.frame);
    ck_assert_int_gt(image.report.covered_pixels, 1000);
    return image;
}

static void assert_draws(const vx_frame *frame, picture expected)
{
    picture image = draw(frame);
    assert_part_of(image, expected, (int)frame->window.x, (int)frame->window.y);
    free_picture(image);
}

static void assert_paths_agree(const vx_frame *frame)
{
    picture baseline = draw_on(VX_ISA_BASELINE, frame);
    for (vx_isa isa = VX_ISA_BASELINE + 1; isa <= vx_isa_choose(VX_ISAS - 1); isa++) {
        forget_meshes_and_shadows(&scene.frame);
        picture image = draw_on(isa, frame);
        assert_same_picture(image, baseline);
        ck_assert_int_eq(image.report.covered_pixels, baseline.report.covered_pixels);
        free_picture(image);
    }
    free_picture(baseline);
}

static void flip_switches(vx_look *look)
{
    bool *switches[] = {&look->shadows,  &look->ambient_occlusion, &look->antialias, &look->sky,
                        &look->textures, &look->lighting,          &look->outline};
    for (size_t i = 0; i < VX_COUNT(switches); i++)
        *switches[i] ^= random_int(0, 2) == 0;
    look->background = (vx_color){200, 30, 90, (uint8_t)(random_int(0, 2) * 255 / 2)};
}

START_TEST(every_code_path_equals_the_baseline)
{
    for (int round = 0; round < 3; round++) {
        make_busy_scene(&scene, (vx_quality)(_i % QUALITIES), _i >= QUALITIES);
        if (round > 0)
            flip_switches(&scene.frame.look);
        assert_paths_agree(&scene.frame);
        release_busy_scene(&scene);
    }
}
END_TEST

START_TEST(a_window_equals_its_part_of_the_whole)
{
    make_busy_scene(&scene, (vx_quality)(_i % QUALITIES), _i >= QUALITIES);
    scene.frame.look.outline = _i % 2;
    picture whole = draw(&scene.frame);
    for (int round = 0; round < 9; round++) {
        int x = random_int(0, whole.width - 1), y = random_int(0, whole.height - 1);
        int width = random_int(1, whole.width - x), height = random_int(1, whole.height - y);
        if (round % 3 == 1)
            x = 0, width = whole.width;
        if (round % 3 == 2)
            width = height = 1;
        scene.frame.window = (vx_window){x, y, width, height};
        forget_meshes_and_shadows(&scene.frame);
        assert_draws(&scene.frame, whole);
    }
    free_picture(whole);
    release_busy_scene(&scene);
}
END_TEST

/* Large frames are written past the cache, in whole lines wherever a row's alignment allows. */
START_TEST(a_large_frame_of_any_width_equals_its_bands)
{
    make_busy_scene(&scene, VX_DRAFT, false);
    vx_view *view = &scene.frame.view;
    view->width = 700 + _i, view->height = 400;
    picture whole = draw(&scene.frame);
    for (uint32_t y = 0; y < view->height; y += 200) {
        scene.frame.window = (vx_window){0, y, view->width, 200};
        assert_draws(&scene.frame, whole);
    }
    free_picture(whole);
    release_busy_scene(&scene);
}
END_TEST

START_TEST(earlier_frames_leave_no_trace)
{
    picture first = draw_busy_scene(_i);
    forget_meshes_and_shadows(&scene.frame);
    context->worker = vx_worker_new(context, vx_isa_choose(VX_ISAS - 1));
    for (int round = 0; round < 4; round++) {
        vx_frame other = scene.frame;
        other.view.position = vx_add(other.view.position, random_vector(-8, 8));
        if (round == 1)
            other.light.sun_direction = vx_normalize(random_vector(0.1, 1));
        if (round == 2)
            other.actor_count = 0, other.view.scale_x *= 3, other.view.scale_y *= 3;
        if (round == 3)
            other.look = vx_look_of((vx_quality)((_i + 1) % QUALITIES)), other.light.ticks += 7;
        free_picture(draw(&other));
        assert_draws(&scene.frame, first);
    }
    vx_worker_free(context->worker);
    free_picture(first);
    release_busy_scene(&scene);
}
END_TEST

START_TEST(a_buffer_is_the_same_without_the_others)
{
    picture all = draw_busy_scene(_i), single = blank_picture(&scene.frame);
    const vx_buffers alone[] = {{.color = single.buffers.color},
                                {.depth = single.buffers.depth},
                                {.normals = single.buffers.normals},
                                {.hits = single.buffers.hits}};
    context->worker = vx_worker_new(context, vx_isa_choose(VX_ISAS - 1));
    for (size_t i = 0; i < VX_COUNT(alone); i++)
        assert_ok(vx_frame_draw(context, &scene.frame, &alone[i], &single.report));
    assert_same_picture(single, all);
    vx_worker_free(context->worker);
    free_picture(single);
    free_picture(all);
    release_busy_scene(&scene);
}
END_TEST

typedef struct shared_job {
    vx_task *task;
    void *argument;
    size_t count;
    atomic_size_t taken;
    atomic_bool failed;
} shared_job;

/* Takes the tasks from the last to the first, with a worker of its own. */
static void *take_tasks(void *argument)
{
    shared_job *job = argument;
    vx_context own = {.budget = context->budget};
    own.worker = vx_worker_new(&own, vx_isa_choose(VX_ISAS - 1));
    for (size_t taken; (taken = job->taken++) < job->count;)
        if (job->task(&own, job->argument, job->count - 1 - taken) != VX_OK)
            job->failed = true;
    vx_worker_free(own.worker);
    return NULL;
}

static vx_status run_on_threads(vx_context *caller, size_t count, vx_task *task, void *argument)
{
    shared_job job = {.task = task, .argument = argument, .count = count};
    pthread_t threads[3];
    for (size_t i = 0; i < VX_COUNT(threads); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, take_tasks, &job), 0);
    for (size_t i = 0; i < VX_COUNT(threads); i++)
        pthread_join(threads[i], NULL);
    return job.failed ? vx_fail(caller, VX_IO, "a task failed") : VX_OK;
}

START_TEST(several_workers_draw_what_one_does)
{
    picture alone = draw_busy_scene(_i);
    forget_meshes_and_shadows(&scene.frame);
    static const vx_host host = {.parallel = run_on_threads};
    context->host = &host;
    assert_draws(&scene.frame, alone);
    free_picture(alone);
    release_busy_scene(&scene);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, every_code_path_equals_the_baseline, 0, KINDS);
    tcase_add_loop_test(all, a_window_equals_its_part_of_the_whole, 0, KINDS);
    tcase_add_loop_test(all, a_large_frame_of_any_width_equals_its_bands, 0, 2);
    tcase_add_loop_test(all, earlier_frames_leave_no_trace, 0, KINDS);
    tcase_add_loop_test(all, a_buffer_is_the_same_without_the_others, 0, KINDS);
    tcase_add_loop_test(all, several_workers_draw_what_one_does, 0, KINDS);
}
