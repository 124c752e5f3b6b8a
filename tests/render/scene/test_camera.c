#include "render/scene/camera.h"
#include "render/scene/camera_view.h"
#include "render/scene/export.h"
#include "tests/support/geometry.h"

#define SET VX_CAMERA_SET
#define GIVEN(key) .given[VX_CAMERA_##key] = true

static const vx_framing yard = {800, 600, .subject = {{{0, 0, 0}}, {{10, 3, 4}}}};

static vx_shot resolved(const vx_camera *camera, const vx_framing *framing)
{
    vx_shot shot;
    assert_ok(vx_camera_resolve(context, camera, framing, &shot));
    return shot;
}

static vx_framing random_framing(void)
{
    vx_vec3 low = vx_add(random_vector(-50, 50), vx_vec(random_int(-1, 1) * 2e9, 0, 0));
    vx_vec3 size = random_vector(1, random_int(0, 1) ? 4 : 300);
    return (vx_framing){random_int(20, 900), random_int(20, 900),
                        .subject = {low, vx_add(low, size)}};
}

static vx_camera random_fitted_camera(void)
{
    vx_camera camera = {0};
    SET(&camera, YAW, yaw, random_real(-400, 400));
    SET(&camera, PITCH, pitch, random_real(-90, 90));
    SET(&camera, ROLL, roll, random_real(-40, 40));
    SET(&camera, MARGIN, margin, random_real(0.1, 0.3));
    int lens = random_int(0, 3);
    if (lens < VX_PROJECTIONS)
        SET(&camera, PROJECTION, projection, lens);
    else
        SET(&camera, INTRINSICS, intrinsics, ((vx_intrinsics){900, 1100, random_real(0, 200), 80}));
    if (lens == VX_PERSPECTIVE)
        SET(&camera, FOV, fov, random_real(1, 60));
    return camera;
}

/* Returns the subject's bounds in fractions of the image, with the depth as z. It fails if the view
 * clips the subject. */
static vx_bounds projected(const vx_view *view, const vx_framing *framing)
{
    vx_bounds seen = VX_NO_BOUNDS;
    for (int i = 0; i < VX_CORNERS; i++) {
        vx_image_point point;
        ck_assert(vx_view_project(view, vx_bounds_corner(framing->subject, i), &point));
        ck_assert(point.in_view);
        seen = vx_bounds_including(
            seen, vx_vec(point.x / view->width, point.y / view->height, point.depth));
    }
    return seen;
}

static void assert_same_view(const vx_view *a, const vx_view *b, double tolerance)
{
    ck_assert_int_eq(a->orthographic, b->orthographic);
    assert_near(a->position, b->position, tolerance * (1 + vx_length(a->position)));
    assert_near(a->right, b->right, tolerance);
    assert_near(a->up, b->up, tolerance);
    assert_near(a->forward, b->forward, tolerance);
    assert_near(vx_vec(a->scale_x / b->scale_x, a->scale_y / b->scale_y, a->near / b->near),
                vx_vec(1, 1, 1), tolerance * 1e4);
    assert_near(vx_vec(a->center_x, a->center_y, 0), vx_vec(b->center_x, b->center_y, 0),
                tolerance * 1e3);
}

static void assert_comes_back(const vx_shot *shot, const vx_framing *framing)
{
    vx_shot again = resolved(&shot->camera, framing);
    assert_same_view(&again.view, &shot->view, 0);
}

START_TEST(a_fitted_box_is_centred_and_touches_the_margin)
{
    for (int i = 0; i < 500; i++) {
        vx_framing framing = random_framing();
        vx_camera camera = random_fitted_camera();
        vx_shot shot = resolved(&camera, &framing);
        vx_bounds seen = projected(&shot.view, &framing);
        ck_assert_double_eq_tol(seen.low.x + seen.high.x, 1, 1e-3);
        ck_assert_double_eq_tol(seen.low.y + seen.high.y, 1, 1e-3);
        /* A wide view may reach a corner before it reaches the margin. */
        if (seen.low.z > vx_length(vx_sub(framing.subject.high, framing.subject.low)) / 1000)
            ck_assert_double_eq_tol(vx_min(seen.low.x, seen.low.y), camera.margin, 1e-3);
        assert_comes_back(&shot, &framing);
    }
}
END_TEST

START_TEST(a_fitted_camera_never_clips)
{
    const vx_framing speck = {64, 64, .subject = {{{0, 0, 0}}, {{0.01, 0.01, 0.01}}}};
    vx_shot shot = resolved(&(vx_camera){0}, &speck);
    ck_assert_double_gt(projected(&shot.view, &speck).high.y, 0.8);
    const vx_camera cameras[] = {{GIVEN(FOV), .fov = 179}, {GIVEN(NEAR), .near = 50}};
    for (size_t i = 0; i < VX_COUNT(cameras); i++) {
        shot = resolved(&cameras[i], &yard);
        projected(&shot.view, &yard);
    }
}
END_TEST

START_TEST(presets_look_from_their_side_with_north_up)
{
    const vx_vec3 sides[VX_PRESETS] = {{{1, 1, 1}}, {{0, 1, 0}}, {{0, -1, 0}}, {{0, 0, -1}},
                                       {{0, 0, 1}}, {{1, 0, 0}}, {{-1, 0, 0}}};
    for (vx_preset preset = 0; preset < VX_PRESETS; preset++) {
        vx_view view = resolved(&(vx_camera){GIVEN(PRESET), .preset = preset}, &yard).view;
        ck_assert(view.orthographic);
        assert_near(view.forward, vx_scale(vx_normalize(sides[preset]), -1), 1e-5);
        if (preset == VX_PRESET_TOP)
            assert_near(view.up, vx_vec(0, 0, -1), 0);
    }
}
END_TEST

START_TEST(looking_straight_down_needs_no_up)
{
    vx_camera camera = {GIVEN(POSITION), GIVEN(TARGET), .position = {{1, 9, 1}},
                        .target = {{1, 0, 1}}};
    vx_view view = resolved(&camera, &yard).view;
    assert_near(view.forward, vx_vec(0, -1, 0), 0);
    assert_near(view.up, vx_vec(0, 0, -1), 0);
}
END_TEST

START_TEST(exported_matrices_give_the_same_view)
{
    for (int i = 0; i < 300; i++) {
        vx_framing framing = random_framing();
        vx_camera camera = random_fitted_camera(), matrices = {0};
        if (i % 3 == 0)
            SET(&camera, FAR, far, 1e7);
        vx_shot shot = resolved(&camera, &framing);
        SET(&matrices, VIEW, view, vx_view_matrix(&shot.view));
        SET(&matrices, CLIP_DEPTH, clip_depth, i % 2);
        SET(&matrices, PROJECTION_MATRIX, projection_matrix, vx_shot_projection(&shot, i % 2));
        vx_shot again = resolved(&matrices, &framing);
        assert_same_view(&again.view, &shot.view, 1e-11);
        projected(&again.view, &framing);
        if (!shot.view.orthographic)
            ck_assert_double_eq_tol(1 / again.view.far, 1 / shot.view.far, 1e-10);
    }
}
END_TEST

START_TEST(worked_values_of_opengl_and_opencv)
{
    vx_camera camera = {GIVEN(POSITION),         GIVEN(NEAR), GIVEN(FAR),
                        .position = {{0, 0, 5}}, .near = 0.1, .far = 100};
    vx_shot shot = resolved(&camera, &yard);
    vx_image_point seen;
    ck_assert(vx_view_project(&shot.view, vx_vec(1, 0, -1), &seen));
    assert_near(vx_shot_ndc(&shot, &seen), vx_vec(0.216506, 0, 0.968635), 1e-6);
    ck_assert(!vx_view_project(&shot.view, vx_vec(0, 0, 6), &seen));
    ck_assert_double_eq(vx_view_intrinsics(&shot.view).cx, 399.5);
    vx_mat4 to_world = vx_view_camera_to_world(&shot.view);
    assert_near(vx_mat4_point(&to_world, vx_vec(1, 2, 3)), vx_vec(1, -2, 2), 0);
}
END_TEST

START_TEST(a_turntable_keeps_its_framing)
{
    for (int i = 0; i < 20; i++) {
        vx_framing framing = random_framing();
        vx_camera camera = random_fitted_camera();
        vx_vec3 middle = vx_scale(vx_add(framing.subject.low, framing.subject.high), 0.5);
        vx_image_point first, now;
        for (int yaw = 0; yaw < 360; yaw += 25) {
            vx_shot shot;
            assert_ok(vx_camera_turn(context, &camera, &framing, yaw, &shot));
            vx_bounds seen = projected(&shot.view, &framing);
            ck_assert_double_gt(vx_min(seen.low.x, seen.low.y), camera.margin - 1e-3);
            vx_view_project(&shot.view, middle, yaw ? &now : &first);
            if (yaw)
                assert_near(vx_vec(now.x, now.y, now.depth), vx_vec(first.x, first.y, first.depth),
                            0.01);
            assert_comes_back(&shot, &framing);
        }
    }
}
END_TEST

START_TEST(a_turntable_circles_a_target)
{
    vx_camera camera = {GIVEN(POSITION), GIVEN(TARGET), .position = {{0, 0, 9}}};
    vx_shot shot;
    assert_ok(vx_camera_turn(context, &camera, &yard, 90, &shot));
    assert_near(shot.view.position, vx_vec(-9, 0, 0), 0);
    assert_near(shot.view.forward, vx_vec(1, 0, 0), 1e-15);
}
END_TEST

START_TEST(a_path_mixes_its_keys_over_the_base)
{
    const vx_camera base = {GIVEN(FOV), GIVEN(YAW), .fov = 40, .yaw = 350};
    vx_camera keys[] = {{GIVEN(POSITION)},
                        {GIVEN(POSITION), GIVEN(TARGET), GIVEN(FOV), .position = {{8, 0, 0}},
                         .target = {{9, 0, 0}}, .fov = 80}};
    const vx_camera_path path = {&base, keys, 2};
    vx_shot shot;
    assert_ok(vx_camera_follow(context, &path, &yard, 0.25, &shot));
    assert_near(shot.view.position, vx_vec(2, 0, 0), 0);
    assert_near(shot.view.right, vx_basis_from_angles(15, 0, 0).x, 1e-14);
    ck_assert_double_eq(shot.camera.fov, 50);
    assert_comes_back(&shot, &yard);

    SET(&keys[0], PROJECTION, projection, VX_ORTHOGRAPHIC);
    assert_fails(vx_camera_follow(context, &path, &yard, 0, &shot), VX_INVALID, "same kind");
    ck_assert_str_eq(context->error.pointer, "/animation/keys/1/projection");
}
END_TEST

START_TEST(a_path_between_fitted_keys_stays_fitted)
{
    const vx_camera keys[] = {{GIVEN(PRESET), .preset = VX_PRESET_EAST},
                              {GIVEN(PRESET), .preset = VX_PRESET_WEST}};
    const vx_camera_path path = {&keys[0], keys, 2};
    for (int step = 0; step <= 8; step++) {
        vx_shot shot;
        assert_ok(vx_camera_follow(context, &path, &yard, step / 8.0, &shot));
        vx_bounds seen = projected(&shot.view, &yard);
        ck_assert_double_eq_tol(vx_min(seen.low.x, seen.low.y), 0.05, 1e-9);
    }
}
END_TEST

#define LENS(...) GIVEN(PROJECTION_MATRIX), .projection_matrix = {{__VA_ARGS__}}
#define POSE(...) GIVEN(VIEW), .view = {{__VA_ARGS__}}

static const struct {
    const char *key, *words;
    vx_camera camera;
} mistakes[] = {
    {"fov", "180", {GIVEN(FOV), .fov = 180}},
    {"near", "not 0", {GIVEN(NEAR)}},
    {"far", "greater than near", {GIVEN(POSITION), GIVEN(FAR), .far = 0.05}},
    {"far", "cut off", {GIVEN(FAR), .far = 2}},
    {"extent", "orthographic", {GIVEN(EXTENT), .extent = 3}},
    {"margin", "fitted", {GIVEN(POSITION), GIVEN(MARGIN)}},
    {"yaw", "\"preset\"", {GIVEN(PRESET), GIVEN(YAW)}},
    {"target", "\"position\"", {GIVEN(TARGET)}},
    {"target", "own position", {GIVEN(POSITION), GIVEN(TARGET)}},
    {"up",
     "along",
     {GIVEN(POSITION), GIVEN(TARGET), GIVEN(UP), .target = {{0, 2, 0}}, .up = {{0, 1, 0}}}},
    {"rotation", "length 0", {GIVEN(POSITION), GIVEN(ROTATION)}},
    {"intrinsics", "fy", {GIVEN(INTRINSICS), .intrinsics = {1, -1, 0, 0}}},
    {"view", "singular", {POSE([15] = 1)}},
    {"view", "column by column", {POSE(1, [3] = 5, [5] = 1, [10] = 1, [15] = 1)}},
    {"view", "mirrors", {POSE(-1, [5] = 1, [10] = 1, [15] = 1)}},
    {"projection_matrix", "singular", {LENS(0)}},
    {"projection_matrix", "singular", {LENS(1, [5] = 1, [10] = -1, [11] = -1)}},
    {"projection_matrix", "flips", {LENS(1, [5] = -1, [10] = -1, [11] = -1, [14] = -1)}},
    {"projection_matrix", "skewed", {LENS(1, [4] = 0.1, [5] = 1, [10] = -1, [11] = -1, [14] = -1)}},
};

START_TEST(a_mistake_is_named)
{
    vx_shot shot;
    for (size_t i = 0; i < VX_COUNT(mistakes); i++) {
        assert_fails(vx_camera_resolve(context, &mistakes[i].camera, &yard, &shot), VX_INVALID,
                     mistakes[i].words);
        ck_assert_str_eq(context->error.pointer + strlen("/camera/"), mistakes[i].key);
    }
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, a_fitted_box_is_centred_and_touches_the_margin);
    tcase_add_test(all, a_fitted_camera_never_clips);
    tcase_add_test(all, presets_look_from_their_side_with_north_up);
    tcase_add_test(all, looking_straight_down_needs_no_up);
    tcase_add_test(all, exported_matrices_give_the_same_view);
    tcase_add_test(all, worked_values_of_opengl_and_opencv);
    tcase_add_test(all, a_turntable_keeps_its_framing);
    tcase_add_test(all, a_turntable_circles_a_target);
    tcase_add_test(all, a_path_mixes_its_keys_over_the_base);
    tcase_add_test(all, a_path_between_fitted_keys_stays_fitted);
    tcase_add_test(all, a_mistake_is_named);
}
